#pragma once

#include <atomic>
#include <cstddef>
#include <deque>
#include <mutex>

#include "core/settings.h"
#include "plan/backend.h"
#include "runtime/command.h"

namespace foothill {

// A queue of commands. It has no thread: whoever launches or waits does the work.
class Stream {
 public:
  static constexpr size_t kMaxQueued = 1024;

  // A Stream object is reused. Its handle tells each use from the others; null is the default's.
  void open(const void* handle);
  void close();

  // Changes nothing if it fails.
  void launch(const void* handle, Backend& backend, StreamPolicy policy, const Plan& plan,
              const Addresses& addresses);

  void synchronize() {
    if (has_queued_.load(std::memory_order_acquire)) lock_and_drain();
  }

 private:
  void enqueue(Command command, StreamPolicy policy);
  void lock_and_drain();
  void drain();

  std::mutex mutex_;  // held while a command runs, which keeps commands in order
  const void* handle_ = nullptr;
  std::atomic<bool> has_queued_ = false;
  std::deque<Command> queue_;
};

}  // namespace foothill
