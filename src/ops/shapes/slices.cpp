// Slices, forwards and backwards.
#include <algorithm>

#include "ops/operator.h"

namespace foothill::ops {
namespace {

// x[start:end:step] along the axis, as in Python. The step is not 0.
Value python_slice(const Value& x, size_t axis, int64_t start, int64_t end, int64_t step) {
  const int64_t extent = x.shape[axis];
  const int64_t lowest = step > 0 ? 0 : -1;
  const auto position = [&](int64_t bound) {
    return std::clamp(bound < 0 ? bound + extent : bound, lowest, extent + lowest);
  };
  const int64_t span = position(end) - position(start);
  if (step > 0) return x.sliced(axis, position(start), span > 0 ? (span - 1) / step + 1 : 0, step);
  const int64_t length = span < 0 ? (span + 1) / step + 1 : 0;
  if (length <= 1) return x.sliced(axis, position(start), length);
  // No view has a negative stride.
  return index_select(x, axis, x.formula->arange(length, position(start), step));
}

}  // namespace

FOOTHILL_OPERATOR(Slice, "slice", "self[start:end:step] along dim", exact(kNumeric), IN(self),
                  NUMBER(int64_t, dim), NUMBER(int64_t, start), NUMBER(int64_t, end),
                  NUMBER(int64_t, step), OUT(out)) {
  check_rank(a.self, 1);
  const size_t axis = checked_axis(a.self, a.dim);
  const Value view =
      python_slice(a.self, axis, a.start.value, a.end.value, checked_between(a.step, 1));
  check_same_dtype(a.out, a.self);
  store(a.out, view, "that of the slice from start to end by step");
}

FOOTHILL_OPERATOR(
    SliceV2, "slice_v2",
    "self[starts:ends:steps] along axes; by default those are the first, and the steps 1",
    exact(kNumeric), IN(self), ARRAY(starts), ARRAY(ends), OPTIONAL(ARRAY(axes)),
    OPTIONAL(ARRAY(steps)), OUT(out)) {
  check_rank(a.self, 1);
  const size_t count = a.starts.value.size();
  if (count > a.self.rank()) {
    refuse("{} is {}; it may have {} entries at most, the rank of {}", a.starts.name,
           text_of(a.starts), a.self.rank(), a.self.name);
  }
  check_size(a.ends, count, "one for each of starts");
  if (!a.axes.value.empty()) check_size(a.axes, count, "one for each of starts");
  if (!a.steps.value.empty()) check_size(a.steps, count, "one for each of starts");
  const Dims axes = a.axes.value.empty() ? axes_between(0, count) : checked_axes(a.self, a.axes);
  Value part = a.self;
  for (size_t i = 0; i < count; ++i) {
    const int64_t step = a.steps.value.empty() ? 1 : a.steps.value[i];
    if (step == 0) refuse("{}[{}] is 0; it must be above or below that", a.steps.name, i);
    part =
        python_slice(part, static_cast<size_t>(axes[i]), a.starts.value[i], a.ends.value[i], step);
  }
  check_same_dtype(a.out, a.self);
  store(a.out, part, "that of the slice from starts to ends by steps");
}

FOOTHILL_OPERATOR(Flip, "?flip", "self, reversed along the axes in dims", exact(kNumeric), IN(self),
                  ARRAY(dims), OUT(out)) {
  const Dims axes = checked_axes(a.self, a.dims);
  check_same_dtype(a.out, a.self);
  check_same_shape(a.out, a.self);
  if (a.self.count <= 1) return store(a.out, a.self);
  Value flipped = a.self;
  for (const int64_t axis : axes)
    flipped = python_slice(flipped, static_cast<size_t>(axis), -1, INT64_MIN, -1);
  store(a.out, flipped);
}

}  // namespace foothill::ops
