#pragma once

#include <pthread.h>

namespace foothill {

// Puts off a pthread_cancel of this thread while it lives. Cancelling unwinds the stack from
// inside a call such as write, which aborts in a noexcept function and leaves changes half made.
class NoCancellation {
 public:
  NoCancellation() { pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &earlier_); }
  NoCancellation(const NoCancellation&) = delete;
  NoCancellation& operator=(const NoCancellation&) = delete;
  ~NoCancellation() { pthread_setcancelstate(earlier_, nullptr); }

 private:
  int earlier_ = PTHREAD_CANCEL_ENABLE;
};

}  // namespace foothill
