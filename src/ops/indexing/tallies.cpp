// Adding up the elements that fall in one place.
#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "ops/indexing/scattering.h"
#include "ops/operator.h"

namespace foothill::ops {
namespace {

std::pair<Value, Value> histogram_range_of(const Value& x, int64_t bins) {
  x.formula->compute_in(DType::kDouble);
  const Value lowest = cast(amin(x, all_axes(x)), DType::kDouble);
  const Value highest = cast(amax(x, all_axes(x)), DType::kDouble);
  const Value margin = equal(lowest, highest);
  const Value low = lowest - margin;
  const Value high = highest + margin;
  fault_if(
      map(kLogicalNot, {map(kLogicalAnd, {low < high, map(kIsFinite, {(high - low) * bins})})}),
      x.name, "has no finite range to divide into bins");
  return {low, high};
}

// Floats are binned in FLOAT where that can hold the range, so that an element on an edge falls to
// the same side as in PyTorch.
std::pair<Value, Value> histogram_range_between(const Value& x, double low, double high,
                                                int64_t bins) {
  Formula& f = *x.formula;
  const auto in_float = [](double number) { return Scalar::of(number).cast(DType::kFloat).real(); };
  const long double span = (in_float(high) - in_float(low)) * static_cast<long double>(bins);
  const bool suits_float =
      kUpToFloat.contains(x.dtype) && span > 0 && span < std::numeric_limits<float>::max();
  f.compute_in(suits_float ? DType::kFloat : DType::kDouble);
  return {f.full({}, Scalar::of(low).cast(f.working())),
          f.full({}, Scalar::of(high).cast(f.working()))};
}

}  // namespace

FOOTHILL_OPERATOR(Bincount, "?bincount",
                  "how often self holds each whole number from 0, or the sum of the weights of "
                  "those elements; out has minlength elements or more",
                  summed(kReals).with_indices(kIntegers).with_outputs(kFloats | kIntegers),
                  INDEX(self), OPTIONAL(IN(weights)), NUMBER(int64_t, minlength), OUT(out)) {
  check_rank(a.self, 1, 1);
  check_rank(a.out, 1, 1);
  check_same_shape(a.weights, a.self);
  if (a.out.count < checked_between(a.minlength, 0)) {
    refuse("out has shape {}; since minlength is {}, it must have that many elements or more",
           to_string(a.out.shape), a.minlength.value);
  }
  const Value terms = a.weights ? a.weights : f.full({}, Scalar::of(int64_t{1}));
  index_copy(zeroed_sums(a.out, a.weights ? DType::kDouble : DType::kInt64), 0,
             named(cast(a.self, DType::kInt64), a.self.name), terms, Combiner::kAdd);
}

FOOTHILL_OPERATOR(Histc, "?histc",
                  "how many elements of self lie in each of that many equal bins from min to max, "
                  "or over the range of self if those are equal",
                  exact(kFloats | kIntegers), IN(self), NUMBER(int64_t, bins), PARAMETER(min),
                  PARAMETER(max), OUT(out)) {
  const int64_t bins = checked_between(a.bins, 1);
  check_shape(a.out, dims_of({bins}), "with an element for each bin");
  const auto min = static_cast<double>(a.min.value.real());
  const auto max = static_cast<double>(a.max.value.real());
  if (!(min <= max) || !std::isfinite((max - min) * static_cast<double>(bins))) {
    refuse("min is {} and max is {}; they must be in order, and a finite distance apart", min, max);
  }
  if (a.self.count == 0) return fill(a.out, 0);
  const auto [low, high] = min == max ? histogram_range_of(a.self, bins)
                                      : histogram_range_between(a.self, min, max, bins);
  const Value is_inside = map(kLogicalAnd, {a.self >= low, a.self <= high});
  const Value places = where(is_inside, (a.self - low) * bins / (high - low), 0);
  index_copy(zeroed_sums(a.out, DType::kInt64), 0,
             map(kMinimum, {cast(places, DType::kInt64), bins - 1}), is_inside, Combiner::kAdd);
}

FOOTHILL_OPERATOR(CoalesceSparse, "?coalesce_sparse",
                  "the entries of a sparse tensor, with each moved to the place that uniqueIndices "
                  "names, where their values add up; uniqueLen has an element for each place",
                  summed(kOrdinary), INDEX(uniqueLen), INDEX(uniqueIndices), INDEX(indices),
                  IN(values), INDEX_OUT(newIndicesOut), OUT(newValuesOut)) {
  check_rank(a.uniqueLen, 1, 1);
  check_rank(a.indices, 2, 2);
  check_rank(a.values, 1);
  const int64_t entries = a.indices.shape[0];
  check_shape(a.uniqueIndices, dims_of({entries}), "with an element for each row of indices");
  Dims shape = a.values.shape;
  shape[0] = entries;
  check_shape(a.values, shape, "with a slice for each row of indices");
  shape[0] = a.uniqueLen.count;
  check_shape(a.newValuesOut, shape, "with a slice for each element of uniqueLen");
  check_shape(a.newIndicesOut, dims_of({shape[0], a.indices.shape[1]}),
              "with a row for each element of uniqueLen");
  check_same_dtype(a.newIndicesOut, a.indices);
  check_same_dtype(a.newValuesOut, a.values);
  fill(a.newIndicesOut, 0);
  index_copy(a.newIndicesOut, 0, a.uniqueIndices, a.indices);
  index_copy(zeroed_sums(a.newValuesOut, working_dtype({a.values.dtype})), 0, a.uniqueIndices,
             a.values, Combiner::kAdd);
}

FOOTHILL_OPERATOR(UnfoldGrad, "?unfold_grad",
                  "the sum of the windows of gradOut, each of that size and a step after the last "
                  "along dim, in a tensor of inputSizes",
                  summed(kOrdinary), IN(gradOut), ARRAY(inputSizes), NUMBER(int64_t, dim),
                  NUMBER(int64_t, size), NUMBER(int64_t, step), OUT(out)) {
  if (!std::ranges::equal(a.inputSizes.value, a.out.shape)) {
    refuse("out has shape {}; it must be {}, as inputSizes says", to_string(a.out.shape),
           text_of(a.inputSizes));
  }
  check_same_dtype(a.out, a.gradOut);
  const size_t axis = checked_axis(a.out, a.dim);
  const int64_t length = a.out.as_vector_at_least().shape[axis];
  const int64_t size = checked_between(a.size, 0, length);
  const int64_t windows = saturated_sum((length - size) / checked_between(a.step, 1), 1);
  // A tensor of rank 0 is its own only window.
  Dims shape = a.out.shape;
  if (!shape.empty()) shape[axis] = windows;
  shape.push_back(size);
  check_shape(a.gradOut, shape, "with the windows along dim and their elements last");
  if (a.gradOut.count == 0) return fill(a.out, 0);
  const Value slopes = a.out.rank() == 0 ? a.gradOut.with_axis(0) : a.gradOut;
  const Value places = map(kAdd, {f.arange(size), f.arange(windows).with_axis(1), a.step.value});
  index_copy(zeroed_sums(a.out, working_dtype({a.out.dtype})).as_vector_at_least(), axis, places,
             slopes.moved(slopes.rank() - 1, axis + 1), Combiner::kAdd);
}

}  // namespace foothill::ops
