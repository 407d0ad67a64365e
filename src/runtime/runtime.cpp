#include "runtime/runtime.h"

#include <pthread.h>

#include <new>

#include "core/error.h"

namespace foothill {
namespace {

void check_device_id(int32_t id) {
  if (id != 0) fail(Status::kInvalidDevice, "deviceId is {}; the only device is 0", id);
}

}  // namespace

bool Runtime::initialize() {
  const std::lock_guard lock(mutex_);
  if (phase_ == Phase::kInitialized) return false;
  start(Phase::kInitialized);
  return true;
}

void Runtime::finalize() {
  const std::lock_guard lock(mutex_);
  if (phase_ == Phase::kFresh) {
    fail(Status::kUninitialized, "the runtime is not running; call aclInit first");
  }
  if (phase_ == Phase::kFinalized) {
    fail(Status::kRepeatFinalize,
         "aclFinalize was already called; it may follow each aclInit once");
  }
  device_.load()->synchronize();
  phase_ = Phase::kFinalized;
  ++run_;
}

const Chip& Runtime::expected_chip() const {
  return phase_ >= Phase::kStarted ? *chip_.load() : *Settings::from_environment().chip;
}

void Runtime::set_device(int32_t id) {
  require_running();
  check_device_id(id);
  device_set_in_run = run_;
}

void Runtime::reset_device(int32_t id) {
  check_device_id(id);
  any_device().synchronize();
}

Device& Runtime::any_device() {
  if (device_ == nullptr) require_running();
  return *device_;
}

void Runtime::refuse_fork() {
  fail(Status::kUnsupported,
       "this process was made by fork after its parent started the runtime, which a child cannot "
       "use; fork before aclInit and any call that implies it, or exec a new program");
}

void Runtime::refuse_thread() {
  fail(Status::kNoDevice, "this thread has no device; call aclrtSetDevice on it first");
}

void Runtime::start_implicitly() {
  const std::lock_guard lock(mutex_);
  if (phase_ == Phase::kFinalized) {
    fail(Status::kUninitialized, "aclFinalize has stopped the runtime; call aclInit again first");
  }
  if (phase_ == Phase::kFresh) start(Phase::kStarted);
}

void Runtime::start(Phase phase) {
  const Settings settings = Settings::from_environment();
  Backend& backend = configure_(settings);
  if (device_ == nullptr) {
    // A child inherits neither OpenMP's threads nor the owners of held locks.
    if (pthread_atfork(nullptr, nullptr, [] { forked = true; }) != 0) throw std::bad_alloc();
    device_ = new Device(backend);
  }
  chip_ = settings.chip;
  stream_policy_ = settings.streams;
  phase_ = phase;
}

}  // namespace foothill
