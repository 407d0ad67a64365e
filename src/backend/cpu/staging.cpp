#include "backend/cpu/staging.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace foothill::cpu {
namespace {

// Both have dense rows.
void copy_rows(const Machine& machine, Matrix to, Matrix from, int64_t rows, int64_t columns) {
  if (to.pitch == columns * to.stride && from.pitch == columns * from.stride) {
    columns *= std::exchange(rows, 1);
  }
  const ConvertKernel convert = (*machine.convert)[index_of(from.dtype)][index_of(to.dtype)];
  for (int64_t row = 0; row < rows; ++row) {
    if (convert != nullptr) {
      convert(to.rows()[row], from.rows()[row], columns);
    } else {
      std::memcpy(to.rows()[row], from.rows()[row], static_cast<size_t>(columns * to.stride));
    }
  }
}

// Both have one dtype.
void move_elements(const Machine& machine, Matrix to, Matrix from, int64_t rows, int64_t columns) {
  const size_t size = size_index(size_of(to.dtype));
  if (to.has_dense_rows()) {
    machine.move->gather[size](to.rows(), {from.data, from.stride, from.pitch}, rows, columns);
  } else {
    machine.move->scatter[size]({to.data, to.stride, to.pitch}, from.rows(), rows, columns);
  }
}

[[gnu::noinline]] void move_and_convert(const Machine& machine, Matrix to, Matrix from,
                                        int64_t rows, int64_t columns) {
  constexpr int64_t kBufferSize = 16 << 10;
  constexpr int64_t kRowsWorthTransposing = 16;
  alignas(kCacheLine) std::array<std::byte, kBufferSize> buffer;
  const bool gathers = to.has_dense_rows();
  const DType dtype = gathers ? from.dtype : to.dtype;
  const int64_t capacity = kBufferSize / size_of(dtype);
  const int64_t width = std::min(columns, capacity / std::min(rows, kRowsWorthTransposing));
  for (int64_t row = 0; row < rows; row += capacity / width) {
    for (int64_t column = 0; column < columns; column += width) {
      const int64_t down = std::min(capacity / width, rows - row);
      const int64_t across = std::min(width, columns - column);
      const Matrix between = Matrix::of({buffer.data(), across * size_of(dtype)}, dtype);
      (gathers ? move_elements : copy_rows)(machine, between, from.from(row, column), down, across);
      (gathers ? copy_rows : move_elements)(machine, to.from(row, column), between, down, across);
    }
  }
}

// Calls visit(part of the block, part of the run, rows, columns) for each plane of the first axes.
template <class Visit>
void for_each_plane(const Block& block, size_t axes, std::byte* data, std::byte* run, DType dtype,
                    Visit visit) {
  const int64_t columns = axes > 0 ? block.shape[0] : 1;
  const int64_t rows = axes > 1 ? block.shape[1] : 1;
  Matrix plane = {data, block.dtype, axes > 0 ? block.strides[0] : 0,
                  axes > 1 ? block.strides[1] : 0};
  Matrix dense = Matrix::of({run, columns * size_of(dtype)}, dtype);
  if (axes <= 2) return visit(plane, dense, rows, columns);
  Odometer position(std::span(block.shape).subspan(2, axes - 2), 0);
  for (int64_t left = block.count(axes) / (rows * columns); left > 0; --left, position.advance()) {
    plane.data = data + position.offset_in(block, 2);
    visit(plane, dense, rows, columns);
    dense = dense.from(rows, 0);
  }
}

}  // namespace

void copy_matrix(const Machine& machine, Matrix to, Matrix from, int64_t rows, int64_t columns) {
  if (columns == 1) {
    if (rows > 1 && (to.pitch == size_of(to.dtype) || from.pitch == size_of(from.dtype))) {
      to = to.transposed();
      from = from.transposed();
      std::swap(rows, columns);
    } else {
      to.stride = size_of(to.dtype);
      from.stride = size_of(from.dtype);
    }
  }
  if (to.has_dense_rows() && from.has_dense_rows()) {
    copy_rows(machine, to, from, rows, columns);
  } else if (to.dtype == from.dtype) {
    move_elements(machine, to, from, rows, columns);
  } else {
    move_and_convert(machine, to, from, rows, columns);
  }
}

void read_block(const Machine& machine, std::byte* to, DType dtype, const Block& block, size_t axes,
                std::byte* data) {
  for_each_plane(block, axes, data, to, dtype,
                 [&](Matrix plane, Matrix dense, int64_t rows, int64_t columns) {
                   copy_matrix(machine, dense, plane, rows, columns);
                 });
}

void write_block(const Machine& machine, const Block& block, size_t axes, std::byte* data,
                 std::byte* from, DType dtype) {
  for_each_plane(block, axes, data, from, dtype,
                 [&](Matrix plane, Matrix dense, int64_t rows, int64_t columns) {
                   copy_matrix(machine, plane, dense, rows, columns);
                 });
}

}  // namespace foothill::cpu
