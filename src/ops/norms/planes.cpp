#include "ops/norms/planes.h"

#include <algorithm>

namespace foothill::ops {
namespace {

// Otherwise a fused formula is faster, since it can run along the channels.
bool has_dense_planes(const Value& x, size_t rank) {
  constexpr int64_t kShortestPlane = 16;
  TensorView merged = x;
  merged.merge_axes_from(rank);
  return x.count > 0 && merged.rank() == rank + 1 && merged.strides.back() == 1 &&
         merged.shape.back() >= kShortestPlane;
}

// One row for each plane of x, with an element for each value. One that is absent gives 1.
Value rows_of_numbers(const Value& x, size_t rank, std::initializer_list<Value> values) {
  Dims shape = part_of(values.begin()->shape, 0, rank);
  for (const Value& value : values) {
    for (size_t axis = 0; axis < rank && value; ++axis)
      shape[axis] = std::max(shape[axis], value.shape[axis]);
  }
  const Dims row = dims_of({std::ssize(values)});
  const Value numbers = x.formula->new_buffer(x.formula->working(), joined(shape, row));
  for (int64_t i = 0; const Value& value : values) {
    const Value column = numbers.sliced(rank, i++, 1);
    value ? fill(column, reshape(value, part_of(value.shape, 0, rank + 1))) : fill(column, 1);
  }
  return numbers.broadcast_to(joined(part_of(x.shape, 0, rank), row));
}

Value times_if_any(const Value& x, const Value& factor) { return factor ? x * factor : x; }

}  // namespace

Value affine_by_plane(const Value& x, size_t rank, const PlaneAffine& terms) {
  const auto& [center, scale, shift, other, factor, outer_scale] = terms;
  if (!has_dense_planes(x, rank)) {
    const Value rest = other ? times_if_any(other, factor) + shift : shift;
    return times_if_any(add_product(rest, x - center, scale, 1), outer_scale);
  }
  Formula& f = *x.formula;
  const Value numbers = rows_of_numbers(x, rank, {center, scale, shift, factor, outer_scale});
  Value result = f.new_result(f.working(), x.shape);
  f.add(RowFunction{RowFunction::Kind::kAffine, f.working()}, rank, {x, numbers, other}, {result});
  return result;
}

PlaneMoments moments_by_plane(const Value& dy, const Value& x, const Value& center,
                              const Value& scale, size_t rank, const Dims& axes) {
  if (!has_dense_planes(x, rank))
    return {sum(dy, axes), sum(times_if_any(x - center, scale) * dy, axes)};
  Formula& f = *x.formula;
  const Value numbers = rows_of_numbers(x, rank, {center, scale});
  const Value totals = f.new_result(f.working(), part_of(x.shape, 0, rank));
  const Value moments = f.new_result(f.working(), totals.shape);
  f.add(RowFunction{RowFunction::Kind::kMoments, f.working()}, rank, {dy, x, numbers},
        {totals, moments});
  return {sum(totals.padded_to_rank(x.rank()), axes), sum(moments.padded_to_rank(x.rank()), axes)};
}

}  // namespace foothill::ops
