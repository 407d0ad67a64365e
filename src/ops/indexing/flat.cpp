// Indexing a tensor as one vector, in row-major order.
#include "ops/indexing/scattering.h"
#include "ops/operator.h"

namespace foothill::ops {

FOOTHILL_OPERATOR(Take, "?take", "the elements that index names in self as one vector",
                  exact(kNumeric), IN(self), INDEX(index), OUT(out)) {
  check_same_dtype(a.out, a.self);
  store(a.out, index_select(as_one_vector(a.self), 0, a.index, true), "the shape of index");
}

FOOTHILL_OPERATOR(InplacePut, "?put",
                  "self, with the elements that index names in it as one vector replaced by those "
                  "of source, or with accumulate increased by them",
                  summed(kOrdinary), IN_OUT(selfRef), INDEX(index), IN(source),
                  NUMBER(bool, accumulate)) {
  check_same_dtype(a.source, a.selfRef);
  const Value elements = checked_reshape(a.source, a.index.shape);
  const Value positions = checked_positions(a.index, a.selfRef.count);
  const Combiner combiner = a.accumulate ? Combiner::kAdd : Combiner::kReplace;
  const Value sums =
      a.accumulate ? f.written_in(a.selfRef, working_dtype({a.selfRef.dtype})) : a.selfRef;
  const Value vector = f.written_as(sums, dims_of({a.selfRef.count}));
  if (vector.source != a.selfRef.source) fill(reshape(vector, a.selfRef.shape), a.selfRef);
  index_copy(vector, 0, positions, elements, combiner);
}

FOOTHILL_OPERATOR(
    InplaceMaskedScatter, "?masked_scatter",
    "self, with the elements where mask is true replaced by those of source, in order",
    exact(kOrdinary), IN_OUT(selfRef), MASK(mask), IN(source)) {
  check_broadcasts_to(a.mask, a.selfRef.shape, "the shape of selfRef");
  check_same_dtype(a.source, a.selfRef);
  if (a.selfRef.count == 0) return;
  const Value is_chosen = cast(a.mask, DType::kBool).broadcast_to(a.selfRef.shape);
  const Value used = along(0, Scan{DType::kInt64}, DType::kInt64, as_one_vector(is_chosen));
  fault_if(used.sliced(0, used.count - 1, 1) > a.source.count, a.source.name,
           "has fewer elements than mask chooses");
  if (a.source.count == 0) return;
  const Value places = reshape(map(kMaximum, {used - 1, 0}), a.selfRef.shape);
  store(a.selfRef, where(is_chosen, index_select(as_one_vector(a.source), 0, places), a.selfRef));
}

}  // namespace foothill::ops
