// A comparison whose name does not say what it does.
#include <optional>

#include "ops/operator.h"

namespace foothill::ops {

// torch_npu calls it only for `scalar >= tensor`, so it must hold for equal values.
FOOTHILL_OPERATOR(LessScalar, "?less_scalar", "self <= other, despite the name", exact(kReals),
                  IN(self), SCALAR(other), OUT(out)) {
  const Scalar& number = a.other.value;
  if (kComplexes.contains(number.dtype))
    refuse("{} is {}; it must be a real number", a.other.name, to_string(number));
  check_same_shape(a.out, a.self);
  // A floating tensor meets the scalar rounded to its dtype, and an integer one its floor.
  const std::optional<Scalar> bound = kFloats.contains(a.self.dtype)
                                          ? number.cast(a.self.dtype)
                                          : number.to_integer(false).equal_in(a.self.dtype);
  if (!bound) return fill(a.out, number.real() > 0 ? 1 : 0);
  store(a.out, f.map(kLessEqual, a.self.dtype, std::array<Term, 2>{a.self, *bound}));
}

}  // namespace foothill::ops
