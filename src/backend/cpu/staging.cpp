#include "backend/cpu/staging.h"

#include <algorithm>
#include <array>
#include <utility>

namespace foothill::cpu {
namespace {

constexpr int64_t kStagingBytes = 16 << 10;

void move_rows(const Machine& machine, Rows to, Rows from, int64_t rows, int64_t length) {
  machine.move->gather[0](to, {from.data, 1, from.pitch}, rows, length);
}

// A conversion wants long runs, so short rows are packed together for it.
[[gnu::noinline]] void convert_short_rows(const Machine& machine, ConvertKernel convert, Matrix to,
                                          Matrix from, int64_t rows, int64_t columns) {
  alignas(kCacheLine) std::array<std::byte, kStagingBytes / 2> before;
  alignas(kCacheLine) std::array<std::byte, kStagingBytes / 2> after;
  const int64_t most = std::ssize(before) / (columns * std::max(to.stride, from.stride));
  for (int64_t row = 0; row < rows; row += most) {
    const int64_t count = std::min(most, rows - row);
    move_rows(machine, {before.data(), columns * from.stride}, from.from(row, 0).rows(), count,
              columns * from.stride);
    convert(after.data(), before.data(), count * columns);
    move_rows(machine, to.from(row, 0).rows(), {after.data(), columns * to.stride}, count,
              columns * to.stride);
  }
}

// Both have dense rows.
void copy_rows(const Machine& machine, Matrix to, Matrix from, int64_t rows, int64_t columns) {
  if (to.pitch == columns * to.stride && from.pitch == columns * from.stride) {
    columns *= std::exchange(rows, 1);
  }
  const ConvertKernel convert = (*machine.convert)[index_of(from.dtype)][index_of(to.dtype)];
  if (convert == nullptr)
    return move_rows(machine, to.rows(), from.rows(), rows, columns * to.stride);
  constexpr int64_t kLongRun = 64;
  if (rows > 1 && columns > 0 && columns < kLongRun)
    return convert_short_rows(machine, convert, to, from, rows, columns);
  for (int64_t row = 0; row < rows; ++row) convert(to.rows()[row], from.rows()[row], columns);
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
  constexpr int64_t kRowsWorthTransposing = 32;
  alignas(kCacheLine) std::array<std::byte, kStagingBytes> buffer;
  const bool gathers = to.has_dense_rows();
  const DType dtype = gathers ? from.dtype : to.dtype;
  const int64_t capacity = kStagingBytes / size_of(dtype);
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

// Calls visit(part of the view, part of the run, rows, columns) for each plane of the first axes.
template <class Visit>
void for_each_plane(const ShapedView& view, size_t axes, std::byte* data, std::byte* run,
                    DType dtype, Visit visit) {
  const int64_t columns = axes > 0 ? view.shape[0] : 1;
  const int64_t rows = axes > 1 ? view.shape[1] : 1;
  Matrix plane = {data, view.dtype, axes > 0 ? view.strides[0] : 0, axes > 1 ? view.strides[1] : 0};
  Matrix dense = Matrix::of({run, columns * size_of(dtype)}, dtype);
  if (axes <= 2) return visit(plane, dense, rows, columns);
  Odometer position(std::span(view.shape).subspan(2, axes - 2), 0);
  for (int64_t left = view.count(axes) / (rows * columns); left > 0; --left, position.advance()) {
    plane.data = data + position.offset_in(view, 2);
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

void read_view(const Machine& machine, std::byte* to, DType dtype, const ShapedView& view,
               size_t axes, std::byte* data) {
  for_each_plane(view, axes, data, to, dtype,
                 [&](Matrix plane, Matrix dense, int64_t rows, int64_t columns) {
                   copy_matrix(machine, dense, plane, rows, columns);
                 });
}

void write_view(const Machine& machine, const ShapedView& view, size_t axes, std::byte* data,
                std::byte* from, DType dtype) {
  for_each_plane(view, axes, data, from, dtype,
                 [&](Matrix plane, Matrix dense, int64_t rows, int64_t columns) {
                   copy_matrix(machine, plane, dense, rows, columns);
                 });
}

}  // namespace foothill::cpu
