#include "runtime/callback_thread.h"

#include <pthread.h>

#include <utility>

#include "support/recent_error.h"

namespace foothill::test {

aclError launch_callback(const Body& body, aclrtStream stream, aclrtCallbackBlockType type) {
  const auto call = [](void* function) { (*static_cast<const Body*>(function))(); };
  return aclrtLaunchCallback(call, const_cast<Body*>(&body), type, stream);
}

CallbackThread::CallbackThread(aclrtStream stream)
    : stream_(stream), thread_([this] {
        aclrtSetDevice(0);
        while (!stop_) {
          aclrtProcessReport(5);
          recent_error();
        }
      }) {
  require_success(aclrtSubscribeReport(id(), stream), "aclrtSubscribeReport");
}

CallbackThread::~CallbackThread() {
  aclrtUnSubscribeReport(id(), stream_);
  stop_ = true;
  thread_.join();
}

Barrier::Barrier(aclrtStream stream) : stream_(stream) {
  static const Body nothing = [] {};
  require_success(aclrtSubscribeReport(pthread_self(), stream), "aclrtSubscribeReport");
  require_success(launch_callback(nothing, stream), "aclrtLaunchCallback");
}

// It ignores the statuses, since the stream may be gone.
void Barrier::lift() {
  if (std::exchange(lifted_, true)) return;
  aclrtProcessReport(0);
  aclrtUnSubscribeReport(pthread_self(), stream_);
  recent_error();
}

}  // namespace foothill::test
