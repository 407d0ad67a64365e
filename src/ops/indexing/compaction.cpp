// Operators whose result has an extent that comes from the data.
#include "ops/operator.h"

namespace foothill::ops {
namespace {

Value flattened(const Value& x) { return reshape(x, dims_of({x.count})); }

void store_coordinates(const Value& out, const Value& x, bool is_by_axis) {
  Formula& f = *x.formula;
  // For a tensor of rank 0 that it knows to be zero, PyTorch passes an out of [0, 0].
  const bool is_known_zero = x.rank() == 0 && out.shape == dims_of({0, 0});
  Dims shape = dims_of({is_known_zero ? 0 : x.count, std::ssize(x.shape)});
  if (is_by_axis) std::swap(shape[0], shape[1]);
  check_shape(out, shape, "with room for every element of self");
  if (x.count == 0) return;
  const Value coordinates = f.new_result(
      DType::kInt64, shape, {.any_dtype = false, .any_strides = !is_by_axis, .is_optional = true});
  const Value count = f.new_result(DType::kInt64, {});
  f.add(Nonzero{is_by_axis}, 0, {dense(x, DType::kBool)}, {coordinates, count});
  store(out, coordinates);
  f.report_extent(out, is_by_axis ? 1 : 0, count);
}

}  // namespace

FOOTHILL_OPERATOR(Nonzero, "?nonzero",
                  "the coordinates of each element of self that is not 0, a row for each; once the "
                  "launch has run, the descriptor of out has that many rows",
                  exact(kNumeric).with_outputs({DType::kInt64}), IN(self), OUT(out)) {
  store_coordinates(a.out, a.self, false);
}

FOOTHILL_OPERATOR(NonzeroV2, "?nonzero_v2", "the transpose of Nonzero, packed at the start of out",
                  exact(kNumeric).with_outputs({DType::kInt64}), IN(self), OUT(out)) {
  if (a.out.count > 0 && !a.out.contiguous) {
    refuse(
        "{} has strides {}; it must be contiguous, since the length of its rows comes from the "
        "data",
        a.out.name, to_string(a.out.strides));
  }
  store_coordinates(a.out, a.self, true);
}

FOOTHILL_OPERATOR(MaskedSelect, "?masked_select",
                  "the elements of self where mask is true; once the launch has run, the "
                  "descriptor of out has that many",
                  exact(kNumeric), IN(self), MASK(mask), OUT(out)) {
  const Dims shape = checked_broadcast(a.self.shape, a.mask);
  check_same_dtype(a.out, a.self);
  check_shape(a.out, dims_of({count_of(shape)}), "with room for every element");
  if (a.out.count == 0) return;
  const Value is_chosen = flattened(cast(a.mask, DType::kBool).broadcast_to(shape));
  // An element goes where the next chosen one will, which then replaces it.
  const Value earlier =
      along(0, Scan{DType::kInt64}, DType::kInt64, is_chosen) - cast(is_chosen, DType::kInt64);
  f.report_extent(a.out, 0, sum(is_chosen, all_axes(is_chosen)));
  index_copy(a.out, 0, reshape(earlier, shape), a.self);
}

}  // namespace foothill::ops
