// Operators over two-dimensional windows: pooling, Im2col and resizing.
#include <algorithm>
#include <limits>

#include "ops/structured/lowerings.h"
#include "ops/structured/window.h"

namespace foothill::structured {
namespace {

// The axes before the last two.
Dims planes_of(const Operand& x) { return part_of(x.shape, 0, x.rank() - 2); }

// As [planes..., places down, places across, kernel height, kernel width].
Operand windows_of(Builder& builder, const Operand& self, const Window& window, const Dims& places,
                   const Scalar& background) {
  Dims needed = planes_of(self);
  Dims corner = needed;
  std::ranges::fill(corner, 0);
  bool is_inside = true;
  for (size_t axis = 0; axis < 2; ++axis) {
    needed.push_back(saturated_sum((places[axis] - 1) * window.stride[axis], window.span(axis)));
    corner.push_back(window.padding[axis]);
    is_inside = is_inside && corner.back() == 0 && needed.back() <= self.from_end(1 - axis);
  }
  Operand view = self;
  if (!is_inside) {
    view = builder.temporary(self.dtype, needed);
    builder.place(view, self, corner, background);
  }
  for (size_t axis = 0; axis < 2; ++axis) {
    const size_t own = self.rank() - 2 + axis;
    view.shape.push_back(window.kernel[axis]);
    view.strides.push_back(saturated_product(view.strides[own], window.dilation[axis]));
    view.shape[own] = places[axis];
    view.strides[own] = saturated_product(view.strides[own], window.stride[axis]);
  }
  view.refresh();
  if (view.count == INT64_MAX) {
    refuse("{} {} has 2^63 or more elements in its windows of {}; it must have fewer", self.name,
           to_string(self.shape), to_string(window.kernel));
  }
  return view;
}

Window pooling_window(const Integers& kernel, const Integers& strides, const Integers& padding,
                      const Dims& dilation) {
  const Dims sizes = per_axis(kernel, 2, 1);
  Window window = {sizes, strides.value.empty() ? sizes : per_axis(strides, 2, 1),
                   per_axis(padding, 2, 0), dilation};
  if (window.padding[0] > window.span(0) / 2 || window.padding[1] > window.span(1) / 2) {
    refuse("{} is {}; it may be half of the window at most, which spans [{}, {}]", padding.name,
           to_string(window.padding), window.span(0), window.span(1));
  }
  return window;
}

Dims checked_places(const Operand& self, const Window& window, const char* kernel_name,
                    bool rounds_up, const Operand& out) {
  check_rank(self, 3, 4);
  Dims places = window.places(self, kernel_name, rounds_up);
  check_shape(out, joined(planes_of(self), places), "with an element for each window");
  return places;
}

// How many elements each window has along one axis, as DOUBLE.
Operand window_sizes(Builder& builder, const Window& window, size_t axis, int64_t extent,
                     int64_t places, bool counts_padding) {
  const auto real = [](int64_t number) { return Scalar::of(static_cast<double>(number)); };
  const int64_t padding = window.padding[axis];
  const int64_t margin = counts_padding ? padding : 0;
  const Operand starts = builder.ramp(places, real(-padding), real(window.stride[axis]));
  Operand ends =
      builder.ramp(places, real(window.kernel[axis] - padding), real(window.stride[axis]));
  builder.map(MapFunction::kMaximumWithScalar, DType::kDouble, starts, {starts}, {real(-margin)});
  builder.map(MapFunction::kMinimumWithScalar, DType::kDouble, ends, {ends},
              {real(saturated_sum(extent, margin))});
  builder.map(MapFunction::kSubtract, DType::kDouble, ends, {ends, starts}, {real(1)});
  return ends;
}

// The source of each place along a resized axis, found in float as PyTorch finds it.
Operand nearest_sources(Builder& builder, int64_t extent, int64_t places) {
  Operand sources = builder.ramp(places, Scalar::of(int64_t{0}), Scalar::of(int64_t{1}));
  if (extent == places) return sources;
  builder.map(MapFunction::kMultiplyByScalar, DType::kFloat, sources, {sources},
              {Scalar::of(static_cast<float>(extent) / static_cast<float>(places))});
  builder.map(MapFunction::kMinimumWithScalar, DType::kInt64, sources, {sources},
              {Scalar::of(extent - 1)});
  return sources;
}

}  // namespace

void lower_avg_pool(Builder& builder, const Operand& self, Integers kernel, Integers strides,
                    Integers paddings, bool rounds_up, bool counts_padding, Integer divisor,
                    Integer cube_math_type, const Operand& out) {
  check_cube_math_type(cube_math_type);
  const Window window = pooling_window(kernel, strides, paddings, dims_of({1, 1}));
  const Dims places = checked_places(self, window, kernel.name, rounds_up, out);
  if (out.count == 0) return;
  constexpr DType kDouble = DType::kDouble;
  const Operand sums = builder.temporary(kDouble, out.shape);
  builder.reduce({Reduction::Function::kSum, kDouble}, sums,
                 windows_of(builder, self, window, places, Scalar::zero(kDouble)));
  if (divisor.value != 0) {
    return builder.map(MapFunction::kDivideByScalar, kDouble, out, {sums},
                       {Scalar::of(divisor.value)});
  }
  const auto sizes = [&](size_t axis) {
    return window_sizes(builder, window, axis, self.from_end(1 - axis), places[axis],
                        counts_padding);
  };
  const Operand areas = builder.temporary(kDouble, places);
  builder.map(MapFunction::kMultiply, kDouble, areas, {sizes(0).with_axis(1), sizes(1)});
  builder.map(MapFunction::kDivide, kDouble, out, {sums, areas});
}

void lower_max_pool(Builder& builder, const Operand& self, Integers kernel, Integers strides,
                    Integers pads, Integers dilations, Integer ceil_mode, const Operand& out) {
  const auto& sides = pads.value;
  if (sides.size() == 4 && (sides[0] != sides[1] || sides[2] != sides[3])) {
    refuse("{} is {}; Foothill pads both sides of an axis alike, so each pair must be equal",
           pads.name, text_of(pads));
  }
  Dims padding = dims_of({0});
  if (sides.size() == 4) padding = dims_of({sides[0], sides[2]});
  if (sides.empty() || sides.size() == 4) pads.value = padding;
  const Window window = pooling_window(
      kernel, strides, pads, dilations.value.empty() ? dims_of({1, 1}) : per_axis(dilations, 2, 1));
  check_same_dtype(out, self);
  const Dims places = checked_places(self, window, kernel.name, ceil_mode.value != 0, out);
  if (out.count == 0) return;
  const Scalar lowest = Scalar::of(-std::numeric_limits<double>::infinity());
  builder.reduce({Reduction::Function::kMaximum, accumulator_dtype(self.dtype)}, out,
                 windows_of(builder, self, window, places, lowest));
}

void lower_im2col(Builder& builder, const Operand& self, Integers kernel, Integers dilation,
                  Integers padding, Integers stride, const Operand& out) {
  check_rank(self, 3, 4);
  const Window window = {per_axis(kernel, 2, 1), per_axis(stride, 2, 1), per_axis(padding, 2, 0),
                         per_axis(dilation, 2, 1)};
  const Dims places = window.places(self, kernel.name, false);
  Dims shape = planes_of(self);
  shape.back() = saturated_product(shape.back(), count_of(window.kernel));
  shape.push_back(count_of(places));
  check_same_dtype(out, self);
  check_shape(out, shape, "with a column for each window");
  if (out.count == 0) return;
  const size_t first = self.rank() - 2;
  const Operand columns = windows_of(builder, self, window, places, Scalar::zero(self.dtype))
                              .moved_last(first)
                              .moved_last(first);
  builder.copy(builder.written_as(out, columns.shape), columns);
}

void lower_upsample_nearest(Builder& builder, const Operand& self, Integers size,
                            const Operand& out) {
  check_rank(self, 4, 4);
  check_size(size, 2, "the height and the width");
  check_each_between(size, 1);
  if (self.shape[2] == 0 || self.shape[3] == 0) {
    refuse("{} has shape {}; its height and width must be 1 or more", self.name,
           to_string(self.shape));
  }
  check_same_dtype(out, self);
  check_shape(out, joined(planes_of(self), size.value), "that of self with outputSize");
  if (out.count == 0) return;
  const Operand widened =
      builder.temporary(self.dtype, joined(part_of(self.shape, 0, 3), size.value.last(1)));
  gather(builder, self, 3, nearest_sources(builder, self.shape[3], out.shape[3]), widened);
  gather(builder, widened, 2, nearest_sources(builder, self.shape[2], out.shape[2]), out);
}

}  // namespace foothill::structured
