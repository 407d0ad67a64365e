#include "runtime/stream.h"

#include <utility>

#include "core/error.h"

namespace foothill {

void Stream::open(const void* handle) {
  const std::lock_guard lock(mutex_);
  handle_ = handle;
}

void Stream::close() {
  const std::lock_guard lock(mutex_);
  drain();
  handle_ = nullptr;
}

void Stream::launch(const void* handle, Backend& backend, StreamPolicy policy, const Plan& plan,
                    const Addresses& addresses) {
  const Hazards hazards = inspect_addresses(backend, plan, addresses);
  const std::lock_guard lock(mutex_);
  if (handle != handle_) {
    fail(Status::kInvalidStream, "stream is {}, which another thread has just destroyed", handle);
  }
  if (policy == StreamPolicy::kEager && !hazards.any() && queue_.empty()) {
    backend.run(plan, addresses);
  } else {
    enqueue(Command(backend, plan, addresses, hazards), policy);
  }
}

void Stream::enqueue(Command command, StreamPolicy policy) {
  if (queue_.size() == kMaxQueued) drain();
  queue_.push_back(std::move(command));
  has_queued_.store(true, std::memory_order_release);
  if (policy == StreamPolicy::kEager) drain();
}

void Stream::lock_and_drain() {
  const std::lock_guard lock(mutex_);
  drain();
}

void Stream::drain() {
  while (!queue_.empty()) {
    // Taken off first, so that a command that fails is reported once.
    const Command command = std::move(queue_.front());
    queue_.pop_front();
    command.run();
  }
  has_queued_.store(false, std::memory_order_release);
}

}  // namespace foothill
