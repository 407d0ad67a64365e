#include "ops/value.h"

#include <algorithm>

namespace foothill::ops {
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

Value::Value(Formula* owner, const char* label, SourceId id, const Tensor& tensor)
    : TensorView{tensor, id}, formula(owner), name(label) {
  refresh();
}

Value::Value(Formula* owner, const char* label, SourceId id, DType type, const Dims& extents)
    : formula(owner), name(label) {
  source = id;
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

Value Value::sliced(size_t axis, int64_t start, int64_t length, int64_t step) const {
  if (!*this) return {};
  Value view = *this;
  view.shape[axis] = length;
  if (length > 0) view.offset += start * strides[axis];
  if (length > 1) view.strides[axis] *= step;
  view.refresh();
  return view;
}

Value Value::permuted(std::span<const int64_t> order) const {
  if (!*this) return {};
  Value view = *this;
  for (size_t axis = 0; axis < order.size(); ++axis) {
    view.shape[axis] = shape[static_cast<size_t>(order[axis])];
    view.strides[axis] = strides[static_cast<size_t>(order[axis])];
  }
  view.refresh();
  return view;
}

Value Value::moved(size_t from, size_t to) const {
  if (!*this) return {};
  Value view = *this;
  move_entry(view.shape, from, to);
  move_entry(view.strides, from, to);
  view.refresh();
  return view;
}

Value Value::with_axis(size_t axis, int64_t extent) const {
  if (!*this) return {};
  Value view = *this;
  insert(view.shape, axis, extent);
  insert(view.strides, axis, 0);
  view.refresh();
  return view;
}

Value Value::split(size_t axis, int64_t outer, int64_t inner) const {
  if (!*this) return {};
  Value view = *this;
  view.shape[axis] = inner;
  insert(view.shape, axis, outer);
  insert(view.strides, axis, outer > 1 ? inner * strides[axis] : 0);
  view.refresh();
  return view;
}

Value Value::broadcast_to(const Dims& extents) const {
  if (!*this) return {};
  Value view = *this;
  while (view.strides.size() < extents.size()) insert(view.strides, 0, 0);
  view.shape = extents;
  view.refresh();
  return view;
}

Value Value::padded_to_rank(size_t wanted) const {
  Value view = *this;
  while (view && view.rank() < wanted) view = view.with_axis(view.rank());
  return view;
}

std::optional<Value> Value::reshaped(const Dims& extents) const {
  if (!*this) return Value();
  TensorView runs = *this;
  runs.merge_axes_from(0);
  Value view = *this;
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

}  // namespace foothill::ops
