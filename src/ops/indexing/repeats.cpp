// Repeating each slice of a tensor a number of times of its own.
#include "ops/indexing/scattering.h"
#include "ops/operator.h"

namespace foothill::ops {
namespace {

void check_repeats_fit(const Value& repeats, int64_t slices) {
  check_rank(repeats, 0, 1);
  if (repeats.count == 1 || repeats.count == slices) return;
  refuse("{} has shape {}; it must have one element, or {}, one for each slice", repeats.name,
         to_string(repeats.shape), slices);
}

// For each of `total` places, which of that many slices is repeated there.
Value repeated_slices(const Value& repeats, int64_t slices, int64_t total) {
  if (slices == 0 && total > 0) {
    refuse("{} has no slice to repeat, so the repeated axis must have 0 elements, not {}",
           repeats.name, total);
  }
  const Value each = repeats.broadcast_to(dims_of({slices}));
  const Value ends = along(0, Scan{DType::kInt64}, DType::kInt64, each);
  fault_if(each < 0, repeats.name, "holds a negative number");
  // A sum that wraps has a negative one among its running sums.
  const Value is_wrong = map(kNotEqual, {sum(each, all_axes(each)), total});
  fault_if(map(kLogicalOr, {is_wrong, ends < 0}), repeats.name,
           "does not add up to the length of the repeated axis");
  return runs_of_places(ends, total);
}

void store_interleaved(const Value& out, const Value& x, size_t axis, const Value& repeats,
                       Integer total) {
  check_repeats_fit(repeats, x.shape[axis]);
  Dims shape = x.shape;
  shape[axis] = checked_between(total, 0);
  check_same_dtype(out, x);
  check_shape(out, shape, "with outputSize along the repeated axis");
  if (x.count == 0 && out.count == 0) return;
  store(out, index_select(x, axis, repeated_slices(repeats, x.shape[axis], total.value)));
}

}  // namespace

FOOTHILL_OPERATOR(RepeatInterleave, "?repeat_interleave",
                  "self as one vector, with each element as often as repeats says", exact(kNumeric),
                  IN(self), INDEX(repeats), NUMBER(int64_t, outputSize), OUT(out)) {
  store_interleaved(a.out, as_one_vector(a.self), 0, a.repeats, a.outputSize);
}

FOOTHILL_OPERATOR(RepeatInterleaveWithDim, "?repeat_interleave",
                  "self, with each slice along dim as often as repeats says", exact(kNumeric),
                  IN(self), INDEX(repeats), NUMBER(int64_t, dim), NUMBER(int64_t, outputSize),
                  OUT(out)) {
  store_interleaved(a.out, a.self.as_vector_at_least(), checked_axis(a.self, a.dim), a.repeats,
                    a.outputSize);
}

FOOTHILL_OPERATOR(RepeatInterleaveInt, "?repeat_interleave",
                  "self as one vector, with each element repeated", exact(kNumeric), IN(self),
                  NUMBER(int64_t, repeats), NUMBER(int64_t, outputSize), OUT(out)) {
  const int64_t total = saturated_product(a.self.count, checked_between(a.repeats, 0));
  checked_between(a.outputSize, total, total);
  check_same_dtype(a.out, a.self);
  check_shape(a.out, dims_of({total}), "with outputSize elements");
  fill(a.out.split(0, a.self.count, a.repeats.value), as_one_vector(a.self).with_axis(1));
}

FOOTHILL_OPERATOR(RepeatInterleaveTensor, "?repeat_interleave",
                  "each whole number i from 0, repeats[i] times", exact(kIndices), INDEX(repeats),
                  NUMBER(int64_t, outputSize), OUT(out)) {
  check_rank(a.repeats, 1, 1);
  if (a.out.dtype == DType::kInt32 && a.repeats.count - 1 > INT32_MAX)
    refuse("out is INT32; since repeats has {} elements, it must be INT64", a.repeats.count);
  store(a.out, repeated_slices(a.repeats, a.repeats.count, checked_between(a.outputSize, 0)),
        "with outputSize elements");
}

FOOTHILL_OPERATOR(RepeatInterleaveGrad, "?repeat_interleave_grad",
                  "the sum of each run of slices of yGrad along axis; repeats has their lengths",
                  summed(kInexact), IN(yGrad), INDEX(repeats), NUMBER(int64_t, axis), OUT(out)) {
  check_rank(a.yGrad, 1);
  check_rank(a.out, a.yGrad.rank(), a.yGrad.rank());
  const size_t axis = checked_axis(a.yGrad, a.axis);
  Dims shape = a.yGrad.shape;
  shape[axis] = a.out.shape[axis];
  check_same_dtype(a.out, a.yGrad);
  check_shape(a.out, shape, "that of yGrad on the other axes");
  check_repeats_fit(a.repeats, shape[axis]);
  if (a.yGrad.count == 0 && a.out.count == 0) return;
  const Value index = repeated_slices(a.repeats, shape[axis], a.yGrad.shape[axis]);
  index_copy(zeroed_sums(a.out, working_dtype({a.out.dtype})), axis, index, a.yGrad,
             Combiner::kAdd);
}

}  // namespace foothill::ops
