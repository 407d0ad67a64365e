// Operators that rearrange elements.
#include <algorithm>

#include "ops/operator.h"

namespace foothill::ops {
namespace {

// Two such pads and an extent add up without overflow, or saturate.
constexpr int64_t kMaxPad = int64_t{1} << 61;

// Copies `from` so that it starts at `corner`, less what lies outside, and fills the rest.
void place(Value to, Value from, const Dims& corner, const Scalar& background) {
  for (size_t axis = 0; axis < to.rank(); ++axis) {
    const int64_t extent = to.shape[axis];
    const int64_t begin = std::clamp<int64_t>(corner[axis], 0, extent);
    const int64_t skipped = std::clamp<int64_t>(-corner[axis], 0, from.shape[axis]);
    const int64_t length = std::min(extent - begin, from.shape[axis] - skipped);
    fill(to.sliced(axis, 0, begin), background);
    fill(to.sliced(axis, begin + length, extent - begin - length), background);
    to = to.sliced(axis, begin, length);
    from = from.sliced(axis, skipped, length);
  }
  fill(to, from);
}

// Copies the two parts of each shifted axis from `axis` on to each other's places.
// NOLINTNEXTLINE(misc-no-recursion): one level for each axis
void copy_rolled(const Value& to, const Value& from, const Dims& shifts, size_t axis = 0) {
  if (axis == shifts.size()) return fill(to, from);
  const int64_t shift = shifts[axis];
  const int64_t rest = to.shape[axis] - shift;
  copy_rolled(to.sliced(axis, shift, rest), from.sliced(axis, 0, rest), shifts, axis + 1);
  if (shift == 0) return;
  copy_rolled(to.sliced(axis, 0, shift), from.sliced(axis, rest, shift), shifts, axis + 1);
}

// The sum of two shifts, from 0 to below the extent. The first is so already.
int64_t add_shifts(int64_t first, int64_t second, int64_t extent) {
  second %= extent;
  const int64_t sum = second > 0 ? first - (extent - second) : first + second;
  return sum < 0 ? sum + extent : sum;
}

void keep_triangle(const Value& self, int64_t diagonal, bool lower, const Value& out) {
  check_rank(self, 2);
  check_same_dtype(out, self);
  check_same_shape(out, self);
  const int64_t height = self.from_end(1);
  const int64_t width = self.from_end(0);
  // A vector compares more places if they are narrow. torch_npu makes such a mask for each
  // attention.
  Formula& f = *self.formula;
  const DType place = std::max(height, width) < INT16_MAX / 2 ? DType::kInt16 : DType::kInt64;
  const Value edge =
      cast(f.arange(height, std::clamp(diagonal, -height, width)), place).with_axis(1);
  const Value column = cast(f.arange(width), place);
  const Value is_kept =
      f.map(kLessEqual, place, std::array<Term, 2>{lower ? column : edge, lower ? edge : column});
  store(out, self.dtype == DType::kBool ? map(kLogicalAnd, {is_kept, self})
                                        : where(is_kept, self, Scalar::zero(self.dtype)));
}

}  // namespace

FOOTHILL_OPERATOR(ConstantPadNd, "constant_pad_nd",
                  "self, padded with value; pad has a pair for each axis from the last, and a "
                  "negative entry crops",
                  exact(kNumeric), IN(self), ARRAY(pad), PARAMETER(value), OUT(out)) {
  if (a.pad.value.size() % 2 != 0 || a.pad.value.size() > 2 * a.self.rank()) {
    refuse("{} is {}; it must have a pair for each of up to {} axes, the rank of {}", a.pad.name,
           text_of(a.pad), a.self.rank(), a.self.name);
  }
  check_each_between(a.pad, -kMaxPad, kMaxPad);
  Dims shape = a.self.shape;
  Dims corner = a.self.shape;
  std::ranges::fill(corner, 0);
  for (size_t pair = 0; pair < a.pad.value.size() / 2; ++pair) {
    const size_t axis = a.self.rank() - 1 - pair;
    const int64_t before = corner[axis] = a.pad.value[2 * pair];
    const int64_t after = a.pad.value[2 * pair + 1];
    const int64_t cropped = -std::min<int64_t>(before, 0) - std::min<int64_t>(after, 0);
    if (cropped > shape[axis]) {
      refuse("{} is {}, which crops {} from axis {} of {} {}; it may crop {} at most", a.pad.name,
             text_of(a.pad), cropped, axis, a.self.name, to_string(a.self.shape), shape[axis]);
    }
    shape[axis] = saturated_sum(shape[axis] - cropped, before + after + cropped);
  }
  check_same_dtype(a.out, a.self);
  check_shape(a.out, shape, "that of self after pad");
  place(a.out.reshaped(shape).value(), a.self, corner, a.value.value);
}

FOOTHILL_OPERATOR(Permute, "permute", "self, with its axes in the order of dims", exact(kNumeric),
                  IN(self), ARRAY(dims), OUT(out)) {
  check_size(a.dims, a.self.rank(), "one for each axis of self");
  const Value view = a.self.permuted(checked_axes(a.self, a.dims));
  check_same_dtype(a.out, a.self);
  store(a.out, view, "that of self in the order of dims");
}

FOOTHILL_OPERATOR(Repeat, "repeat", "self, tiled along each axis as often as repeats says",
                  exact(kNumeric), IN(self), ARRAY(repeats), OUT(out)) {
  const size_t rank = a.repeats.value.size();
  if (rank < a.self.rank() || rank > kMaxOperatorRank) {
    refuse("{} is {}; it must have from {} entries, the rank of {}, to {}", a.repeats.name,
           text_of(a.repeats), a.self.rank(), a.self.name, kMaxOperatorRank);
  }
  check_each_between(a.repeats, 0);
  Value tile = a.self;
  while (tile.rank() < rank) tile = tile.with_axis(0);
  Dims shape = tile.shape;
  for (size_t axis = 0; axis < rank; ++axis) {
    shape[axis] = saturated_product(shape[axis], a.repeats.value[axis]);
  }
  check_same_dtype(a.out, a.self);
  check_shape(a.out, shape, "that of self times repeats");
  Value tiles = a.out;
  for (size_t axis = rank; axis-- > 0;) {
    tiles = tiles.split(axis, a.repeats.value[axis], tile.shape[axis]);
    tile = tile.with_axis(axis);
  }
  fill(tiles, tile);
}

FOOTHILL_OPERATOR(RepeatInterleaveIntWithDim, "repeat_interleave",
                  "self, with each slice along dim repeated", exact(kNumeric), IN(self),
                  NUMBER(int64_t, repeats), NUMBER(int64_t, dim), NUMBER(int64_t, outputSize),
                  OUT(out)) {
  const size_t axis = checked_axis(a.self, a.dim);
  const Value slices = a.self.as_vector_at_least();
  Dims shape = slices.shape;
  shape[axis] = saturated_product(shape[axis], checked_between(a.repeats, 0));
  if (a.outputSize.value != shape[axis]) {
    refuse("{} is {}; it must be {}, since {} is {} and that axis has {}", a.outputSize.name,
           a.outputSize.value, shape[axis], a.repeats.name, a.repeats.value, slices.shape[axis]);
  }
  check_same_dtype(a.out, a.self);
  check_shape(a.out, shape, "with outputSize along dim");
  fill(a.out.split(axis, slices.shape[axis], a.repeats.value), slices.with_axis(axis + 1));
}

FOOTHILL_OPERATOR(Roll, "roll",
                  "x, rotated by shifts along dims, or as one vector if dims is empty",
                  exact(kNumeric), IN(x), ARRAY(shifts), ARRAY(dims), OUT(out)) {
  check_size(a.shifts, std::max<size_t>(a.dims.value.size(), 1),
             "one for each of dims, or for all of x");
  check_same_dtype(a.out, a.x);
  check_same_shape(a.out, a.x);
  const Dims shape = a.dims.value.empty() || a.x.rank() == 0 ? dims_of({a.x.count}) : a.x.shape;
  Dims by_axis = shape;
  std::ranges::fill(by_axis, 0);
  for (size_t i = 0; i < a.shifts.value.size(); ++i) {
    const size_t axis =
        a.dims.value.empty() ? 0 : checked_axis(a.x, {a.dims.name, a.dims.value[i]});
    if (a.x.count > 0) by_axis[axis] = add_shifts(by_axis[axis], a.shifts.value[i], shape[axis]);
  }
  copy_rolled(f.written_as(a.out, shape), reshape(a.x, shape), by_axis);
}

FOOTHILL_OPERATOR(ChannelShuffle, "?channel_shuffle",
                  "self, with the channels of its groups interleaved",
                  exact(kNumeric).channels_first(), IN(self), NUMBER(int64_t, groups), OUT(out)) {
  check_rank(a.self, 3);
  const int64_t groups = checked_between(a.groups, 1);
  if (a.self.shape[1] % groups != 0) {
    refuse("{} is {}; it must divide the {} channels of {} {}", a.groups.name, groups,
           a.self.shape[1], a.self.name, to_string(a.self.shape));
  }
  check_same_dtype(a.out, a.self);
  check_same_shape(a.out, a.self);
  if (a.self.count == 0) return;
  const int64_t members = a.self.shape[1] / groups;
  fill(a.out.split(1, members, groups), a.self.split(1, groups, members).moved(1, 2));
}

FOOTHILL_OPERATOR(Tril, "tril", "self, with zeros above the given diagonal", exact(kOrdinary),
                  IN(self), NUMBER(int64_t, diagonal), OUT(out)) {
  keep_triangle(a.self, a.diagonal.value, true, a.out);
}

FOOTHILL_OPERATOR(Triu, "triu", "self, with zeros below the given diagonal", exact(kOrdinary),
                  IN(self), NUMBER(int64_t, diagonal), OUT(out)) {
  keep_triangle(a.self, a.diagonal.value, false, a.out);
}

FOOTHILL_OPERATOR(InplaceTril, "tril", "self, with zeros above the given diagonal",
                  exact(kOrdinary), IN_OUT(selfRef), NUMBER(int64_t, diagonal)) {
  keep_triangle(a.selfRef, a.diagonal.value, true, a.selfRef);
}

FOOTHILL_OPERATOR(InplaceTriu, "triu", "self, with zeros below the given diagonal",
                  exact(kOrdinary), IN_OUT(selfRef), NUMBER(int64_t, diagonal)) {
  keep_triangle(a.selfRef, a.diagonal.value, false, a.selfRef);
}

}  // namespace foothill::ops
