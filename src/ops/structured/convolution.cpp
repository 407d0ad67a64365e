// Convolution, and its transpose.
#include <algorithm>

#include "ops/structured/lowerings.h"
#include "ops/structured/window.h"

namespace foothill::structured {
namespace {

// oneDNN counts in 32 bits.
void check_small_enough(const char* name, const Dims& shape) {
  if (count_of(shape) <= INT32_MAX) return;
  refuse("{} has shape {}; a convolution takes fewer than 2^31 elements", name, to_string(shape));
}

// The weight as [groups, outputs, inputs, kernel...].
Operand filters_of(const Operand& weight, const Operand& input, Integer groups, bool transposed) {
  check_rank(weight, input.rank(), input.rank());
  const int64_t channels = input.shape[1];
  if (groups.value < 1 || channels % groups.value != 0 || weight.shape[0] % groups.value != 0) {
    refuse(
        "{} is {}; it must be a positive divisor of the {} channels of {}, and of the first axis "
        "of {} {}",
        groups.name, groups.value, channels, input.name, weight.name, to_string(weight.shape));
  }
  const Operand grouped = weight.split(0, groups.value, weight.shape[0] / groups.value);
  Operand filters = transposed ? grouped.moved(2, 1) : grouped;
  if (filters.shape[2] != channels / groups.value) {
    refuse("{} has shape {}; since {} has {} channels in {} groups, axis {} must be {}",
           weight.name, to_string(weight.shape), input.name, channels, groups.value,
           transposed ? 0 : 1, transposed ? channels : channels / groups.value);
  }
  for (size_t axis = 2; axis < weight.rank(); ++axis) {
    if (weight.shape[axis] >= 1 && weight.shape[axis] <= kMaxWindowNumber) continue;
    refuse("{} has shape {}; each axis of its kernel must be from 1 to {}", weight.name,
           to_string(weight.shape), kMaxWindowNumber);
  }
  return filters;
}

Dims checked_output_padding(const Integers& given, const Window& window, bool transposed) {
  const size_t axes = window.kernel.size();
  const Dims zero = dims_of({0});
  Dims padding = per_axis({given.name, given.value.empty() ? zero : given.value}, axes, 0);
  for (size_t axis = 0; axis < axes; ++axis) {
    if (padding[axis] < (transposed ? std::max(window.stride[axis], window.dilation[axis]) : 1)) {
      continue;
    }
    refuse("{} is {}; it must be {}", given.name, text_of(given),
           transposed ? "below the stride or the dilation" : "0, unless transposed is set");
  }
  return padding;
}

// The extents of a transposed convolution, before padding crops them, and after.
std::pair<Dims, Dims> transposed_extents(const Operand& input, const Window& window,
                                         const Dims& output_padding) {
  Dims whole;
  Dims cropped;
  for (size_t axis = 0; axis < window.kernel.size(); ++axis) {
    const int64_t steps = std::max<int64_t>(input.shape[2 + axis] - 1, 0);
    whole.push_back(
        saturated_sum(saturated_product(steps, window.stride[axis]), window.span(axis)));
    cropped.push_back(saturated_sum(whole.back(), output_padding[axis]) - 2 * window.padding[axis]);
    if (input.shape[2 + axis] > 0 && cropped.back() > 0) continue;
    refuse("{} has shape {}, of which padding {} leaves nothing; each axis must keep an element",
           input.name, to_string(input.shape), to_string(window.padding));
  }
  return {whole, cropped};
}

Convolution::PerAxis for_primitive(const Dims& numbers) {
  Convolution::PerAxis result;
  result.assign(numbers.begin(), numbers.size());
  return result;
}

}  // namespace

void lower_convolution(Builder& builder, const Operand& input, const Operand& weight,
                       const Operand& bias, Integers stride, Integers padding, Integers dilation,
                       bool transposed, Integers output_padding, Integer groups,
                       const Operand& output, Integer cube_math_type) {
  if (!FOOTHILL_ONEDNN) {
    refuse("this build has no convolution; install oneDNN, and build with -DFOOTHILL_ONEDNN=ON");
  }
  check_rank(input, 3, 5);
  check_cube_math_type(cube_math_type);
  const size_t axes = input.rank() - 2;
  const Operand filters = filters_of(weight, input, groups, transposed);
  const Window window = {part_of(weight.shape, 2, weight.rank()), per_axis(stride, axes, 1),
                         per_axis(padding, axes, 0), per_axis(dilation, axes, 1)};
  const Dims extra = checked_output_padding(output_padding, window, transposed);
  const Dims planes = dims_of({input.shape[0], saturated_product(groups.value, filters.shape[1])});
  const auto [computed, extents] = transposed ? transposed_extents(input, window, extra)
                                              : std::pair(window.places(input, weight.name, false),
                                                          window.places(input, weight.name, false));
  check_shape(bias, dims_of({planes[1]}), "one for each channel of the result");
  check_shape(output, joined(planes, extents), "that of the convolution");
  if (output.count == 0) return;
  check_small_enough(input.name, input.shape);
  check_small_enough(weight.name, weight.shape);
  check_small_enough(output.name, joined(planes, computed));

  // A transposed one is computed whole and then cropped, since its padding may exceed its kernel.
  constexpr DType kFloat = DType::kFloat;
  Dims corner = dims_of({0, 0});
  Convolution convolution = {for_primitive(window.stride), for_primitive(window.padding),
                             for_primitive(window.dilation), transposed};
  for (int64_t& pad : convolution.padding)
    corner.push_back(transposed ? -std::exchange(pad, 0) : 0);
  const bool is_cropped = computed != extents || std::ranges::count(corner, 0) < std::ssize(corner);
  const Operand sums = output.dtype == kFloat && output.contiguous
                           ? output
                           : builder.temporary(kFloat, output.shape);
  const Operand whole = is_cropped ? builder.temporary(kFloat, joined(planes, computed)) : sums;
  if (input.count == 0) {
    builder.clear(whole);
  } else {
    builder.add(convolution, 0, {builder.dense(input, kFloat), builder.dense(filters, kFloat)},
                {whole});
  }
  if (is_cropped) builder.place(sums, whole, corner, Scalar::zero(kFloat));

  Operand by_channel = bias;
  for (size_t axis = 0; axis < axes; ++axis) by_channel = by_channel.with_axis(1);
  if (bias) {
    builder.map(MapFunction::kAdd, kFloat, output, {sums, by_channel}, {Scalar::of(1.0F)});
  } else if (sums.slot != output.slot) {
    builder.copy(output, sums);
  }
}

}  // namespace foothill::structured
