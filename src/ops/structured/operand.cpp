#include "ops/structured/operand.h"

#include <algorithm>
#include <numeric>

namespace foothill::structured {
namespace {

void insert(Dims& dims, size_t place, int64_t value) {
  dims.push_back(value);
  std::rotate(dims.begin() + place, dims.end() - 1, dims.end());
}

void move_entry(Dims& dims, size_t from, size_t to) {
  if (from < to) std::rotate(&dims[from], &dims[from] + 1, &dims[to] + 1);
  if (to < from) std::rotate(&dims[to], &dims[from], &dims[from] + 1);
}

}  // namespace

Dims dims_of(std::span<const int64_t> extents) {
  Dims dims;
  dims.assign(extents.data(), extents.size());
  return dims;
}

Dims joined(Dims first, std::span<const int64_t> second) {
  for (const int64_t extent : second) first.push_back(extent);
  return first;
}

int64_t saturated_sum(int64_t a, int64_t b) {
  return __builtin_add_overflow(a, b, &a) ? INT64_MAX : a;
}

int64_t saturated_product(int64_t a, int64_t b) {
  return __builtin_mul_overflow(a, b, &a) ? INT64_MAX : a;
}

int64_t count_of(std::span<const int64_t> shape) {
  return std::accumulate(shape.begin(), shape.end(), int64_t{1}, saturated_product);
}

Operand::Operand(const char* label, SlotId id, const Tensor& tensor)
    : Tensor(tensor), name(label), slot(id) {
  refresh();
}

Operand::Operand(const char* label, SlotId id, DType type, const Dims& extents)
    : name(label), slot(id) {
  data = nullptr;
  dtype = type;
  format = Format::kNd;
  offset = 0;
  reach = 1;
  shape = strides = extents;
  for (size_t axis = rank(); axis-- > 0;) {
    strides[axis] = reach;
    reach = saturated_product(reach, shape[axis]);
  }
  refresh();
}

void Operand::refresh() {
  count = count_of(shape);
  contiguous = true;
  int64_t dense = 1;
  for (size_t axis = rank(); axis-- > 0;) {
    // Such strides may be anything, and would overflow.
    if (shape[axis] == 1 || count == 0) strides[axis] = 0;
    contiguous = contiguous && (shape[axis] == 1 || strides[axis] == dense);
    dense = saturated_product(dense, shape[axis]);
  }
}

Operand Operand::sliced(size_t axis, int64_t start, int64_t length, int64_t step) const {
  if (!*this) return {};
  Operand view = *this;
  view.shape[axis] = length;
  if (length > 0) view.offset += start * strides[axis];
  if (length > 1) view.strides[axis] *= step;
  view.refresh();
  return view;
}

Operand Operand::permuted(std::span<const int64_t> order) const {
  if (!*this) return {};
  Operand view = *this;
  for (size_t axis = 0; axis < order.size(); ++axis) {
    view.shape[axis] = shape[static_cast<size_t>(order[axis])];
    view.strides[axis] = strides[static_cast<size_t>(order[axis])];
  }
  view.refresh();
  return view;
}

Operand Operand::moved(size_t from, size_t to) const {
  if (!*this) return {};
  Operand view = *this;
  move_entry(view.shape, from, to);
  move_entry(view.strides, from, to);
  view.refresh();
  return view;
}

Operand Operand::with_axis(size_t axis, int64_t extent) const {
  if (!*this) return {};
  Operand view = *this;
  insert(view.shape, axis, extent);
  insert(view.strides, axis, 0);
  view.refresh();
  return view;
}

Operand Operand::split(size_t axis, int64_t outer, int64_t inner) const {
  if (!*this) return {};
  Operand view = *this;
  view.shape[axis] = inner;
  insert(view.shape, axis, outer);
  insert(view.strides, axis, outer > 1 ? inner * strides[axis] : 0);
  view.refresh();
  return view;
}

Operand Operand::broadcast_to(const Dims& extents) const {
  if (!*this) return {};
  Operand view = *this;
  while (view.strides.size() < extents.size()) insert(view.strides, 0, 0);
  view.shape = extents;
  view.refresh();
  return view;
}

Operand Operand::merged_from(size_t first) const {
  if (!*this) return {};
  Operand view = *this;
  view.shape.assign(shape.begin(), first);
  view.strides.assign(strides.begin(), first);
  for (size_t axis = first; axis < rank(); ++axis) {
    if (shape[axis] == 1) continue;
    if (view.rank() > first &&
        view.strides.back() == saturated_product(strides[axis], shape[axis])) {
      view.shape.back() = saturated_product(view.shape.back(), shape[axis]);
      view.strides.back() = strides[axis];
    } else {
      view.shape.push_back(shape[axis]);
      view.strides.push_back(strides[axis]);
    }
  }
  return view;
}

std::optional<Operand> Operand::reshaped(const Dims& extents) const {
  if (!*this) return Operand();
  Operand runs = merged_from(0);
  Operand view = *this;
  view.shape = view.strides = extents;
  // Each new axis, from the last, takes the inner part of the last run that is left.
  for (size_t axis = extents.size(); axis-- > 0 && count > 0;) {
    if (extents[axis] == 1) continue;
    if (runs.shape.back() % extents[axis] != 0) return std::nullopt;
    view.strides[axis] = runs.strides.back();
    runs.shape.back() /= extents[axis];
    runs.strides.back() = saturated_product(runs.strides.back(), extents[axis]);
    if (runs.shape.back() == 1) {
      runs.shape.pop_back();
      runs.strides.pop_back();
    }
  }
  view.refresh();
  return view;
}

}  // namespace foothill::structured
