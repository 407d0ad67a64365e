// The sigmoid of one number, for tables and for complex inputs.
#pragma once

#include <cmath>

#include "core/numbers.h"

namespace foothill::math {

FOOTHILL_PORTABLE inline double logistic(double x) { return 1 / (1 + std::exp(-x)); }

// With z = a + ib and e = exp(-|a|), nothing below overflows, and writing 1 + cos(b) as 2 cos²(b/2)
// keeps the denominator from cancelling near the poles.
template <Complex C>
FOOTHILL_PORTABLE C logistic(C z) {
  using T = typename C::value_type;
  if (std::isinf(z.real())) return C(z.real() > 0 ? 1 : 0);
  const T e = std::exp(-std::abs(z.real()));
  const T one_minus_e = -std::expm1(-std::abs(z.real()));
  const T half_cosine = std::cos(z.imag() / 2);
  const T one_plus_cosine = 2 * half_cosine * half_cosine;
  const T denominator = one_minus_e * one_minus_e + 2 * e * one_plus_cosine;
  const T real =
      z.real() < 0 ? e * (one_plus_cosine - one_minus_e) : one_minus_e + e * one_plus_cosine;
  return {real / denominator, e * std::sin(z.imag()) / denominator};
}

}  // namespace foothill::math
