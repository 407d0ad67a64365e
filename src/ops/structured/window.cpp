#include "ops/structured/window.h"

namespace foothill::structured {

Dims per_axis(const Integers& numbers, size_t axes, int64_t lowest) {
  if (numbers.value.size() != 1)
    check_size(numbers, axes, "one for each axis, or else one for all");
  check_each_between(numbers, lowest, kMaxWindowNumber);
  Dims result = dims_of(numbers.value);
  while (result.size() < axes) result.push_back(result[0]);
  return result;
}

Dims Window::places(const Operand& input, const char* kernel_name, bool rounds_up) const {
  Dims result;
  for (size_t axis = 0; axis < kernel.size(); ++axis) {
    const int64_t extent = input.from_end(kernel.size() - 1 - axis);
    const int64_t slack = rounds_up ? stride[axis] - 1 : 0;
    const int64_t room = saturated_sum(extent, 2 * padding[axis] + slack) - span(axis);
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

}  // namespace foothill::structured
