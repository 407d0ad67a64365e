// Prelu, whose weight follows the channels, and its gradient.
#include "ops/elementwise/rules.h"
#include "ops/operator.h"

namespace foothill::ops {
namespace {

// The weight in the rank of `self`. PyTorch passes it so already.
Value slopes_for(const Value& self, const Value& weight) {
  Dims shape = self.shape;
  for (size_t axis = 0; axis < self.rank(); ++axis) {
    if (axis != 1 || weight.count == 1) shape[axis] = 1;
  }
  if (weight.count != 1) {
    check_channels_first(self);
    const int64_t channels = self.rank() > 1 ? self.shape[1] : 1;
    if (weight.count != channels || (weight.rank() != 1 && weight.shape != shape)) {
      refuse("{} has shape {}; it must have one element, or be [{}], the channels of {} {}",
             weight.name, to_string(weight.shape), channels, self.name, to_string(self.shape));
    }
  }
  return weight.reshaped(shape).value();
}

}  // namespace

FOOTHILL_OPERATOR(
    Prelu, "?prelu",
    "self > 0 ? self : self * weight; weight has one element, or one for each channel (axis 1)",
    elementwise::plain(kPrelu, kFormula).contract, IN(self), IN(weight), OUT(out)) {
  const Value slopes = slopes_for(a.self, a.weight);
  check_same_shape(a.out, a.self);
  // That type's own kernel rounds once too, and saves the conversions.
  const bool are_alike = a.self.dtype == a.weight.dtype && a.self.dtype == a.out.dtype;
  store(a.out,
        f.map(kPrelu, are_alike ? a.self.dtype : f.working(), std::array<Term, 2>{a.self, slopes}));
}

FOOTHILL_OPERATOR(PreluBackward, "?prelu_backward",
                  "self > 0 ? gradOutput : weight * gradOutput; gradWeight is the sum of self * "
                  "gradOutput where self is not positive",
                  summed(kFloats).channels_first(), IN(gradOutput), IN(self), IN(weight),
                  OUT(gradInput), OUT(gradWeight)) {
  const Value slopes = slopes_for(a.self, a.weight);
  check_same_shape(a.gradOutput, a.self);
  check_same_shape(a.gradInput, a.self);
  check_same_shape(a.gradWeight, a.weight);
  const Value positive = a.self > 0;
  const Value terms = where(positive, 0, a.self * a.gradOutput);
  store_flat(a.gradWeight, sum_to(terms, slopes.shape));
  store(a.gradInput, where(positive, a.gradOutput, slopes * a.gradOutput));
}

}  // namespace foothill::ops
