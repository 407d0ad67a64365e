#include "backend/cpu/exit_fence.h"

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <thread>

namespace foothill::cpu {
namespace {

constinit std::atomic<bool> fence_is_closed = false;
constinit std::atomic<int> calls_under_way = 0;
constinit std::atomic<pid_t> arming_process = 0;
constinit thread_local int own_calls = 0;

void close_fence() {
  // A child of fork has the count of calls, but not their threads.
  if (fence_is_closed.exchange(true) || arming_process != getpid()) return;
  // The wait has an end, since a signal's handler may have called exit on one of a call's threads.
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(10);
  while (calls_under_way > own_calls && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::microseconds(100));
}

}  // namespace

ExitFence::ExitFence() {
  ++own_calls;
  ++calls_under_way;
}

ExitFence::~ExitFence() {
  --calls_under_way;
  --own_calls;
}

bool ExitFence::is_open() { return !fence_is_closed; }

void ExitFence::arm() {
  arming_process = getpid();
  if (std::atexit(close_fence) != 0) fence_is_closed = true;
}

}  // namespace foothill::cpu
