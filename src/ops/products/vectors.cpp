// The dot and cross products of vectors.
#include "ops/operator.h"

namespace foothill::ops {

// torch_npu calls it for vdot too, without conjugating, so no complex result could suit both.
FOOTHILL_OPERATOR(Dot, "?dot", "the sum of self * tensor, both vectors",
                  summed(kFloats | kIntegers), IN(self), IN(tensor), OUT(out)) {
  check_rank(a.self, 1, 1);
  check_same_shape(a.tensor, a.self);
  check_castable(std::array{a.self, a.tensor}, a.out);
  store_reduced(a.out, sum(a.self * a.tensor, dims_of({0})), dims_of({0}), false);
}

FOOTHILL_OPERATOR(
    LinalgCross, "?linalg_cross",
    "the cross products of the vectors of self and other along dim; other axes broadcast",
    rounded(kSigned), IN(self), IN(other), NUMBER(int64_t, dim), OUT(out)) {
  check_rank(a.self, 1);
  check_rank(a.other, a.self.rank(), a.self.rank());
  const size_t axis = checked_axis(a.self, a.dim);
  for (const Value* x : {&a.self, &a.other}) {
    if (x->shape[axis] == 3) continue;
    refuse("{} has shape {}; axis {} must have 3 elements", x->name, to_string(x->shape), axis);
  }
  check_castable(std::array{a.self, a.other}, a.out);
  check_shape(a.out, checked_broadcast(a.self.shape, a.other), "that of self and other, broadcast");
  const auto part = [&](const Value& x, int64_t i) { return x.sliced(axis, i % 3, 1); };
  for (int64_t i = 0; i < 3; ++i) {
    const Value forwards = part(a.self, i + 1) * part(a.other, i + 2);
    store(part(a.out, i), forwards - part(a.self, i + 2) * part(a.other, i + 1));
  }
}

}  // namespace foothill::ops
