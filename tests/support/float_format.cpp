#include "support/float_format.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace foothill::test {
namespace {

constexpr int kHalfSign = 0x8000;
constexpr int kDoubleFractionBits = kDoubleFormat.precision - 1;

double power_of_two(int exponent) {
  const int64_t biased = exponent + kDoubleFormat.max_exponent;
  return std::bit_cast<double>(biased << kDoubleFractionBits);
}

// An inexact result gets an odd last bit, so that a later, coarser rounding sees no false tie.
double round_to_odd(long double value) {
  const auto nearest = static_cast<double>(value);
  if (!std::isfinite(nearest) || nearest == value) return nearest;
  const auto bits = std::bit_cast<uint64_t>(nearest);
  const uint64_t truncated = std::abs(nearest) > std::abs(value) ? bits - 1 : bits;
  return std::bit_cast<double>(truncated | 1);
}

}  // namespace

long double FloatFormat::largest() const {
  return std::ldexp(2 - std::ldexp(1.0L, 1 - precision), max_exponent);
}

long double FloatFormat::ulp(long double value) const {
  const int exponent = value == 0 ? min_exponent() : std::max(std::ilogb(value), min_exponent());
  return std::ldexp(1.0L, exponent + 1 - precision);
}

long double FloatFormat::round(long double value) const {
  if (is_half()) return std::copysign(decode_half(encode_half(round_to_odd(value))), value);
  if (precision == kFloatFormat.precision) return static_cast<float>(value);
  return static_cast<double>(value);
}

double FloatFormat::decode_half(uint16_t bits) const {
  const int fraction_bits = precision - 1;
  const int hidden_bit = 1 << fraction_bits;
  const int fraction = bits & (hidden_bit - 1);
  const int exponent = ((bits & ~kHalfSign) >> fraction_bits) - max_exponent;
  const double sign = (bits & kHalfSign) != 0 ? -1 : 1;
  if (exponent > max_exponent) {
    using Limits = std::numeric_limits<double>;
    return std::copysign(fraction == 0 ? Limits::infinity() : Limits::quiet_NaN(), sign);
  }
  if (exponent < min_exponent()) {
    return sign * fraction * power_of_two(min_exponent() - fraction_bits);
  }
  return sign * (hidden_bit + fraction) * power_of_two(exponent - fraction_bits);
}

uint16_t FloatFormat::encode_half(double value) const {
  const int fraction_bits = precision - 1;
  const int infinity = (2 * max_exponent + 1) << fraction_bits;
  if (std::isnan(value)) return static_cast<uint16_t>(infinity | (1 << (fraction_bits - 1)));

  const int sign = std::signbit(value) ? kHalfSign : 0;
  const double magnitude = std::abs(value);
  const auto biased = static_cast<int>(std::bit_cast<uint64_t>(magnitude) >> kDoubleFractionBits);
  const int exponent = std::max(biased - kDoubleFormat.max_exponent, min_exponent());
  if (exponent > max_exponent) return static_cast<uint16_t>(sign | infinity);

  // The hidden bit, and any carry from rounding, add to the exponent field.
  const double ulps = std::rint(magnitude * power_of_two(fraction_bits - exponent));
  const int bits = ((exponent - min_exponent()) << fraction_bits) + static_cast<int>(ulps);
  return static_cast<uint16_t>(sign | bits);
}

}  // namespace foothill::test
