// The different elements or slices of a tensor.
#include "ops/operator.h"

namespace foothill::ops {
namespace {

struct UniqueOutputs {
  Value values;
  Value inverse;  // these two may be absent
  Value counts;
};

// For each slice along the axis, how many runs of equal slices end before it.
Value numbers_of_runs(const Value& x, size_t axis) {
  const int64_t count = x.shape[axis];
  const Dims vector = dims_of({count - 1});
  const Value slices = x.moved(axis, 0);
  Value differs = map(kNotEqual, {slices.sliced(0, 1, count - 1), slices.sliced(0, 0, count - 1)});
  if (x.rank() > 1) differs = reshape(sum(differs, axes_between(1, x.rank())) > 0, vector);
  const Value is_new = x.formula->new_buffer(DType::kBool, dims_of({count}));
  fill(is_new.sliced(0, 0, 1), 0);
  fill(is_new.sliced(0, 1, count - 1), differs);
  return along(0, Scan{DType::kInt64}, DType::kInt64, is_new);
}

// Puts the slices at those places. A contiguous output is packed for an extent of `found`.
void store_packed_slices(const Value& out, size_t axis, const Value& places, const Value& found,
                         const Value& x) {
  const int64_t outer = count_of(part_of(x.shape, 0, axis));
  if (outer == 1 || !out.contiguous) return index_copy(out, axis, places, x);
  const int64_t count = x.shape[axis];
  const int64_t inner = x.count / (outer * count);
  index_copy(reshape(out, dims_of({outer * count, inner})), 0,
             x.formula->arange(outer).with_axis(1) * found + places,
             reshape(x, dims_of({outer, count, inner})));
}

// Keeps one slice of each run. If there is an `order`, it says where each slice of x came from.
void store_runs(const UniqueOutputs& out, const Value& x, size_t axis, const Value& order = {}) {
  Formula& f = *x.formula;
  const Value places = numbers_of_runs(x, axis);
  const Value found = places.sliced(0, places.count - 1, 1) + 1;
  f.report_extent(out.values, axis, found);
  store_packed_slices(out.values.as_vector_at_least(), axis, places, found, x);
  if (out.inverse && order) {
    index_copy(f.written_as(out.inverse, places.shape), 0, order, places);
  } else {
    store_flat(out.inverse, places);
  }
  if (!out.counts) return;
  f.report_extent(out.counts, 0, found);
  const Value counts = f.written_in(out.counts, DType::kInt64);
  fill(counts, 0);
  index_copy(counts, 0, places, f.full({}, Scalar::of(int64_t{1})), Combiner::kAdd);
}

void store_unique_elements(const UniqueOutputs& out, const Value& self, bool sorts) {
  const Dims all = dims_of({self.count});
  check_same_dtype(out.values, self);
  check_shape(out.values, all, "with room for every element of self");
  check_same_shape(out.inverse, self);
  check_shape(out.counts, all, "with room for every element of self");
  if (self.count == 0) return;
  if (!sorts) return store_runs(out, reshape(self, all), 0);
  const auto [values, order] = first_in_order(reshape(self, all), 0, self.count, false);
  store_runs(out, values, 0, order);
}

// For each element, how many of its row are below it.
Value ranks_in_rows(const Value& keys) {
  Value ranks = keys.formula->new_result(DType::kInt64, keys.shape);
  const Value sorted = first_in_order(keys, 1, keys.shape[1], false).values;
  keys.formula->add(Search{sorted.dtype, false}, 1, {keys, sorted}, {ranks});
  return ranks;
}

// The lexicographic order of the slices. Each round joins pairs of keys into one, so the number of
// steps grows with the logarithm of a slice's size.
Value order_of_slices(const Value& x, size_t axis) {
  const int64_t count = x.shape[axis];
  constexpr int64_t kMostSlices = INT32_MAX;  // so that two ranks fit in one key
  if (count > kMostSlices) {
    refuse("{} has shape {}; axis {} must have at most {} entries", x.name, to_string(x.shape),
           axis, kMostSlices);
  }
  Value keys = reshape(x.moved_last(axis), dims_of({x.count / count, count}));
  while (keys.shape[0] > 1) {
    const Value ranks = ranks_in_rows(keys);
    const int64_t pairs = ranks.shape[0] / 2;
    const int64_t odd = ranks.shape[0] % 2;
    keys = x.formula->new_buffer(DType::kInt64, dims_of({pairs + odd, count}));
    fill(keys.sliced(0, 0, pairs),
         ranks.sliced(0, 0, pairs, 2) * count + ranks.sliced(0, 1, pairs, 2));
    fill(keys.sliced(0, pairs, odd), ranks.sliced(0, 2 * pairs, odd));
  }
  return first_in_order(reshape(keys, dims_of({count})), 0, count, false).indices;
}

void store_unique_slices(const UniqueOutputs& out, const Value& self, Integer dim, bool sorts) {
  const size_t axis = checked_axis(self, dim);
  const Value x = self.as_vector_at_least();
  const Dims slices = dims_of({x.shape[axis]});
  check_same_dtype(out.values, self);
  check_shape(out.values, self.shape, "with room for every slice of self");
  check_shape(out.inverse, slices, "with an entry for every slice of self");
  check_shape(out.counts, slices, "with room for every slice of self");
  if (x.shape[axis] == 0) return;
  if (x.count == 0) {
    refuse("{} has shape {}; since {} is {}, no other axis may be 0", self.name,
           to_string(self.shape), dim.name, dim.value);
  }
  if (!sorts) return store_runs(out, x, axis);
  const Value order = order_of_slices(x, axis);
  store_runs(out, index_select(x, axis, order), axis, order);
}

}  // namespace

FOOTHILL_OPERATOR(
    Unique, "?unique",
    "the different elements of self, always sorted; once the launch has run, the descriptor of "
    "valueOut has that many; with returnInverse, inverseOut has the place there of each element",
    exact(kReals).with_workspace(), IN(self), NUMBER(bool, sorted), NUMBER(bool, returnInverse),
    OUT(valueOut), OPTIONAL(INDEX_OUT(inverseOut))) {
  const Value inverse = output_if(a.returnInverse, a.inverseOut, "returnInverse");
  store_unique_elements({a.valueOut, inverse, {}}, a.self, true);
}

FOOTHILL_OPERATOR(Unique2, "?unique2",
                  "Unique; with returnCounts, countsOut says how often each value occurs, and gets "
                  "the extent of valueOut",
                  exact(kReals).with_workspace(), IN(self), NUMBER(bool, sorted),
                  NUMBER(bool, returnInverse), NUMBER(bool, returnCounts), OUT(valueOut),
                  OPTIONAL(INDEX_OUT(inverseOut)), OPTIONAL(INDEX_OUT(countsOut))) {
  store_unique_elements({a.valueOut, output_if(a.returnInverse, a.inverseOut, "returnInverse"),
                         output_if(a.returnCounts, a.countsOut, "returnCounts")},
                        a.self, true);
}

FOOTHILL_OPERATOR(UniqueDim, "?unique_dim",
                  "Unique2 of the slices of self along dim, always in lexicographic order",
                  exact(kReals).with_workspace(), IN(self), NUMBER(bool, sorted),
                  NUMBER(bool, returnInverse), NUMBER(int64_t, dim), OUT(valueOut),
                  OPTIONAL(INDEX_OUT(inverseOut)), OPTIONAL(INDEX_OUT(countsOut))) {
  const Value inverse = output_if(a.returnInverse, a.inverseOut, "returnInverse");
  store_unique_slices({a.valueOut, inverse, a.countsOut}, a.self, a.dim, true);
}

FOOTHILL_OPERATOR(UniqueConsecutive, "?unique_consecutive",
                  "one of each run of equal slices of self along dim, or of equal elements if dim "
                  "is 1000; the outputs are as for Unique2",
                  exact(kReals).with_workspace(), IN(self), NUMBER(bool, returnInverse),
                  NUMBER(bool, returnCounts), NUMBER(int64_t, dim), OUT(valueOut),
                  OPTIONAL(INDEX_OUT(inverseOut)), OPTIONAL(INDEX_OUT(countsOut))) {
  constexpr int64_t kNoAxis = 1000;
  const UniqueOutputs out = {a.valueOut, output_if(a.returnInverse, a.inverseOut, "returnInverse"),
                             output_if(a.returnCounts, a.countsOut, "returnCounts")};
  if (a.dim.value == kNoAxis) return store_unique_elements(out, a.self, false);
  store_unique_slices(out, a.self, a.dim, false);
}

}  // namespace foothill::ops
