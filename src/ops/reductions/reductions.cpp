// Sums and means over axes, and running sums.
#include "ops/operator.h"
#include "ops/shapes/diagonal.h"

namespace foothill::ops {
namespace {

// As in PyTorch, the terms are first converted to `dtype`, where that does more than round them.
Value terms_in(const Value& self, Integer dtype, const Value& out) {
  check_dtype_named(out, dtype);
  return can_cast(self.dtype, out.dtype) ? self : cast(self, out.dtype);
}

void store_total(const Value& out, const Value& terms, const Dims& axes, bool keeps_axes) {
  const Reduction total = {Reduction::Function::kSum, accumulator_dtype(out.dtype)};
  store_reduced(out, reduce(total, terms, axes), axes, keeps_axes);
}

void store_average(const Value& out, const Value& terms, const Dims& axes, bool keeps_axes) {
  const Reduction average = {Reduction::Function::kSum, accumulator_dtype(out.dtype),
                             static_cast<double>(terms_along(terms, axes))};
  store_reduced(out, reduce(average, terms, axes), axes, keeps_axes);
}

}  // namespace

FOOTHILL_OPERATOR(ReduceSum, "reduce_sum",
                  "the sum of self over the axes in dims, or over all if it is empty, in dtype",
                  summed(kOrdinary), IN(self), ARRAY(dims), NUMBER(bool, keepDims),
                  NUMBER(aclDataType, dtype), OUT(out)) {
  const Value terms = terms_in(a.self, a.dtype, a.out);
  store_total(a.out, terms, reduced_axes(a.self, a.dims), a.keepDims);
}

FOOTHILL_OPERATOR(
    ReduceNansum, "?reduce_nansum",
    "the sum of self, less any NaN, over the axes in dim, or over all if it is empty, in dtype",
    summed(kOrdinary), IN(self), ARRAY(dim), NUMBER(bool, keepDim), NUMBER(aclDataType, dtype),
    OUT(out)) {
  const Value numbers = kInexact.contains(a.self.dtype)
                            ? where(equal(a.self, a.self), a.self, Scalar::zero(a.self.dtype))
                            : a.self;
  const Value terms = terms_in(numbers, a.dtype, a.out);
  store_total(a.out, terms, reduced_axes(a.self, a.dim), a.keepDim);
}

FOOTHILL_OPERATOR(Trace, "?trace", "the sum of the diagonal of the matrix self", summed(kOrdinary),
                  IN(self), OUT(out)) {
  check_rank(a.self, 2, 2);
  check_castable(std::array{a.self}, a.out);
  store_total(a.out, leading_diagonal(a.self), dims_of({0}), false);
}

FOOTHILL_OPERATOR(Mean, "mean",
                  "the mean of self over the axes in dim, or over all if it is empty, in dtype",
                  summed(kOrdinary).with_outputs(kInexact), IN(self), ARRAY(dim),
                  NUMBER(bool, keepDim), NUMBER(aclDataType, dtype), OUT(out)) {
  const Value terms = terms_in(a.self, a.dtype, a.out);
  store_average(a.out, terms, reduced_axes(a.self, a.dim), a.keepDim);
}

FOOTHILL_OPERATOR(MeanV2, "mean",
                  "the mean of self over the axes in dim; if that is empty, over all, or with "
                  "noopWithEmptyAxes over none",
                  summed(kOrdinary).with_outputs(kInexact), IN(self), OPTIONAL(ARRAY(dim)),
                  NUMBER(bool, keepDim), NUMBER(bool, noopWithEmptyAxes), OUT(out)) {
  check_castable(std::array{a.self}, a.out);
  if (a.noopWithEmptyAxes && a.dim.value.empty()) return store(a.out, a.self, "the shape of self");
  store_average(a.out, a.self, reduced_axes(a.self, a.dim), a.keepDim);
}

FOOTHILL_OPERATOR(LogSumExp, "?logsumexp",
                  "log(sum(exp(self))) over the axes in dim, or over all if it is empty",
                  summed(kOrdinary).with_outputs(kInexact), IN(self), ARRAY(dim),
                  NUMBER(bool, keepDim), OUT(out)) {
  check_castable(std::array{a.self}, a.out);
  const Dims axes = reduced_axes(a.self, a.dim);
  // Subtracting the largest real part keeps the powers in range. An infinite one would give NaN.
  const Value largest =
      amax(kFloats.contains(a.self.dtype) ? a.self : cast(a.self, f.working()), axes);
  const Value shift = where(map(kIsFinite, {largest}), largest, 0);
  store_reduced(a.out, log(sum(exp(a.self - shift), axes)) + shift, axes, a.keepDim);
}

FOOTHILL_OPERATOR(
    All, "?all",
    "whether no element of self is 0 along the axes in dim, or along all if it is empty",
    exact(kOrdinary).with_outputs(kReals), IN(self), ARRAY(dim), NUMBER(bool, keepdim), OUT(out)) {
  const Dims axes = reduced_axes(a.self, a.dim);
  store_reduced(a.out, equal(sum(map(kLogicalNot, {a.self}), axes), 0), axes, a.keepdim);
}

FOOTHILL_OPERATOR(
    Any, "?any",
    "whether an element of self is not 0 along the axes in dim, or along all if it is empty",
    exact(kOrdinary).with_outputs(kReals), IN(self), ARRAY(dim), NUMBER(bool, keepdim), OUT(out)) {
  const Dims axes = reduced_axes(a.self, a.dim);
  store_reduced(a.out, sum(cast(a.self, DType::kBool), axes) > 0, axes, a.keepdim);
}

FOOTHILL_OPERATOR(Equal, "?equal", "whether self and other have one shape and equal elements",
                  exact(kNumeric).with_outputs(kBools), IN(self), IN(other), OUT(out)) {
  const DType common = common_dtype(argument_for(a.self), a.self.dtype, argument_for(a.other));
  check_count(a.out, {});
  if (a.self.shape != a.other.shape) return fill(a.out, 0);
  const Value agrees = f.map(kEqual, common, std::array<Term, 2>{a.self, a.other});
  store_flat(a.out, equal(sum(agrees, all_axes(agrees)), agrees.count));
}

FOOTHILL_OPERATOR(Cumsum, "cumsum", "the running sum of self along dim, in dtype",
                  summed(kOrdinary), IN(self), NUMBER(int64_t, dim), NUMBER(aclDataType, dtype),
                  OUT(out)) {
  const size_t axis = checked_axis(a.self, a.dim);
  check_same_shape(a.out, a.self);
  const DType compute = accumulator_dtype(a.out.dtype);
  store(a.out, along(axis, Scan{compute}, compute, terms_in(a.self, a.dtype, a.out)));
}

}  // namespace foothill::ops
