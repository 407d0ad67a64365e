// Taking and replacing whole slices along one axis.
#include <utility>
#include <vector>

#include "ops/indexing/scattering.h"
#include "ops/operator.h"

namespace foothill::ops {
namespace {

// The slices that a vector of indices names, in the rank of `data`, even if that is 0.
Value checked_slices(const Value& data, size_t axis, const Value& index, const Value& slices) {
  check_rank(index, 0, 1);
  check_same_dtype(slices, data);
  if (data.rank() == 0 && index.count != 1) {
    refuse("{} has shape {}; since {} has rank 0, it must have one element", index.name,
           to_string(index.shape), data.name);
  }
  Dims shape = data.shape;
  if (data.rank() > 0) shape[axis] = index.count;
  check_shape(slices, shape, "with a slice for each index");
  return slices.as_vector_at_least();
}

// `out` may be `self`. One element of a vector may come from a source of rank 0.
void store_with_slices(const Value& out, const Value& self, Integer dim, const Value& index,
                       const Value& source, Combiner combiner, const Scalar* factor = nullptr) {
  const size_t axis = checked_axis(self, dim);
  const bool is_one_element = self.rank() == 1 && index.count == 1;
  const Value slices =
      checked_slices(self, axis, index, is_one_element ? source.as_vector_at_least() : source);
  index_copy(scatter_target(out, self, combiner).as_vector_at_least(), axis,
             index.as_vector_at_least(), factor != nullptr ? slices * *factor : slices, combiner);
}

void fill_slices(const Value& out, const Value& self, size_t axis, const Value& positions,
                 const Number& value) {
  index_copy(scatter_target(out, self, Combiner::kReplace).as_vector_at_least(), axis, positions,
             out.formula->full({}, value.value.cast(self.dtype)));
}

void fill_slices(const Value& out, const Value& self, Integer dim, const Value& index,
                 const Number& value) {
  const size_t axis = checked_axis(self, dim);
  check_rank(index, 0, 1);
  fill_slices(out, self, axis, checked_positions(index, self.as_vector_at_least().shape[axis]),
              value);
}

void fill_slices(const Value& out, const Value& self, Integer dim, const Integers& index,
                 const Number& value) {
  const size_t axis = checked_axis(self, dim);
  const int64_t extent = self.as_vector_at_least().shape[axis];
  check_each_between(index, -extent, extent - 1);
  std::vector<int64_t> positions(index.value.begin(), index.value.end());
  for (int64_t& position : positions) position += position < 0 ? extent : 0;
  fill_slices(out, self, axis, out.formula->constants(std::move(positions)), value);
}

}  // namespace

FOOTHILL_OPERATOR(GatherV2, "gather_v2",
                  "the slices of self that index names along dim, which the axes of index replace",
                  exact(kNumeric), IN(self), NUMBER(int64_t, dim), INDEX(index), OUT(out)) {
  const size_t axis = checked_axis(a.self, a.dim);
  check_same_dtype(a.out, a.self);
  store(a.out, index_select(a.self.as_vector_at_least(), axis, a.index, true),
        "with the axes of index in place of dim");
}

FOOTHILL_OPERATOR(IndexSelect, "index_select",
                  "the slices of self that the vector index names along dim", exact(kNumeric),
                  IN(self), NUMBER(int64_t, dim), INDEX(index), OUT(out)) {
  const size_t axis = checked_axis(a.self, a.dim);
  const Value slices = checked_slices(a.self, axis, a.index, a.out);
  store(slices, index_select(a.self.as_vector_at_least(), axis, a.index.as_vector_at_least()));
}

FOOTHILL_OPERATOR(IndexCopy, "?index_copy",
                  "self, with slice index[i] along dim replaced by slice i of source",
                  exact(kNumeric), IN(self), NUMBER(int64_t, dim), INDEX(index), IN(source),
                  OUT(out)) {
  store_with_slices(a.out, a.self, a.dim, a.index, a.source, Combiner::kReplace);
}

FOOTHILL_OPERATOR(InplaceIndexCopy, "index_copy",
                  "self, with slice index[i] along dim replaced by slice i of source",
                  exact(kNumeric), IN_OUT(selfRef), NUMBER(int64_t, dim), INDEX(index),
                  IN(source)) {
  store_with_slices(a.selfRef, a.selfRef, a.dim, a.index, a.source, Combiner::kReplace);
}

FOOTHILL_OPERATOR(IndexAdd, "?index_add",
                  "self, with alpha times slice i of source added to slice index[i] along dim",
                  summed(kOrdinary), IN(self), NUMBER(int64_t, dim), INDEX(index), IN(source),
                  PARAMETER(alpha), OUT(out)) {
  // As in PyTorch, alpha is converted to the kind of self.
  const DType dtype = a.self.dtype;
  const Scalar alpha = a.alpha.value.cast(dtype == DType::kBool ? dtype : working_dtype({dtype}));
  const bool is_one = !kComplexes.contains(dtype) && alpha.real() == 1;
  store_with_slices(a.out, a.self, a.dim, a.index, a.source, Combiner::kAdd,
                    is_one ? nullptr : &alpha);
}

#define FOOTHILL_INDEX_FILL(name, header, inplace_header, index_parameter)                         \
  FOOTHILL_OPERATOR(name, header, "self, with the slices that index names along dim set to value", \
                    exact(kNumeric), IN(self), NUMBER(int64_t, dim), index_parameter,              \
                    PARAMETER(value), OUT(out)) {                                                  \
    fill_slices(a.out, a.self, a.dim, a.index, a.value);                                           \
  }                                                                                                \
  FOOTHILL_OPERATOR(Inplace##name, inplace_header,                                                 \
                    "self, with the slices that index names along dim set to value",               \
                    exact(kNumeric), IN_OUT(selfRef), NUMBER(int64_t, dim), index_parameter,       \
                    PARAMETER(value)) {                                                            \
    fill_slices(a.selfRef, a.selfRef, a.dim, a.index, a.value);                                    \
  }

FOOTHILL_INDEX_FILL(IndexFill, "?index_fill", "?index_fill", INDEX(index))
FOOTHILL_INDEX_FILL(IndexFillTensor, "?index_fill_tensor", "index_fill_tensor", ARRAY(index))

#undef FOOTHILL_INDEX_FILL

}  // namespace foothill::ops
