#include "runtime/runtime.h"

#include <pthread.h>

#include <algorithm>
#include <exception>
#include <memory>
#include <new>

#include "core/error.h"
#include "core/variable_names.h"
#include "runtime/capture.h"
#include "runtime/work.h"

namespace foothill {
namespace {

// The handle of device 0's default context. It looks like the API's others, but is a kind of its
// own.
constexpr uintptr_t kDefaultContexts = uintptr_t{0x5F} << 56;

// Where the C++ library came in through dlopen, a thread gets its record of exceptions at first
// use, and the loader aborts if there is no memory for it. So it is used before memory runs out.
void prepare_thread_to_throw() { static_cast<void>(std::current_exception()); }

void check_device_id(int64_t id, int count, const char* name) {
  if (id >= 0 && id < count) return;
  fail(Status::kInvalidDevice, "{} is {}; {} (see FOOTHILL_DEVICES and ASCEND_RT_VISIBLE_DEVICES)",
       name, id,
       count == 0   ? "no device is visible"
       : count == 1 ? "the only device is 0"
                    : fmt::format("the devices are 0 to {}", count - 1));
}

}  // namespace

Runtime::Installed::Installed(Backend& backend, Owner id) : device(backend, id) {
  open_stream(context.default_stream, reinterpret_cast<const void*>(kDefaultContexts + id), device,
              StreamKind::kDefault);
}

bool Runtime::initialize(std::optional<int32_t> default_device) {
  const std::lock_guard lock(mutex_);
  if (phase_ == Phase::kInitialized) return false;
  start(Phase::kInitialized);
  default_device_ = default_device.value_or(-1);
  return true;
}

void Runtime::finalize() {
  if (phase_ >= Phase::kStarted) {
    const Schedule schedule;  // before the runtime's own lock, which a callback may need
    schedule->advance_all(nullptr);
    announce<&Observer::waited_for_device>(std::nullopt);
    abandon_captures(schedule);
    backend().finish_queues(std::nullopt);
  }
  const std::lock_guard lock(mutex_);
  if (phase_ == Phase::kFresh) {
    fail(Status::kUninitialized, "the runtime is not running; call aclInit first");
  }
  if (phase_ == Phase::kFinalized) {
    fail(Status::kRepeatFinalize,
         "aclFinalize was already called; it may follow each aclInit once");
  }
  Faults::log_unreached();
  phase_ = Phase::kFinalized;
  default_device_ = -1;
  for (std::atomic<int64_t>& sets : sets_) sets = 0;
  ++run_;
}

const Chip& Runtime::expected_chip() const {
  return phase_ >= Phase::kStarted ? *chip_.load() : *Settings::from_environment().chip;
}

int Runtime::expected_device_count() {
  if (phase_ >= Phase::kStarted) return device_count_;
  Settings settings = Settings::from_environment();
  if (settings.backend != BackendKind::kCpu) {
    const std::lock_guard lock(mutex_);
    configure_(settings);
    watch_for_fork();
  }
  return settings.device_count();
}

Context& Runtime::default_context(int64_t id, const char* name) {
  require_running();
  check_device_id(id, device_count_, name);
  return (*devices_)[static_cast<size_t>(id)].context;
}

bool Runtime::is_default_context(const void* handle) {
  return reinterpret_cast<uintptr_t>(handle) - kDefaultContexts < kMaxDevices;
}

Context& Runtime::default_context_of(const void* handle) {
  const uintptr_t id = reinterpret_cast<uintptr_t>(handle) - kDefaultContexts;
  return default_context(static_cast<int64_t>(id), "context's device");
}

void Runtime::set_context(Context& context) {
  prepare_thread_to_throw();
  const uint64_t run = run_;  // first, so that a concurrent aclFinalize ends this choice too
  default_context(context.device().id(), "context's device");
  choice = {&context, context.default_stream.handle(), run};
}

Context& Runtime::set_device(int32_t id, const char* name) {
  Context& context = default_context(id, name);
  set_context(context);
  ++sets_[static_cast<size_t>(id)];
  return context;
}

bool Runtime::is_device_active(int32_t id) { return sets_[device(id).id()] > 0; }

Device& Runtime::owning_device(Owner id) {
  if (devices_ == nullptr) require_running();
  return (*devices_)[id].device;
}

void Runtime::reset_device(int32_t id, Reset reset) {
  if (devices_ == nullptr) require_running();
  check_device_id(id, device_count_, "deviceId");
  const Device& device = owning_device(static_cast<Owner>(id));
  Schedule()->advance_all(&device);
  device.backend().finish_queues(device.id());
  announce<&Observer::waited_for_device>(device.id());
  std::atomic<int64_t>& sets = sets_[device.id()];
  for (int64_t old = sets; old > 0;) {
    if (sets.compare_exchange_weak(old, reset == Reset::kOnce ? old - 1 : 0)) break;
  }
}

void Runtime::refuse_fork() {
  fail(Status::kForked,
       "this process was made by fork after its parent started the runtime, which a child cannot "
       "use; fork before aclInit and any call that implies it, or exec a new program");
}

Context& Runtime::take_default_device() {
  require_running();
  if (choice.run == run_) {
    fail(Status::kNoDevice,
         "this thread's context was destroyed; call aclrtSetDevice or aclrtSetCurrentContext");
  }
  if (const int32_t id = default_device_; id >= 0)
    return set_device(id, "default_device in aclInit's file");
  fail(Status::kNoDevice, "this thread has no device; call aclrtSetDevice on it first");
}

void Runtime::start_implicitly() {
  const std::lock_guard lock(mutex_);
  if (phase_ == Phase::kFinalized) {
    fail(Status::kUninitialized, "aclFinalize has stopped the runtime; call aclInit again first");
  }
  if (phase_ == Phase::kFresh) start(Phase::kStarted);
}

// A child inherits neither OpenMP's threads, nor CUDA, nor the owners of held locks.
void Runtime::watch_for_fork() {
  if (watches_for_fork_) return;
  if (pthread_atfork(nullptr, nullptr, [] { forked = true; }) != 0) throw std::bad_alloc();
  watches_for_fork_ = true;
}

void Runtime::start(Phase phase) {
  warn_of_unknown_variables();
  Settings settings = Settings::from_environment();
  Backend& backend = configure_(settings);
  watch_for_fork();
  if (devices_ == nullptr) {
    auto devices = std::make_unique<std::deque<Installed>>();
    for (Owner id = 0; id <= kPinnedHost; ++id) devices->emplace_back(backend, id);
    devices_ = devices.release();
  }
  const size_t machine = backend.memory_size();
  const size_t share =
      machine / static_cast<size_t>(std::max(settings.device_count(), settings.local_ranks));
  for (Installed& installed : *devices_) {
    installed.device.set_capacity(settings.memory > 0 ? settings.memory : share);
  }
  (*devices_)[kPinnedHost].device.set_capacity(machine);
  // An aclInit that follows an implicit start goes on with the same run.
  if (phase_ != Phase::kStarted) {
    for (Installed& installed : *devices_) {
      installed.device.forget_peers();
      reset_stream(installed.context.default_stream);
    }
    Faults::plan(settings.faults);
  }
  device_count_ = settings.device_count();
  chip_ = settings.chip;
  plan_settings_ = settings.plans;
  Scheduler::policy = settings.streams;
  phase_ = phase;
}

}  // namespace foothill
