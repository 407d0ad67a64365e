// The C functions that a worker calls through ctypes. None lets an exception out: bench_error()
// has the message.
#include "module.h"

#include <chrono>
#include <cstdint>
#include <cstring>
#include <exception>
#include <string>

// Defined only where the allocation counter is preloaded.
extern "C" __attribute__((weak)) int64_t bench_allocations_so_far();

namespace foothill::bench {
namespace {

using Clock = std::chrono::steady_clock;
using Seconds = std::chrono::duration<double>;

struct State {
  Problem problem{};
  Call call;
  std::string error;
};

// Never destroyed, since a library may have shut down before static destructors run.
State& state() {
  static auto* const instance = new State;
  return *instance;
}

Seconds time_batch(const Call& call, int64_t calls) {
  const auto start = Clock::now();
  for (int64_t i = 0; i < calls; ++i) call();
  return Clock::now() - start;
}

// Repeated in place, an operator soon reaches a fixed point, so each call gets fresh input.
Seconds time_in_place(const Call& call, const Problem& problem, int64_t calls) {
  Seconds total{};
  for (int64_t i = 0; i < calls; ++i) {
    std::memcpy(problem.out.data, problem.self.data, static_cast<size_t>(problem.out.bytes()));
    total += time_batch(call, 1);
  }
  return total;
}

template <class Body>
auto guarded(Body body) -> decltype(body()) {
  state().error.clear();
  try {
    return body();
  } catch (const std::exception& error) {
    state().error = error.what();
    return {};
  }
}

}  // namespace

BENCH_EXPORT const char* bench_error() { return state().error.c_str(); }

BENCH_EXPORT const char* bench_version() {
  static const std::string text = guarded(version);
  return text.c_str();
}

BENCH_EXPORT bool bench_prepare(const Problem* problem) {
  return guarded([&] {
    state().problem = *problem;
    state().call = nullptr;
    state().call = prepare(*problem);
    return state().call != nullptr;
  });
}

// Seconds for all the calls.
BENCH_EXPORT double bench_time(int64_t calls) {
  return guarded([&] {
    const State& s = state();
    return (s.problem.in_place ? time_in_place(s.call, s.problem, calls)
                               : time_batch(s.call, calls))
        .count();
  });
}

// Heap allocations in all the calls, or -1 without the counter.
BENCH_EXPORT int64_t bench_count_allocations(int64_t calls) {
  if (bench_allocations_so_far == nullptr) return -1;
  const int64_t before = bench_allocations_so_far();
  bench_time(calls);
  return bench_allocations_so_far() - before;
}

}  // namespace foothill::bench
