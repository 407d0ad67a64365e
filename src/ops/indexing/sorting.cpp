// Sorting, and finding the element of a given rank.
#include <limits>

#include "ops/operator.h"

namespace foothill::ops {
namespace {

void check_holds_indices(const Value& output, const Value& x, size_t axis) {
  const int64_t extent = x.as_vector_at_least().shape[axis];
  if (output.dtype != DType::kInt32 || extent - 1 <= INT32_MAX) return;
  refuse("{} is INT32; since that axis of {} has {} elements, it must be INT64", output.name,
         x.name, extent);
}

// `values` may be absent.
void store_extreme(const Value& values, const Value& indices, const Value& x, Integer dim,
                   bool keeps_axis, bool is_largest) {
  const size_t axis = checked_axis(x, dim);
  const Dims axes = axes_between(axis, axis + 1);
  check_has_terms(x, axes);
  check_holds_indices(indices, x, axis);
  if (values) check_same_dtype(values, x);
  const Sorted first = first_in_order(x, axis, 1, is_largest, true);
  store_reduced(values, first.values, axes, keeps_axis);
  store_reduced(indices, first.indices, axes, keeps_axis);
}

void store_sorted(const Value& values, const Value& indices, const Value& x, Integer dim,
                  bool descending) {
  const size_t axis = checked_axis(x, dim);
  check_holds_indices(indices, x, axis);
  if (values) check_same_dtype(values, x);
  const Sorted all = first_in_order(x, axis, x.as_vector_at_least().shape[axis], descending);
  store(values, all.values, "the shape of self");
  store(indices, all.indices, "the shape of self");
}

Sorted at_rank(const Value& x, size_t axis, int64_t rank) {
  Sorted first = first_in_order(x, axis, rank + 1, false);
  if (x.rank() == 0) return first;
  return {first.values.sliced(axis, rank, 1), first.indices.sliced(axis, rank, 1)};
}

// The lower of the two middle elements. Unless it `skips_nan`, the first NaN wins.
Sorted lower_median(const Value& x, size_t axis, bool skips_nan) {
  const int64_t middle = (x.as_vector_at_least().shape[axis] - 1) / 2;
  if (x.rank() == 0 || !kFloats.contains(x.dtype)) return at_rank(x, axis, middle);
  if (skips_nan) {
    // NaN sorts last, so the numbers alone have their middle no later than the whole.
    const Sorted half = first_in_order(x, axis, middle + 1, false);
    const Value numbers = sum(equal(x, x), axes_between(axis, axis + 1));
    const Value rank = map(kTruncDivide, {numbers - 1, 2});
    return {gather(half.values, axis, rank), gather(half.indices, axis, rank)};
  }
  const Sorted median = at_rank(x, axis, middle);
  const Sorted largest = first_in_order(x, axis, 1, true);
  const Value has_no_nan = equal(largest.values, largest.values);
  return {where(has_no_nan, median.values, largest.values),
          where(has_no_nan, median.indices, largest.indices)};
}

size_t checked_ranked_axis(const Value& values, const Value& indices, const Value& x, Integer dim) {
  const size_t axis = checked_axis(x, dim);
  if (x.as_vector_at_least().shape[axis] == 0) {
    refuse("{} has shape {}; axis {} must have an element to choose", x.name, to_string(x.shape),
           axis);
  }
  check_same_dtype(values, x);
  check_holds_indices(indices, x, axis);
  return axis;
}

void store_ranked(const Value& values, const Value& indices, const Sorted& chosen, size_t axis,
                  bool keeps_axis) {
  store_reduced(values, chosen.values, axes_between(axis, axis + 1), keeps_axis);
  store_reduced(indices, chosen.indices, axes_between(axis, axis + 1), keeps_axis);
}

void store_median_of_all(const Value& out, const Value& x, bool skips_nan) {
  check_same_dtype(out, x);
  check_shape(out, {}, "that of one number");
  if (x.count > 0)
    return store_flat(out, lower_median(reshape(x, dims_of({x.count})), 0, skips_nan).values);
  if (!kFloats.contains(x.dtype)) {
    refuse("{} has shape {}; it must have an element, since {} has no NaN", x.name,
           to_string(x.shape), name_of(x.dtype));
  }
  fill(out, std::numeric_limits<double>::quiet_NaN());
}

}  // namespace

FOOTHILL_OPERATOR(ArgMax, "argmax",
                  "the first index of the largest element along dim; NaN is the largest",
                  exact(kReals).with_outputs(kIndices), IN(self), NUMBER(int64_t, dim),
                  NUMBER(bool, keepDim), OUT(out)) {
  store_extreme({}, a.out, a.self, a.dim, a.keepDim, true);
}

FOOTHILL_OPERATOR(ArgMin, "?argmin",
                  "the first index of the smallest element along dim, or of a NaN",
                  exact(kReals).with_outputs(kIndices), IN(self), NUMBER(int64_t, dim),
                  NUMBER(bool, keepdim), OUT(out)) {
  store_extreme({}, a.out, a.self, a.dim, a.keepdim, false);
}

FOOTHILL_OPERATOR(
    MaxDim, "?max_dim",
    "the largest element of self along dim, or a NaN; indices has the first place of it",
    exact(kReals), IN(self), NUMBER(int64_t, dim), NUMBER(bool, keepdim), OUT(out),
    INDEX_OUT(indices)) {
  store_extreme(a.out, a.indices, a.self, a.dim, a.keepdim, true);
}

FOOTHILL_OPERATOR(
    MinDim, "?min_dim",
    "the smallest element of self along dim, or a NaN; indices has the first place of it",
    exact(kReals), IN(self), NUMBER(int64_t, dim), NUMBER(bool, keepdim), OUT(out),
    INDEX_OUT(indices)) {
  store_extreme(a.out, a.indices, a.self, a.dim, a.keepdim, false);
}

FOOTHILL_OPERATOR(Argsort, "argsort",
                  "the indices that sort self along dim, stably; NaN is the largest",
                  exact(kReals).with_workspace().with_outputs(kIndices), IN(self),
                  NUMBER(int64_t, dim), NUMBER(bool, descending), OUT(out)) {
  store_sorted({}, a.out, a.self, a.dim, a.descending);
}

FOOTHILL_OPERATOR(Sort, "?sort",
                  "self, sorted along dim, always stably; NaN is the largest; indicesOut says "
                  "where each element was",
                  exact(kReals).with_workspace(), IN(self), NUMBER(bool, stable),
                  NUMBER(int64_t, dim), NUMBER(bool, descending), OUT(valuesOut),
                  INDEX_OUT(indicesOut)) {
  store_sorted(a.valuesOut, a.indicesOut, a.self, a.dim, a.descending);
}

FOOTHILL_OPERATOR(Topk, "topk",
                  "the k largest or smallest elements of self along dim, in order; indicesOut says "
                  "where they were",
                  exact(kReals).with_workspace(), IN(self), NUMBER(int64_t, k),
                  NUMBER(int64_t, dim), NUMBER(bool, largest), NUMBER(bool, sorted), OUT(valuesOut),
                  INDEX_OUT(indicesOut)) {
  const size_t axis = checked_axis(a.self, a.dim);
  checked_between(a.k, a.self.rank() == 0 ? 1 : 0, a.self.as_vector_at_least().shape[axis]);
  check_same_dtype(a.valuesOut, a.self);
  check_holds_indices(a.indicesOut, a.self, axis);
  const auto [values, indices] = first_in_order(a.self, axis, a.k.value, a.largest);
  store(a.valuesOut, values, "with k along dim");
  store(a.indicesOut, indices, "with k along dim");
}

FOOTHILL_OPERATOR(
    Kthvalue, "?kthvalue",
    "the kth smallest element of self along dim, from 1; indicesOut says where it was",
    exact(kReals), IN(self), NUMBER(int64_t, k), NUMBER(int64_t, dim), NUMBER(bool, keepdim),
    OUT(valuesOut), INDEX_OUT(indicesOut)) {
  const size_t axis = checked_ranked_axis(a.valuesOut, a.indicesOut, a.self, a.dim);
  const int64_t k = checked_between(a.k, 1, a.self.as_vector_at_least().shape[axis]);
  store_ranked(a.valuesOut, a.indicesOut, at_rank(a.self, axis, k - 1), axis, a.keepdim);
}

FOOTHILL_OPERATOR(Median, "?median", "the lower median of self; NaN if it has one", exact(kReals),
                  IN(self), OUT(valuesOut)) {
  store_median_of_all(a.valuesOut, a.self, false);
}

FOOTHILL_OPERATOR(NanMedian, "?median", "the lower median of self, less any NaN", exact(kReals),
                  IN(self), OUT(valuesOut)) {
  store_median_of_all(a.valuesOut, a.self, true);
}

FOOTHILL_OPERATOR(
    MedianDim, "?median",
    "the lower median of self along dim, or the first NaN; indicesOut says where it was",
    exact(kReals), IN(self), NUMBER(int64_t, dim), NUMBER(bool, keepDim), OUT(valuesOut),
    INDEX_OUT(indicesOut)) {
  const size_t axis = checked_ranked_axis(a.valuesOut, a.indicesOut, a.self, a.dim);
  store_ranked(a.valuesOut, a.indicesOut, lower_median(a.self, axis, false), axis, a.keepDim);
}

FOOTHILL_OPERATOR(NanMedianDim, "?median",
                  "the lower median of self along dim, less any NaN; indicesOut says where it was",
                  exact(kReals), IN(self), NUMBER(int64_t, dim), NUMBER(bool, keepDim),
                  OUT(valuesOut), INDEX_OUT(indicesOut)) {
  const size_t axis = checked_ranked_axis(a.valuesOut, a.indicesOut, a.self, a.dim);
  store_ranked(a.valuesOut, a.indicesOut, lower_median(a.self, axis, true), axis, a.keepDim);
}

}  // namespace foothill::ops
