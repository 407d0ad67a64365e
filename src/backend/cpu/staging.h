// Moving views of any strides and dtype to and from the dense rows that kernels work on.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "backend/cpu/machine.h"
#include "plan/primitives.h"

namespace foothill::cpu {

// A position among some axes, which counts with the first the fastest.
class Odometer {
 public:
  Odometer(std::span<const int64_t> extents, int64_t index) : extents_(extents) {
    for (const int64_t extent : extents) {
      position_.push_back(index == 0 ? 0 : index % extent);
      if (index != 0) index /= extent;
    }
  }

  // It must not pass the end of the first axis.
  void advance(int64_t steps = 1) {
    for (size_t axis = 0; axis < extents_.size(); ++axis, steps = 1) {
      if ((position_[axis] += steps) < extents_[axis]) return;
      position_[axis] = 0;
    }
  }

  [[nodiscard]] int64_t operator[](size_t axis) const { return position_[axis]; }

  // The bytes to this position, where its first axis is that one of the view.
  [[nodiscard]] int64_t offset_in(const ShapedView& view, size_t first_axis) const {
    int64_t offset = 0;
    for (size_t axis = 0; axis < extents_.size(); ++axis) {
      offset += position_[axis] * view.strides[first_axis + axis];
    }
    return offset;
  }

  // The same, where its axes are the view's last.
  [[nodiscard]] std::byte* address_in(const ShapedView& view, Addresses addresses) const {
    if (!view.has_slot()) return nullptr;
    return addresses[view.slot] + view.offset +
           offset_in(view, view.shape.size() - extents_.size());
  }

 private:
  std::span<const int64_t> extents_;
  Axes position_;
};

// Rows of elements, with any strides in bytes. Its data is null if it is absent.
struct Matrix {
  // The first two axes of a view.
  static Matrix of(const ShapedView& view, std::byte* data) {
    if (data == nullptr) return {};
    return {data, view.dtype, view.strides[0], view.strides[1]};
  }
  static Matrix of(Rows rows, DType dtype) {
    return {rows.data, dtype, size_of(dtype), rows.pitch};
  }

  [[nodiscard]] Matrix from(int64_t row, int64_t column) const {
    if (data == nullptr) return {};
    return {data + row * pitch + column * stride, dtype, stride, pitch};
  }
  [[nodiscard]] Matrix transposed() const { return {data, dtype, pitch, stride}; }
  [[nodiscard]] bool has_dense_rows() const { return stride == size_of(dtype); }
  // Whether a kernel for that dtype can work on it where it is.
  [[nodiscard]] bool serves_as(DType wanted) const {
    const auto bits = reinterpret_cast<uintptr_t>(data) | static_cast<uintptr_t>(pitch);
    return dtype == wanted && has_dense_rows() && (bits & static_cast<uintptr_t>(stride - 1)) == 0;
  }
  [[nodiscard]] Rows rows() const { return {data, pitch}; }

  std::byte* data = nullptr;
  DType dtype = DType::kUndefined;
  int64_t stride = 0;  // from column to column
  int64_t pitch = 0;   // from row to row
};

// One of the two has dense rows, and they are apart.
void copy_matrix(const Machine& machine, Matrix to, Matrix from, int64_t rows, int64_t columns);

// Between the first `axes` axes of a view, which starts at `data`, and a dense run.
void read_view(const Machine& machine, std::byte* to, DType dtype, const ShapedView& view,
               size_t axes, std::byte* data);
void write_view(const Machine& machine, const ShapedView& view, size_t axes, std::byte* data,
                std::byte* from, DType dtype);

}  // namespace foothill::cpu
