// The complex functions that the standard library lacks, or gets wrong at 0.
#pragma once

#include <cmath>
#include <complex>
#include <numbers>

namespace foothill::math::complex {

template <class T>
std::complex<T> exp2(std::complex<T> z) {
  return std::exp(z * std::numbers::ln2_v<T>);
}

template <class T>
std::complex<T> log2(std::complex<T> z) {
  return std::log(z) * std::numbers::log2e_v<T>;
}

template <class T>
std::complex<T> expm1(std::complex<T> z) {
  if (!(std::abs(z.real()) < 1)) return std::exp(z) - T{1};
  const T half_sine = std::sin(z.imag() / 2);
  return {std::expm1(z.real()) * std::cos(z.imag()) - 2 * half_sine * half_sine,
          std::exp(z.real()) * std::sin(z.imag())};
}

template <class T>
std::complex<T> log1p(std::complex<T> z) {
  if (!(std::abs(z) < T{0.5})) return std::log(z + T{1});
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
