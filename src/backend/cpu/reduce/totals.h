// What all that accumulates shares: reductions, fused groups and pooling.
#pragma once

#include <algorithm>
#include <cstring>
#include <limits>

#include "backend/cpu/machine.h"

namespace foothill::cpu {

// The dtype in which a kernel takes such terms. Floats are widened as they are added.
inline DType term_dtype_for(const Reduction& reduction, DType given) {
  const bool is_narrow = given == DType::kFloat || kHalves.contains(given);
  return is_narrow && reduction.compute == DType::kDouble ? DType::kFloat : reduction.compute;
}

inline const ReduceKernel& reduce_kernel(const Machine& machine, Reduction::Function function,
                                         DType terms) {
  return (*machine.reduce)[static_cast<size_t>(function)][index_of(terms)];
}

// Sets them to the result for no terms. `range` is the dtype whose extremes those are.
inline void start_totals(const Reduction& reduction, std::byte* totals, int64_t count,
                         DType range) {
  using enum Reduction::Function;
  if (reduction.function != kMaximum && reduction.function != kMinimum) {
    std::memset(totals, 0, static_cast<size_t>(count * size_of(reduction.compute)));
    return;
  }
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const Scalar extreme = Scalar::of(reduction.function == kMaximum ? -kInfinity : kInfinity)
                             .cast(range)
                             .cast(reduction.compute);
  std::fill_n(reinterpret_cast<uint64_t*>(totals), count,
              load_element<uint64_t>(extreme.bytes.data()));
}

inline void start_totals(const Reduction& reduction, std::byte* totals, int64_t count) {
  start_totals(reduction, totals, count, reduction.compute);
}

inline void divide_totals(const Reduction& reduction, std::byte* totals, int64_t count) {
  if (reduction.divisor == 1) return;
  auto* parts = reinterpret_cast<double*>(totals);
  count *= reduction.compute == DType::kComplex128 ? 2 : 1;
  for (int64_t i = 0; i < count; ++i) parts[i] /= reduction.divisor;
}

}  // namespace foothill::cpu
