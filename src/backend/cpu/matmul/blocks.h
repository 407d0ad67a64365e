// One thread's product of many rows, cut into blocks that fit the caches.
//
// The factors are asked for a block at a time, so they need not lie in memory as matrices: a
// convolution gathers its windows then, and quantised weights are widened then.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "backend/cpu/staging.h"

namespace foothill::cpu {

// A rectangle of a matrix.
struct Submatrix {
  [[nodiscard]] Submatrix transposed() const { return {column, columns, row, rows}; }

  int64_t row;
  int64_t rows;
  int64_t column;
  int64_t columns;
};

// Only the pages that are used take memory. Types wider than float get less depth and fewer
// columns.
struct MatmulBuffers {
  static constexpr int64_t kMostDepth = 640;    // of a block; twice as many BFLOAT16 in pairs
  static constexpr int64_t kMostRows = 600;     // of a tile of the result
  static constexpr int64_t kMostColumns = 768;  // of such a tile
  static constexpr int64_t kPadding = 16;       // keeps rows from sharing the sets of a cache

  template <int64_t kFloats>
  struct alignas(kCacheLine) Buffer : std::array<std::byte, kFloats * sizeof(float)> {};
  using Left = Buffer<kMostRows*(kMostDepth + kPadding)>;
  using Panel = Buffer<(kMostDepth + kPadding) * PanelKernels::kMostWidth>;

  Left a;
  Buffer<MatmulKernels::kMostPanelBytes / sizeof(float)> panels;
  Buffer<kMostRows*(kMostColumns + kPadding)> sums;
  Left spare;     // for the factors' own use
  Panel columns;  // on their way into a panel
  Panel scales;
  Panel offsets;
};

// result = start + left @ right
class BlockFactors {
 public:
  BlockFactors(DType dtype, bool in_bfloat16, int64_t terms)
      : compute(dtype), are_bfloat16(in_bfloat16), depth(terms) {}
  BlockFactors(const BlockFactors&) = delete;
  BlockFactors& operator=(const BlockFactors&) = delete;
  virtual ~BlockFactors() = default;

  // These return a part where it lies in memory. If it lies nowhere, they build it at `place` and
  // return that. A part of `right` is one panel wide at most, and starts at a depth that is a
  // multiple of 32.
  [[nodiscard]] virtual Matrix left(const Submatrix& part, Matrix place) const = 0;
  [[nodiscard]] virtual Matrix right(const Submatrix& part, Matrix place) const = 0;

  // These are absent where the part is not in memory as one matrix.
  [[nodiscard]] virtual Matrix stored_right(const Submatrix& /*part*/) const { return {}; }
  [[nodiscard]] virtual Matrix result(const Submatrix& part) const = 0;
  // For a part that `result` lacks.
  virtual void write(const Submatrix& /*part*/, Matrix /*sums*/) const {}
  // Absent for zeros.
  [[nodiscard]] virtual Matrix start(const Submatrix& /*part*/) const { return {}; }

  const DType compute;
  const bool are_bfloat16;
  const int64_t depth;
};

// Computes that part of the result.
void multiply_in_blocks(const Machine& machine, const BlockFactors& factors, const Submatrix& part,
                        MatmulBuffers& buffers);

// Copies a block of a right factor to a panel, in that panel's dtype.
void copy_to_panel(const Machine& machine, Matrix panel, Matrix from, int64_t rows, int64_t columns,
                   MatmulBuffers& buffers);

// The length of equal pieces, as few as the limit allows, that are multiples of the unit.
inline int64_t even_piece(int64_t total, int64_t limit, int64_t unit) {
  return next_multiple(divide_up(total, divide_up(total, limit)), unit);
}

// How each product of a batch is cut, so that the threads get equal shares.
class ProductShares {
 public:
  ProductShares(const Machine& machine, int64_t rows, int64_t columns, int64_t batch, int threads);

  [[nodiscard]] int64_t count() const { return across_ * divide_up(rows_, height_); }
  [[nodiscard]] Submatrix operator[](int64_t share) const;

 private:
  int64_t rows_;
  int64_t columns_;
  int64_t height_;
  int64_t width_;
  int64_t across_;
};

}  // namespace foothill::cpu
