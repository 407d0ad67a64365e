// Complex numbers for kernels, since a GPU cannot run std::complex.
#pragma once

#include <cmath>
#include <complex>
#include <type_traits>

#include "core/numbers.h"

namespace foothill::cuda {

template <class T>
class ComplexNumber {
 public:
  using value_type = T;

  ComplexNumber() = default;
  FOOTHILL_INLINE ComplexNumber(T real, T imaginary = 0) : real_(real), imaginary_(imaginary) {}
  template <class U>
  FOOTHILL_INLINE explicit ComplexNumber(ComplexNumber<U> other)
      : real_(static_cast<T>(other.real())), imaginary_(static_cast<T>(other.imag())) {}

  [[nodiscard]] FOOTHILL_INLINE T real() const { return real_; }
  [[nodiscard]] FOOTHILL_INLINE T imag() const { return imaginary_; }

  FOOTHILL_INLINE bool operator==(const ComplexNumber& other) const {
    return real_ == other.real_ && imaginary_ == other.imaginary_;
  }

 private:
  T real_;
  T imaginary_;
};

// Both complex dtypes are computed in this.
using Number = ComplexNumber<double>;

// A dtype's elements, as a kernel holds them.
template <class T>
using OnGpuAs = std::conditional_t<std::is_same_v<T, Complex64>, ComplexNumber<float>,
                                   std::conditional_t<std::is_same_v<T, Complex128>, Number, T>>;

FOOTHILL_INLINE Number operator-(Number z) { return {-z.real(), -z.imag()}; }
FOOTHILL_INLINE Number conj(Number z) { return {z.real(), -z.imag()}; }
FOOTHILL_INLINE Number operator+(Number a, Number b) {
  return {a.real() + b.real(), a.imag() + b.imag()};
}
FOOTHILL_INLINE Number operator-(Number a, Number b) {
  return {a.real() - b.real(), a.imag() - b.imag()};
}
FOOTHILL_INLINE Number operator+(Number a, double b) { return {a.real() + b, a.imag()}; }
FOOTHILL_INLINE Number operator*(double a, Number b) { return {a * b.real(), a * b.imag()}; }
FOOTHILL_INLINE Number operator*(Number a, double b) { return b * a; }
FOOTHILL_INLINE Number operator*(Number a, Number b) {
  return {std::fma(a.real(), b.real(), -a.imag() * b.imag()),
          std::fma(a.real(), b.imag(), a.imag() * b.real())};
}

FOOTHILL_PORTABLE Number operator/(Number a, Number b);
FOOTHILL_PORTABLE double abs(Number z);
FOOTHILL_PORTABLE double arg(Number z);
FOOTHILL_PORTABLE Number sqrt(Number z);
FOOTHILL_PORTABLE Number exp(Number z);
FOOTHILL_PORTABLE Number log(Number z);

}  // namespace foothill::cuda
