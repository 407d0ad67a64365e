// The complex functions that the standard library lacks, or gets wrong at 0.
#pragma once

#include <cmath>
#include <complex>
#include <numbers>

#include "core/numbers.h"

namespace foothill::math::complex {

template <Complex C>
FOOTHILL_PORTABLE C exp2(C z) {
  using T = typename C::value_type;
  return exp(z * T{std::numbers::ln2_v<T>});
}

template <Complex C>
FOOTHILL_PORTABLE C log2(C z) {
  using T = typename C::value_type;
  return log(z) * T{std::numbers::log2e_v<T>};
}

template <Complex C>
FOOTHILL_PORTABLE C expm1(C z) {
  using T = typename C::value_type;
  if (!(std::abs(z.real()) < 1)) return exp(z) - T{1};
  const T half_sine = std::sin(z.imag() / 2);
  return {std::expm1(z.real()) * std::cos(z.imag()) - 2 * half_sine * half_sine,
          std::exp(z.real()) * std::sin(z.imag())};
}

template <Complex C>
FOOTHILL_PORTABLE C log1p(C z) {
  using T = typename C::value_type;
  if (!(abs(z) < T{0.5})) return log(z + T{1});
  return {std::log1p(z.real() * (2 + z.real()) + z.imag() * z.imag()) / 2,
          std::atan2(z.imag(), 1 + z.real())};
}

// Not a template, so that it is chosen over std::pow.
inline std::complex<long double> pow(std::complex<long double> z, std::complex<long double> w) {
  return w == 0.0L ? 1 : std::pow(z, w);
}

inline std::complex<double> pow(std::complex<double> z, std::complex<double> w) {
  return w == 0.0 ? 1 : std::pow(z, w);
}

}  // namespace foothill::math::complex
