// Scaling by a mask, and to integers.
#include <cmath>

#include "ops/operator.h"

namespace foothill::ops {
namespace {

// A view that broadcasts to x, of one number for all of it or one for each place along the axis.
Value per_quantized_channel(const Value& numbers, const Value& x, Integer axis) {
  if (numbers.count == 1) return reshape(numbers, {});
  const size_t channels = checked_axis(x, axis);
  const int64_t count = x.as_vector_at_least().shape[channels];
  if (numbers.count != count) {
    refuse("{} has shape {}; it must have 1 element, or {}, as axis {} of {} has", numbers.name,
           to_string(numbers.shape), count, channels, x.name);
  }
  return reshape(numbers, dims_of({count})).padded_to_rank(x.rank() - channels);
}

}  // namespace

FOOTHILL_OPERATOR(MaskedScale, "?masked_scale", "self * mask * scale",
                  rounded(kFloats).with_masks(kReals), IN(self), MASK(mask), NUMBER(double, scale),
                  OUT(out)) {
  check_same_shape(a.mask, a.self);
  store(a.out, a.self * a.mask * a.scale, "the shape of self");
}

FOOTHILL_OPERATOR(
    Quantize, "?quantize",
    "x / scales + zeroPoints, rounded and held to the range of dtype; each has one "
    "element, or one for each place along axis",
    rounded(kFloats | kIntegers).with_outputs({DType::kInt8, DType::kUInt8, DType::kInt32}), IN(x),
    IN(scales), OPTIONAL(IN(zeroPoints)), NUMBER(aclDataType, dtype), NUMBER(int64_t, axis),
    OUT(out)) {
  check_dtype_named(a.out, a.dtype);
  const Value scales = per_quantized_channel(a.scales, a.x, a.axis);
  const Value zeros = a.zeroPoints ? per_quantized_channel(a.zeroPoints, a.x, a.axis) : Value();
  Value levels = a.x / scales;
  // Float does not hold every INT32.
  if (a.out.dtype == DType::kInt32) f.compute_in(DType::kDouble);
  // As in PyTorch, a whole zero point has no say in which way a tie goes.
  if (zeros && kIntegers.contains(zeros.dtype)) {
    levels = map(kRound, {levels}) + zeros;
  } else {
    levels = map(kRound, {zeros ? levels + zeros : levels});
  }
  const double count = std::exp2(8.0 * static_cast<double>(size_of(a.out.dtype)));
  const double lowest = a.out.dtype == DType::kUInt8 ? 0 : -count / 2;
  store(a.out, map(kClampToScalars, {levels, lowest, lowest + count - 1}), "the shape of x");
}

}  // namespace foothill::ops
