// The seam between a Python worker and a library that is timed from C++. Each library's file
// defines prepare() and version(); module.cpp wraps them in the timing loop that all share.
#ifndef FOOTHILL_BENCH_NATIVE_MODULE_H_
#define FOOTHILL_BENCH_NATIVE_MODULE_H_

#include <array>
#include <cstdint>
#include <functional>
#include <string>

#define BENCH_EXPORT extern "C" __attribute__((visibility("default")))

namespace foothill::bench {

// bench/libraries/native.py mirrors these two structures.
struct Operand {
  void* data;  // null if the operator has no such operand
  const char* dtype;
  int64_t element_size;
  std::array<int64_t, 2> shape;
  std::array<int64_t, 2> strides;  // in elements

  [[nodiscard]] int64_t elements() const { return shape[0] * shape[1]; }
  [[nodiscard]] int64_t bytes() const { return elements() * element_size; }
};

struct Problem {
  const char* op;
  Operand self;
  Operand other;
  Operand out;
  double scalar;
  bool in_place;    // the operator works on `out`, which is copied from `self` before each call
  int32_t variant;  // which way to run, for a library that has several
};

using Call = std::function<void()>;

// Does all that may be done ahead of the call. Returns nothing if the library lacks the case.
Call prepare(const Problem& problem);

std::string version();

}  // namespace foothill::bench

#endif
