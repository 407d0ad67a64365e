// Looking for values in a tensor.
#include <optional>

#include "ops/operator.h"

namespace foothill::ops {
namespace {

void store_insertion_points(const Value& out, const Value& sequence, const Value& values,
                            bool wants_int32, bool after_equals, const Value& sorter) {
  check_rank(sequence, 1);
  const size_t axis = sequence.rank() - 1;
  if (axis > 0 && (values.rank() != sequence.rank() ||
                   part_of(values.shape, 0, axis) != part_of(sequence.shape, 0, axis))) {
    refuse("{} has shape {}; apart from the last axis, it must be {}, the shape of {}", values.name,
           to_string(values.shape), to_string(sequence.shape), sequence.name);
  }
  const DType wanted_dtype = wants_int32 ? DType::kInt32 : DType::kInt64;
  if (out.dtype != wanted_dtype) {
    refuse("{} is {}; since outInt32 is {}, it must be {}", out.name, name_of(out.dtype),
           wants_int32, name_of(wanted_dtype));
  }
  if (wants_int32 && sequence.shape[axis] > INT32_MAX) {
    refuse("outInt32 is true; since the rows of {} have {} elements, it must be false",
           sequence.name, sequence.shape[axis]);
  }
  check_same_shape(sorter, sequence);
  check_same_shape(out, values);
  if (sequence.count == 0) return fill(out, 0);
  Formula& f = *out.formula;
  const Value places = f.new_result(DType::kInt64, values.shape);
  f.add(Search{working_dtype({sequence.dtype, values.dtype}), after_equals}, axis,
        {values.as_vector_at_least(), sorter ? gather(sequence, axis, sorter) : sequence},
        {places.as_vector_at_least()});
  store(out, places);
}

// A floating tensor meets the scalar rounded to its dtype, and an integer one its exact value.
Value matches_of_scalar(const Value& x, const Scalar& number) {
  const std::optional<Scalar> element = number.equal_in(x.dtype);
  if (!element) return x.formula->full(x.shape, Scalar::zero(DType::kBool));
  return x.formula->map(kEqual, x.dtype, std::array<Term, 2>{x, *element});
}

}  // namespace

FOOTHILL_OPERATOR(
    SearchSorted, "?searchsorted",
    "for each element of self, how many in its row of sortedSequence are below it, or "
    "with right not above it; sorter may give the order of each row",
    exact(kReals).with_outputs(kIndices), IN(sortedSequence), IN(self), NUMBER(bool, outInt32),
    NUMBER(bool, right), OPTIONAL(INDEX(sorter)), OUT(out)) {
  store_insertion_points(a.out, a.sortedSequence, a.self, a.outInt32, a.right, a.sorter);
}

FOOTHILL_OPERATOR(
    SearchSorteds, "?searchsorted",
    "how many elements of the vector sortedSequence are below self, or with right not "
    "above it; sorter may give their order",
    exact(kReals).with_outputs(kIndices), IN(sortedSequence), SCALAR(self), NUMBER(bool, outInt32),
    NUMBER(bool, right), OPTIONAL(INDEX(sorter)), OUT(out)) {
  check_rank(a.sortedSequence, 1, 1);
  const Scalar& number = a.self.value;
  if (kComplexes.contains(number.dtype))
    refuse("{} is {}; it must be a real number", a.self.name, to_string(number));
  const DType dtype = kFloats.contains(a.sortedSequence.dtype) ? a.sortedSequence.dtype
                      : number.equal_in(DType::kInt64)         ? DType::kInt64
                                                               : DType::kDouble;
  store_insertion_points(a.out, a.sortedSequence,
                         named(f.full({}, number.cast(dtype)), a.self.name), a.outInt32, a.right,
                         a.sorter);
}

FOOTHILL_OPERATOR(IsInScalarTensor, "?isin",
                  "whether element is among testElements, or with invert is not",
                  exact(kReals).with_outputs(kBools), SCALAR(element), IN(testElements),
                  NUMBER(bool, assumeUnique), NUMBER(bool, invert), OUT(out)) {
  const Value matches = matches_of_scalar(a.testElements, a.element.value);
  const Value count = reshape(sum(matches, all_axes(matches)), {});
  store(a.out, a.invert ? equal(count, 0) : count > 0);
}

FOOTHILL_OPERATOR(IsInTensorScalar, "?isin_tensor_scalar",
                  "element == testElement, or with invert element != testElement",
                  exact(kReals).with_outputs(kBools), IN(element), SCALAR(testElement),
                  NUMBER(bool, assumeUnique), NUMBER(bool, invert), OUT(out)) {
  const Value matches = matches_of_scalar(a.element, a.testElement.value);
  store(a.out, a.invert ? map(kLogicalNot, {matches}) : matches, "the shape of element");
}

}  // namespace foothill::ops
