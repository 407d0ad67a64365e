#pragma once

#include <pthread.h>

#include <csignal>
#include <system_error>
#include <thread>
#include <utility>

#include "core/error.h"

namespace foothill {

// A thread of Foothill's own, which takes no signals but its own faults. Nor do those that it
// starts. `job` completes "the thread that".
template <class Body>
std::thread start_thread(const char* job, Body body) {
  struct Mask {
    Mask() {
      sigset_t all;
      sigfillset(&all);
      for (const int fault : {SIGSEGV, SIGBUS, SIGFPE, SIGILL}) sigdelset(&all, fault);
      pthread_sigmask(SIG_BLOCK, &all, &before);
    }
    ~Mask() { pthread_sigmask(SIG_SETMASK, &before, nullptr); }
    sigset_t before = {};
  };
  try {
    const Mask mask;
    return std::thread(std::move(body));
  } catch (const std::system_error& error) {
    fail(Status::kOutOfHostMemory, "the thread that {} cannot start: {}", job,
         error.code().message());
  }
}

}  // namespace foothill
