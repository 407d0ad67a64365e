#include "ops/windows/geometry.h"

#include "ops/functions.h"

namespace foothill::ops {

Dims per_axis(const Integers& numbers, size_t axes, int64_t lowest) {
  if (numbers.value.size() != 1)
    check_size(numbers, axes, "one for each axis, or else one for all");
  check_each_between(numbers, lowest, kMaxWindowNumber);
  Dims result = dims_of(numbers.value);
  while (result.size() < axes) result.push_back(result[0]);
  return result;
}

Dims padding_per_axis(const Integers& padding, size_t axes) {
  const auto& sides = padding.value;
  if (axes != 2 || sides.size() != 4) return per_axis(padding, axes, 0);
  check_each_between(padding, 0, kMaxWindowNumber);
  if (sides[0] != sides[1] || sides[2] != sides[3]) {
    refuse("{} is {}; Foothill pads both sides of an axis alike, so each pair must be equal",
           padding.name, text_of(padding));
  }
  return dims_of({sides[0], sides[2]});
}

WindowGeometry geometry_of(const Dims& kernel, const Dims& stride, const Dims& padding,
                           const Dims& dilation) {
  WindowGeometry window;
  window.kernel.assign(kernel.begin(), kernel.size());
  window.stride.assign(stride.begin(), stride.size());
  window.padding.assign(padding.begin(), padding.size());
  window.dilation.assign(dilation.begin(), dilation.size());
  return window;
}

WindowGeometry pooling_window(const Integers& kernel, const Integers& strides,
                              const Integers& padding, const Dims& dilation) {
  const size_t axes = dilation.size();
  const Dims sizes = per_axis(kernel, axes, 1);
  const Dims steps = strides.value.empty() ? sizes : per_axis(strides, axes, 1);
  WindowGeometry window = geometry_of(sizes, steps, per_axis(padding, axes, 0), dilation);
  Dims spans;
  for (size_t axis = 0; axis < axes; ++axis) spans.push_back(window.span(axis));
  for (size_t axis = 0; axis < axes; ++axis) {
    if (window.padding[axis] <= spans[axis] / 2) continue;
    refuse("{} is {}; it may be half of the window at most, which spans {}", padding.name,
           to_string(window.padding), to_string(spans));
  }
  return window;
}

void check_planes(const Value& x, size_t axes, bool needs_batch) {
  check_rank(x, axes + (needs_batch ? 2 : 1), axes + 2);
  if (count_of(extents_of(x, axes)) > 0) return;
  refuse("{} has shape {}; each axis after the channels must be 1 or more", x.name,
         to_string(x.shape));
}

Dims checked_extents(const Integers& sizes, size_t axes, int64_t lowest) {
  check_size(sizes, axes, "one for each axis after the channels");
  check_each_between(sizes, lowest);
  return dims_of(sizes.value);
}

Dims places_of(const WindowGeometry& window, const Value& input, const char* kernel_name,
               bool rounds_up) {
  const auto& [kernel, stride, padding, dilation] = window;
  Dims result;
  for (size_t axis = 0; axis < kernel.size(); ++axis) {
    const int64_t extent = input.from_end(kernel.size() - 1 - axis);
    const int64_t slack = rounds_up ? stride[axis] - 1 : 0;
    const int64_t room = saturated_sum(extent, 2 * padding[axis] + slack) - window.span(axis);
    if (room < 0 || extent == 0) {
      refuse(
          "{} has shape {}; padded by {}, its last axes must hold a window of {} {} with "
          "dilation {}, and none may be empty",
          input.name, to_string(input.shape), to_string(padding), kernel_name, to_string(kernel),
          to_string(dilation));
    }
    // One that would start in the padding after the last element does not count.
    const int64_t last = room / stride[axis];
    const bool starts_outside = rounds_up && last * stride[axis] - padding[axis] >= extent;
    result.push_back(starts_outside ? last : last + 1);
  }
  return result;
}

Value position_of_tap(const Value& tap, const WindowGeometry& window, const Dims& extents,
                      const Dims& places, int64_t outside) {
  Formula& f = *tap.formula;
  Value rest = tap;
  Value position;
  Value is_inside;
  int64_t pitch = 1;
  for (size_t axis = extents.size(); axis-- > 0;) {
    const Value outer = map(kFloorDivide, {rest, window.kernel[axis]});
    const Value own = axis == 0 ? rest : rest - outer * window.kernel[axis];
    const Value starts = f.arange(places[axis], -window.padding[axis], window.stride[axis]);
    const Value at = own * window.dilation[axis] + starts.padded_to_rank(extents.size() - axis);
    const Value nearest = map(kClampToScalars, {at, 0, extents[axis] - 1});
    position = position ? position + nearest * pitch : nearest;
    is_inside = is_inside ? map(kLogicalAnd, {is_inside, equal(at, nearest)}) : equal(at, nearest);
    pitch = saturated_product(pitch, extents[axis]);
    rest = outer;
  }
  return where(is_inside, position, outside);
}

}  // namespace foothill::ops
