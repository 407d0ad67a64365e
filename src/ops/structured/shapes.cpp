// Operators that rearrange elements, and Arange.
#include <algorithm>
#include <cmath>

#include "ops/structured/lowerings.h"

namespace foothill::structured {
namespace {

// Two such pads and an extent add up without overflow, or saturate.
constexpr int64_t kMaxPad = int64_t{1} << 61;

Scalar whole(int64_t number) { return Scalar::of(number); }

// Copies the two parts of each shifted axis from `axis` on to each other's places.
// NOLINTNEXTLINE(misc-no-recursion): one level for each axis
void copy_rolled(Builder& builder, const Operand& to, const Operand& from, const Dims& shifts,
                 size_t axis = 0) {
  if (axis == shifts.size()) return builder.copy(to, from);
  const int64_t shift = shifts[axis];
  const int64_t rest = to.shape[axis] - shift;
  copy_rolled(builder, to.sliced(axis, shift, rest), from.sliced(axis, 0, rest), shifts, axis + 1);
  if (shift == 0) return;
  copy_rolled(builder, to.sliced(axis, 0, shift), from.sliced(axis, rest, shift), shifts, axis + 1);
}

// The sum of two shifts, from 0 to below the extent. The first is so already.
int64_t add_shifts(int64_t first, int64_t second, int64_t extent) {
  second %= extent;
  const int64_t sum = second > 0 ? first - (extent - second) : first + second;
  return sum < 0 ? sum + extent : sum;
}

void keep_triangle(Builder& builder, const Operand& self, int64_t diagonal, bool lower,
                   const Operand& out) {
  check_rank(self, 2);
  check_same_dtype(out, self);
  check_same_shape(out, self);
  if (out.count == 0) return;
  const int64_t height = self.from_end(1);
  const int64_t width = self.from_end(0);
  const Operand edge =
      builder.ramp(height, whole(std::clamp(diagonal, -height, width)), whole(1)).with_axis(1);
  const Operand column = builder.ramp(width, whole(0), whole(1));
  const Operand kept = builder.temporary(DType::kBool, dims_of({height, width}));
  builder.map(MapFunction::kLessEqual, DType::kInt64, kept,
              {lower ? column : edge, lower ? edge : column});
  builder.map(MapFunction::kWhere, out.dtype, out, {kept, self, Scalar::zero(out.dtype)});
}

void check_bound(const Value& bound, bool whole_only) {
  const bool fits = kind_of(bound.value.dtype) != Kind::kComplex &&
                    std::isfinite(bound.value.real()) &&
                    (!whole_only || bound.value.equal_in(DType::kInt64));
  if (fits) return;
  refuse("{} is {}; it must be {}", bound.name, to_string(bound.value),
         whole_only ? "a whole number that INT64 holds, since out is an integer"
                    : "a finite real number");
}

template <class Real>
int64_t steps_between(const Scalar& start, const Scalar& end, const Scalar& step) {
  const auto real = [](const Scalar& value) { return static_cast<Real>(value.real()); };
  return convert<int64_t>(std::ceil((real(end) - real(start)) / real(step)));
}

}  // namespace

void lower_arange(Builder& builder, const Value& start, const Value& end, const Value& step,
                  const Operand& out) {
  const bool whole_only = kind_of(out.dtype) == Kind::kInteger;
  for (const Value* bound : {&start, &end, &step}) check_bound(*bound, whole_only);
  if (step.value.real() == 0 || (end.value.real() - start.value.real()) * step.value.real() < 0) {
    refuse("{} is {}; it must lead from start, {}, towards end, {}", step.name,
           to_string(step.value), to_string(start.value), to_string(end.value));
  }
  const int64_t count = whole_only ? steps_between<long double>(start.value, end.value, step.value)
                                   : steps_between<double>(start.value, end.value, step.value);
  // A caller whose bounds are floats may have counted in float.
  const bool counted_in_float =
      !whole_only && step.value.dtype == DType::kFloat &&
      out.count == steps_between<float>(start.value, end.value, step.value);
  if (out.rank() == 0 || out.from_end(0) != out.count ||
      (out.count != count && !counted_in_float)) {
    refuse("{} has shape {}; it must be [{}], the steps from start to end, after any axes of 1",
           out.name, to_string(out.shape), count);
  }
  const DType compute = accumulator_dtype(out.dtype);
  builder.add(Ramp{start.value.cast(compute), step.value.cast(compute)}, 0, {},
              {out.reshaped(dims_of({out.count})).value()});
}

void lower_cat(Builder& builder, const List& tensors, Integer dim, const Operand& out) {
  check_castable(tensors.value, out);
  // As in PyTorch, a tensor of shape [0] goes with any others.
  const auto counts = [](const Operand& x) { return x.rank() != 1 || x.count > 0; };
  const auto found = std::ranges::find_if(tensors.value, counts);
  const Operand& first = found != tensors.value.end() ? *found : tensors.value[0];
  check_rank(first, 1);
  const size_t axis = checked_axis(first, dim);
  Dims shape = first.shape;
  int64_t total = 0;
  for (size_t i = 0; i < tensors.value.size(); ++i) {
    const Operand& part = tensors.value[i];
    if (!counts(part)) continue;
    if (part.rank() == first.rank()) shape[axis] = part.shape[axis];
    if (part.shape != shape) {
      refuse("{}[{}] has shape {}; apart from axis {}, it must be {}, as the first is",
             tensors.name, i, to_string(part.shape), axis, to_string(first.shape));
    }
    total = saturated_sum(total, shape[axis]);
  }
  shape[axis] = total;
  check_shape(out, shape, "that of the joined tensors");
  int64_t start = 0;
  for (const Operand& part : tensors.value) {
    if (part.count == 0) continue;
    builder.copy(out.sliced(axis, start, part.shape[axis]), part);
    start += part.shape[axis];
  }
}

void lower_constant_pad(Builder& builder, const Operand& self, Integers pad, const Value& value,
                        const Operand& out) {
  if (pad.value.size() % 2 != 0 || pad.value.size() > 2 * self.rank()) {
    refuse("{} is {}; it must have a pair for each of up to {} axes, the rank of {}", pad.name,
           text_of(pad), self.rank(), self.name);
  }
  check_each_between(pad, -kMaxPad, kMaxPad);
  Dims shape = self.shape;
  Dims corner = self.shape;
  std::ranges::fill(corner, 0);
  for (size_t pair = 0; pair < pad.value.size() / 2; ++pair) {
    const size_t axis = self.rank() - 1 - pair;
    const int64_t before = corner[axis] = pad.value[2 * pair];
    const int64_t after = pad.value[2 * pair + 1];
    const int64_t cropped = -std::min<int64_t>(before, 0) - std::min<int64_t>(after, 0);
    if (cropped > shape[axis]) {
      refuse("{} is {}, which crops {} from axis {} of {} {}; it may crop {} at most", pad.name,
             text_of(pad), cropped, axis, self.name, to_string(self.shape), shape[axis]);
    }
    shape[axis] = saturated_sum(shape[axis] - cropped, before + after + cropped);
  }
  check_same_dtype(out, self);
  check_shape(out, shape, "that of self after pad");
  builder.place(out.reshaped(shape).value(), self, corner, value.value);
}

void lower_permute(Builder& builder, const Operand& self, Integers dims, const Operand& out) {
  check_size(dims, self.rank(), "one for each axis of self");
  const Operand view = self.permuted(checked_axes(self, dims));
  check_same_dtype(out, self);
  check_shape(out, view.shape, "that of self in the order of dims");
  builder.copy(out, view);
}

void lower_reflection_pad(Builder& builder, const Operand& self, Integers padding,
                          const Operand& out) {
  check_rank(self, 2, 3);
  check_size(padding, 2, "for the left and the right");
  const size_t axis = self.rank() - 1;
  const int64_t length = self.shape[axis];
  check_each_between(padding, 0, std::max<int64_t>(length - 1, 0));
  const int64_t left = padding.value[0];
  const int64_t right = padding.value[1];
  Dims shape = self.shape;
  shape[axis] = saturated_sum(saturated_sum(length, left), right);
  check_same_dtype(out, self);
  check_shape(out, shape, "that of self after padding");
  if (out.count == 0) return;
  gather(builder, self, axis, builder.ramp(left, whole(left), whole(-1)),
         out.sliced(axis, 0, left));
  builder.copy(out.sliced(axis, left, length), self);
  gather(builder, self, axis, builder.ramp(right, whole(length - 2), whole(-1)),
         out.sliced(axis, left + length, right));
}

void lower_repeat(Builder& builder, const Operand& self, Integers repeats, const Operand& out) {
  const size_t rank = repeats.value.size();
  if (rank < self.rank() || rank > kMaxOperatorRank) {
    refuse("{} is {}; it must have from {} entries, the rank of {}, to {}", repeats.name,
           text_of(repeats), self.rank(), self.name, kMaxOperatorRank);
  }
  check_each_between(repeats, 0);
  Operand tile = self;
  while (tile.rank() < rank) tile = tile.with_axis(0);
  Dims shape = tile.shape;
  for (size_t axis = 0; axis < rank; ++axis) {
    shape[axis] = saturated_product(shape[axis], repeats.value[axis]);
  }
  check_same_dtype(out, self);
  check_shape(out, shape, "that of self times repeats");
  Operand tiles = out;
  for (size_t axis = rank; axis-- > 0;) {
    tiles = tiles.split(axis, repeats.value[axis], tile.shape[axis]);
    tile = tile.with_axis(axis);
  }
  builder.copy(tiles, tile);
}

void lower_repeat_interleave(Builder& builder, const Operand& self, Integer repeats, Integer dim,
                             Integer output_size, const Operand& out) {
  const size_t axis = checked_axis(self, dim);
  const Operand slices = self.as_vector_at_least();
  Dims shape = slices.shape;
  shape[axis] = saturated_product(shape[axis], checked_between(repeats, 0));
  if (output_size.value != shape[axis]) {
    refuse("{} is {}; it must be {}, since {} is {} and that axis has {}", output_size.name,
           output_size.value, shape[axis], repeats.name, repeats.value, slices.shape[axis]);
  }
  check_same_dtype(out, self);
  check_shape(out, shape, "with outputSize along dim");
  builder.copy(out.split(axis, slices.shape[axis], repeats.value), slices.with_axis(axis + 1));
}

void lower_roll(Builder& builder, const Operand& x, Integers shifts, Integers dims,
                const Operand& out) {
  check_size(shifts, std::max<size_t>(dims.value.size(), 1),
             "one for each of dims, or for all of x");
  check_same_dtype(out, x);
  check_same_shape(out, x);
  const Dims shape = dims.value.empty() || x.rank() == 0 ? dims_of({x.count}) : x.shape;
  Dims by_axis = shape;
  std::ranges::fill(by_axis, 0);
  for (size_t i = 0; i < shifts.value.size(); ++i) {
    const size_t axis = dims.value.empty() ? 0 : checked_axis(x, {dims.name, dims.value[i]});
    if (x.count > 0) by_axis[axis] = add_shifts(by_axis[axis], shifts.value[i], shape[axis]);
  }
  copy_rolled(builder, builder.written_as(out, shape), builder.read_as(x, shape), by_axis);
}

void lower_slice(Builder& builder, const Operand& self, Integer dim, Integer start, Integer end,
                 Integer step, const Operand& out) {
  check_rank(self, 1);
  const size_t axis = checked_axis(self, dim);
  const int64_t extent = self.shape[axis];
  const auto position = [&](Integer bound) {
    return std::clamp<int64_t>(bound.value < 0 ? bound.value + extent : bound.value, 0, extent);
  };
  const int64_t span = position(end) - position(start);
  checked_between(step, 1);
  const Operand view =
      self.sliced(axis, position(start), span > 0 ? (span - 1) / step.value + 1 : 0, step.value);
  check_same_dtype(out, self);
  check_shape(out, view.shape, "that of the slice from start to end by step");
  builder.copy(out, view);
}

void lower_tril(Builder& builder, const Operand& self, Integer diagonal, const Operand& out) {
  keep_triangle(builder, self, diagonal.value, true, out);
}

void lower_triu(Builder& builder, const Operand& self, Integer diagonal, const Operand& out) {
  keep_triangle(builder, self, diagonal.value, false, out);
}

void lower_tril_in_place(Builder& builder, const Operand& self, Integer diagonal) {
  lower_tril(builder, self, diagonal, self);
}

void lower_triu_in_place(Builder& builder, const Operand& self, Integer diagonal) {
  lower_triu(builder, self, diagonal, self);
}

}  // namespace foothill::structured
