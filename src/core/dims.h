// Lists of extents, strides or axes, and arithmetic on them that cannot overflow.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <numeric>
#include <span>

#include "core/tensor.h"

namespace foothill {

inline Dims dims_of(std::span<const int64_t> extents) {
  Dims dims;
  dims.assign(extents.data(), extents.size());
  return dims;
}

inline Dims dims_of(std::initializer_list<int64_t> extents) {
  return dims_of(std::span(extents.begin(), extents.size()));
}

inline Dims joined(Dims first, std::span<const int64_t> second) {
  for (const int64_t extent : second) first.push_back(extent);
  return first;
}

// Entries [begin, end).
inline Dims part_of(const Dims& shape, size_t begin, size_t end) {
  return dims_of(std::span(shape).subspan(begin, end - begin));
}

// The numbers of axes [begin, end).
inline Dims axes_between(size_t begin, size_t end) {
  Dims axes;
  for (size_t axis = begin; axis < end; ++axis) axes.push_back(static_cast<int64_t>(axis));
  return axes;
}

// These stop at INT64_MAX, which no tensor reaches. Neither argument is negative.
inline int64_t saturated_sum(int64_t a, int64_t b) {
  return __builtin_add_overflow(a, b, &a) ? INT64_MAX : a;
}
inline int64_t saturated_product(int64_t a, int64_t b) {
  return __builtin_mul_overflow(a, b, &a) ? INT64_MAX : a;
}
inline int64_t count_of(std::span<const int64_t> shape) {
  return std::accumulate(shape.begin(), shape.end(), int64_t{1}, saturated_product);
}

}  // namespace foothill
