#pragma once

#include <acl/acl.h>

#include <atomic>
#include <thread>

#include "runtime/process.h"

namespace foothill::test {

// The body must outlive the callback.
aclError launch_callback(const Body& body, aclrtStream stream,
                         aclrtCallbackBlockType type = ACL_CALLBACK_BLOCK);

// Runs a stream's callbacks, as Paddle does, for as long as it lives.
class CallbackThread {
 public:
  explicit CallbackThread(aclrtStream stream);
  ~CallbackThread();
  CallbackThread(const CallbackThread&) = delete;
  CallbackThread& operator=(const CallbackThread&) = delete;

  uint64_t id() { return thread_.native_handle(); }

 private:
  aclrtStream stream_;
  std::atomic<bool> stop_ = false;
  std::thread thread_;
};

// Holds a stream's later work back, under either policy, with a callback for the calling thread.
class Barrier {
 public:
  explicit Barrier(aclrtStream stream);
  ~Barrier() { lift(); }
  Barrier(const Barrier&) = delete;
  Barrier& operator=(const Barrier&) = delete;

  void lift();

 private:
  aclrtStream stream_;
  bool lifted_ = false;
};

}  // namespace foothill::test
