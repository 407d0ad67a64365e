// One thread's matrix products. No factor is ever converted whole: see multiplier.cpp.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "backend/cpu/staging.h"

namespace foothill::cpu {

// out = a @ b, or out += a @ b. See Product for the quantisation.
struct Factors {
  // If b is packed along its columns, `column` is even.
  [[nodiscard]] Factors part(int64_t row, int64_t height, int64_t column, int64_t width) const;

  Matrix out;
  Matrix a;
  Matrix b;
  int64_t rows;
  int64_t columns;
  int64_t depth;
  bool accumulates = false;
  Product product = {DType::kFloat};
  Matrix scales = {};
  Matrix offsets = {};
};

// Only the pages that are used take memory.
struct ProductBuffers {
  static constexpr int64_t kMostDepth = 384;    // of a float panel
  static constexpr int64_t kMostColumns = 128;  // in the float panels together
  static constexpr int64_t kMostRows = 512;     // of sums in the buffer
  static constexpr int64_t kFewRows = 9;        // the most that dot products serve
  static constexpr int64_t kMostDotDepth = 8192;

  template <int64_t kFloats>
  struct alignas(kCacheLine) Buffer : std::array<std::byte, kFloats * sizeof(float)> {};
  using Panel = Buffer<kMostDepth * PanelKernels::kMostWidth>;

  Buffer<kFewRows * kMostDotDepth> a;
  Buffer<kMostDepth * kMostColumns> panels;
  Buffer<kMostRows * kMostColumns> sums;
  Panel columns;  // on their way into a panel
  Panel unpacked;
  Panel scales;
  Panel offsets;
};

void multiply(const Machine& machine, const Factors& factors, ProductBuffers& buffers);

}  // namespace foothill::cpu
