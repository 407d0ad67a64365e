// Gathering and scattering along one axis, with an index for each element.
#include "ops/indexing/scattering.h"
#include "ops/operator.h"

namespace foothill::ops {
namespace {

// It must be as long as the index on every axis but `except`.
Value covering(const Value& tensor, const Value& index, size_t except) {
  Value x = tensor.as_vector_at_least();
  const Dims wanted = index.as_vector_at_least().shape;
  bool covers = x.rank() == wanted.size();
  for (size_t axis = 0; covers && axis < x.rank(); ++axis)
    covers = axis == except || wanted[axis] <= x.shape[axis];
  if (covers) return x;
  refuse("{} has shape {}; it must have the rank of {} {}, and be no longer on any {}axis",
         index.name, to_string(index.shape), tensor.name, to_string(tensor.shape),
         except < x.rank() ? "other " : "");
}

// The part of `source` under the index. It is a tensor that covers the index, or a number.
Value scattered_elements(const Value& self, size_t axis, const Value& index, const Term& source) {
  covering(self, index, axis);
  Value elements = source.value != nullptr ? covering(*source.value, index, SIZE_MAX)
                                           : self.formula->full({}, source.number.cast(self.dtype));
  check_same_dtype(elements, self);
  const Dims shape = index.as_vector_at_least().shape;
  for (size_t i = 0; i < elements.rank(); ++i) elements = elements.sliced(i, 0, shape[i]);
  return elements;
}

// `out` may be `self`.
void store_scattered(const Value& out, const Value& self, Integer dim, const Value& index,
                     const Term& source, Integer reduce) {
  const size_t axis = checked_axis(self, dim);
  const auto combiner = static_cast<Combiner>(checked_between(reduce, 0, 2));
  const Value to = scatter_target(out, self, combiner);
  if (index.count == 0) return;
  scatter_along(to.as_vector_at_least(), axis, index.as_vector_at_least(),
                scattered_elements(self, axis, index, source), combiner);
}

// The codes of `reduce` are those of Combiner, and then the mean.
void store_scatter_reduced(const Value& out, const Value& self, Integer dim, const Value& index,
                           const Value& source, Integer reduce, bool includes_self) {
  Formula& f = *out.formula;
  const size_t axis = checked_axis(self, dim);
  const bool is_mean = checked_between(reduce, 0, 5) == 5;
  const Combiner combiner = is_mean ? Combiner::kAdd : static_cast<Combiner>(reduce.value);
  const bool compares = combiner == Combiner::kMaximum || combiner == Combiner::kMinimum;
  if (compares && kComplexes.contains(self.dtype)) {
    refuse("{} is {}; since {} is {}, which has no order, it must be 0, 1, 2 or 5", reduce.name,
           reduce.value, self.name, name_of(self.dtype));
  }
  check_same_dtype(out, self);
  check_same_shape(out, self);
  if (index.count == 0) return fill(out, self);
  const Value elements = scattered_elements(self, axis, index, source);
  const auto put = [&](const Value& to, const Value& terms, Combiner how) {
    scatter_along(to.as_vector_at_least(), axis, index.as_vector_at_least(), terms, how);
  };
  const auto everywhere = [&](int64_t number) { return f.full({}, Scalar::of(number)); };

  const Value to = is_mean ? filled_buffer(f, working_dtype({self.dtype}), self.shape, self)
                           : scatter_target(out, self, combiner);
  if (!includes_self && combiner != Combiner::kReplace) {
    put(to, compares ? elements : everywhere(combiner == Combiner::kMultiply ? 1 : 0),
        Combiner::kReplace);
  }
  put(to, elements, combiner);
  if (!is_mean) return;
  const Value counts = filled_buffer(f, DType::kInt64, self.shape, includes_self ? 1 : 0);
  put(counts, everywhere(1), Combiner::kAdd);
  fill(out,
       map(to.dtype == DType::kInt64 ? kFloorDivide : kDivide, {to, map(kMaximum, {counts, 1})}));
}

}  // namespace

FOOTHILL_OPERATOR(
    Gather, "?gather", "for each element of index, the one of self that it names along dim",
    exact(kNumeric - DTypeSet{DType::kComplex128}).with_indices(kIndices | DTypeSet{DType::kUInt8}),
    IN(self), NUMBER(int64_t, dim), INDEX(index), OUT(out)) {
  const size_t axis = checked_axis(a.self, a.dim);
  check_same_dtype(a.out, a.self);
  check_same_shape(a.out, a.index);
  if (a.index.count == 0) return;
  store_flat(a.out, gather(covering(a.self, a.index, axis), axis, a.index.as_vector_at_least()));
}

#define FOOTHILL_SCATTER_MEANING(source) \
  "self, with " source                   \
  " where index says along dim; reduce is 0 to replace, 1 to add or 2 to multiply"

FOOTHILL_OPERATOR(Scatter, "scatter", FOOTHILL_SCATTER_MEANING("each element of src"),
                  summed(kOrdinary), IN(self), NUMBER(int64_t, dim), INDEX(index), IN(src),
                  NUMBER(int64_t, reduce), OUT(out)) {
  store_scattered(a.out, a.self, a.dim, a.index, a.src, a.reduce);
}

FOOTHILL_OPERATOR(InplaceScatter, "scatter", FOOTHILL_SCATTER_MEANING("each element of src"),
                  summed(kOrdinary), IN_OUT(selfRef), NUMBER(int64_t, dim), INDEX(index), IN(src),
                  NUMBER(int64_t, reduce)) {
  store_scattered(a.selfRef, a.selfRef, a.dim, a.index, a.src, a.reduce);
}

FOOTHILL_OPERATOR(ScatterValue, "scatter", FOOTHILL_SCATTER_MEANING("value"), summed(kOrdinary),
                  IN(self), NUMBER(int64_t, dim), INDEX(index), PARAMETER(value),
                  NUMBER(int64_t, reduce), OUT(out)) {
  store_scattered(a.out, a.self, a.dim, a.index, a.value.value, a.reduce);
}

FOOTHILL_OPERATOR(InplaceScatterValue, "scatter", FOOTHILL_SCATTER_MEANING("value"),
                  summed(kOrdinary), IN_OUT(selfRef), NUMBER(int64_t, dim), INDEX(index),
                  PARAMETER(value), NUMBER(int64_t, reduce)) {
  store_scattered(a.selfRef, a.selfRef, a.dim, a.index, a.value.value, a.reduce);
}

#undef FOOTHILL_SCATTER_MEANING

FOOTHILL_OPERATOR(ScatterAdd, "?scatter_add",
                  "self, with each element of src added where index says along dim",
                  summed(kOrdinary).with_indices(kIndices | DTypeSet{DType::kUInt8}), IN(self),
                  NUMBER(int64_t, dim), INDEX(index), IN(src), OUT(out)) {
  store_scattered(a.out, a.self, a.dim, a.index, a.src, {"", static_cast<int64_t>(Combiner::kAdd)});
}

#define FOOTHILL_SCATTER_REDUCE_MEANING                                                            \
  "self, combined with each element of src where index says along dim; reduce is 0 to replace, "   \
  "or "                                                                                            \
  "1 to 5 for the sum, product, maximum, minimum or mean, in which self counts if includeSelf is " \
  "set"

FOOTHILL_OPERATOR(ScatterReduce, "?scatter_reduce", FOOTHILL_SCATTER_REDUCE_MEANING,
                  summed(kOrdinary), IN(self), NUMBER(int64_t, dim), INDEX(index), IN(src),
                  NUMBER(int64_t, reduce), NUMBER(bool, includeSelf), OUT(out)) {
  store_scatter_reduced(a.out, a.self, a.dim, a.index, a.src, a.reduce, a.includeSelf);
}

FOOTHILL_OPERATOR(InplaceScatterReduce, "?scatter_reduce", FOOTHILL_SCATTER_REDUCE_MEANING,
                  summed(kOrdinary), IN_OUT(selfRef), NUMBER(int64_t, dim), INDEX(index), IN(src),
                  NUMBER(int64_t, reduce), NUMBER(bool, includeSelf)) {
  store_scatter_reduced(a.selfRef, a.selfRef, a.dim, a.index, a.src, a.reduce, a.includeSelf);
}

#undef FOOTHILL_SCATTER_REDUCE_MEANING

}  // namespace foothill::ops
