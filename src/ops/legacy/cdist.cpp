// The legacy type of cdist's gradient. Its caller has broadcast every input to
// [..., rows of x1, rows of x2, features], so the gradient is a map and one sum.
#include <cmath>

#include "ops/legacy/type.h"
#include "ops/reductions/distances.h"

namespace foothill::ops {

FOOTHILL_LEGACY_TYPE(CdistGrad, summed(kFloats), FixedAttributes(), IN(grad), IN(x1), IN(x2),
                     IN(cdist), OUT(y), NUMBER(float, p)) {
  if (!(a.p >= 0 || a.p == -1)) refuse("p is {}; it must be 0 or more, or -1 for infinity", a.p);
  check_rank(a.x1, 3);
  for (const Value* other : {&a.grad, &a.x2, &a.cdist}) check_same_shape(*other, a.x1);
  const Value differences = a.x1 - a.x2;
  // op-plugin's tests show the chip comparing with the distance as it was rounded.
  const Value slopes = a.p == -1 || std::isinf(a.p)
                           ? where(abs(differences) >= a.cdist, map(kSign, {differences}), 0)
                           : distance_slopes(differences, a.cdist, a.p);
  const Value terms = a.p == 0 ? f.full({}, Scalar::of(0.0)).broadcast_to(a.x1.shape)
                               : where(equal(a.cdist, 0), 0, a.grad * slopes);
  // y has the shape of x1 before it was broadcast.
  check_rank(a.y, 2, a.x1.rank() - 1);
  Value totals = a.y.with_axis(a.y.rank() - 1);
  while (totals.rank() < a.x1.rank()) totals = totals.with_axis(0);
  const Dims& shape = totals.shape;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    const bool may_be_summed = axis + 3 < shape.size() || axis + 2 == shape.size();
    if (shape[axis] == a.x1.shape[axis] || (may_be_summed && shape[axis] == 1)) continue;
    refuse(
        "y has shape {}; since x1 has {}, it must be that less the last axis but one, where a "
        "batch axis may be 1 or left out",
        to_string(a.y.shape), to_string(a.x1.shape));
  }
  fill(totals, sum_to(terms, shape));
}

}  // namespace foothill::ops
