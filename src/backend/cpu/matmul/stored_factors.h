// Matrices in memory, as the factors of a product in blocks. The right one may be quantised.
#pragma once

#include <algorithm>
#include <cstring>

#include "backend/cpu/matmul/multiplier.h"

namespace foothill::cpu {

class StoredFactors final : public BlockFactors {
 public:
  StoredFactors(const Machine& machine, const Factors& f, MatmulBuffers& buffers)
      : BlockFactors(f.product.compute,
                     f.product.compute == DType::kFloat && f.a.dtype == DType::kBFloat16 &&
                         f.b.dtype == DType::kBFloat16,
                     f.depth),
        machine_(machine),
        f_(f),
        buffers_(buffers) {}

  [[nodiscard]] Matrix left(const Submatrix& part, Matrix /*place*/) const override {
    return f_.a.from(part.row, part.column);
  }

  [[nodiscard]] Matrix right(const Submatrix& part, Matrix place) const override {
    const auto [k, rows, column, columns] = part;
    Matrix b = stored_right(part);
    if (f_.product.group == 0) return b;
    if (f_.product.packing == Packing::kAlongDepth) {
      b = unpack(f_.b.from(k / 2, column).transposed(), columns, rows).transposed();
    } else if (f_.product.packing == Packing::kAlongColumns) {
      b = unpack(f_.b.from(k, column / 2), rows, columns);
    }
    copy_to_panel(machine_, place, b, rows, columns, buffers_);
    dequantize(place.rows(), k, rows, column, columns);
    return place;
  }

  [[nodiscard]] Matrix stored_right(const Submatrix& part) const override {
    return f_.product.packing == Packing::kNone ? f_.b.from(part.row, part.column) : Matrix{};
  }
  [[nodiscard]] Matrix result(const Submatrix& part) const override {
    return f_.out.from(part.row, part.column);
  }
  [[nodiscard]] Matrix start(const Submatrix& part) const override {
    return f_.start().from(part.row, part.column);
  }

 private:
  using Packing = Matmul::Packing;

  // Some rows of 4-bit integers, as INT8. Each row has pairs of them, `stride` bytes apart.
  [[nodiscard]] Matrix unpack(Matrix pairs, int64_t rows, int64_t length) const {
    const int64_t count = divide_up(length, 2);
    const Rows result = {buffers_.spare.data(), 2 * count};
    const Rows bytes = pairs.has_dense_rows() ? pairs.rows() : Rows{buffers_.columns.data(), count};
    if (!pairs.has_dense_rows())
      copy_matrix(machine_, Matrix::of(bytes, pairs.dtype), pairs, rows, count);
    for (int64_t row = 0; row < rows; ++row) {
      const auto* __restrict from = reinterpret_cast<const int8_t*>(bytes[row]);
      auto* __restrict to = reinterpret_cast<int8_t*>(result[row]);
      for (int64_t i = 0; i < count; ++i) {
        to[2 * i] = static_cast<int8_t>(((from[i] & 15) ^ 8) - 8);
        to[2 * i + 1] = static_cast<int8_t>(from[i] >> 4);
      }
    }
    return Matrix::of(result, DType::kInt8);
  }

  void dequantize(Rows panel, int64_t k, int64_t height, int64_t column, int64_t columns) const {
    const int64_t group = f_.product.group;
    const int64_t first = k / group;
    const int64_t groups = (k + height - 1) / group - first + 1;
    const auto read = [&](Matrix values, std::byte* buffer) -> Rows {
      if (values.data == nullptr) return {nullptr, 0};
      std::memset(buffer, 0, static_cast<size_t>(groups * panel.pitch));
      copy_matrix(machine_, Matrix::of({buffer, panel.pitch}, compute), values.from(first, column),
                  groups, columns);
      return {buffer, panel.pitch};
    };
    const Rows scales = read(f_.scales, buffers_.scales.data());
    const Rows offsets = read(f_.offsets, buffers_.offsets.data());
    for (int64_t i = 0, row = 0; i < groups; ++i) {
      const int64_t rows = std::min(group - (k + row) % group, height - row);
      machine_.products->dequantize(reinterpret_cast<float*>(panel[row]), rows,
                                    reinterpret_cast<float*>(scales[i]),
                                    reinterpret_cast<float*>(offsets[i]));
      row += rows;
    }
  }

  const Machine& machine_;
  const Factors& f_;
  MatmulBuffers& buffers_;
};

}  // namespace foothill::cpu
