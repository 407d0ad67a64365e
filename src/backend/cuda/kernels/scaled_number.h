// Finite complex numbers with an exponent of their own, and a vocabulary for formulas on them.
//
// The CPU computes COMPLEX128 in long double, where a formula's intermediate values cannot
// overflow. A GPU has no such type.
#pragma once

#include "backend/cuda/kernels/complex_number.h"

namespace foothill::cuda {

FOOTHILL_INLINE double larger_part(Number z) {
  return std::fmax(std::abs(z.real()), std::abs(z.imag()));
}

FOOTHILL_INLINE bool is_finite(Number z) {
  return std::isfinite(z.real()) && std::isfinite(z.imag());
}

// The power of two, an even one, that brings a finite number near 1.
FOOTHILL_INLINE int scale_of(Number z) {
  const double larger = larger_part(z);
  return larger == 0 || !std::isfinite(larger) ? 0 : std::ilogb(larger) & ~1;
}

FOOTHILL_INLINE Number scaled(Number z, int exponent) {
  return {std::scalbn(z.real(), exponent), std::scalbn(z.imag(), exponent)};
}

class ScaledNumber {
 public:
  // z 2^exponent
  FOOTHILL_NOT_INLINE explicit ScaledNumber(Number z, int exponent = 0)
      : unit_(scaled(z, -scale_of(z))),
        exponent_(z == Number(0) ? kOfZero : exponent + scale_of(z)) {}

  [[nodiscard]] FOOTHILL_INLINE Number value() const { return scaled(unit_, exponent_); }

  FOOTHILL_INLINE ScaledNumber operator+(ScaledNumber other) const {
    const int common = exponent_ > other.exponent_ ? exponent_ : other.exponent_;
    return ScaledNumber(
        scaled(unit_, exponent_ - common) + scaled(other.unit_, other.exponent_ - common), common);
  }
  FOOTHILL_INLINE ScaledNumber operator-() const { return ScaledNumber(-unit_, exponent_); }
  FOOTHILL_INLINE ScaledNumber operator-(ScaledNumber other) const { return *this + -other; }
  FOOTHILL_INLINE ScaledNumber operator*(ScaledNumber other) const {
    return ScaledNumber(unit_ * other.unit_, exponent_ + other.exponent_);
  }
  FOOTHILL_INLINE ScaledNumber operator/(ScaledNumber other) const {
    return ScaledNumber(unit_ / other.unit_, exponent_ - other.exponent_);
  }
  [[nodiscard]] FOOTHILL_INLINE ScaledNumber conjugate() const {
    return ScaledNumber(conj(unit_), exponent_);
  }

 private:
  static constexpr int kOfZero = -(1 << 20);  // so that a sum takes the other term's

  Number unit_;
  int exponent_;
};

struct ScaledLanes {
  using Lane = Number;
  using Vec = ScaledNumber;
  using Mask = bool;

  FOOTHILL_INLINE static Vec splat(double value) { return Vec(value); }
  FOOTHILL_INLINE static Vec neg(Vec x) { return -x; }
  FOOTHILL_INLINE static Vec mul(Vec a, Vec b) { return a * b; }
  FOOTHILL_INLINE static Vec mul_add(Vec a, Vec b, Vec c) { return a * b + c; }
  FOOTHILL_INLINE static Vec conjugate(Vec x) { return x.conjugate(); }
  FOOTHILL_INLINE static Number abs(Vec x) { return cuda::abs(x.value()); }
  FOOTHILL_INLINE static Vec select(bool condition, Vec yes, Vec no) {
    return condition ? yes : no;
  }
};

}  // namespace foothill::cuda
