// The complex functions follow Kahan's "Branch cuts for complex elementary functions": a GPU has no
// wider type in which a plain formula's roundings and overflows would not show.
#include <algorithm>
#include <numbers>

#include "backend/cuda/kernels/library.h"
#include "backend/cuda/kernels/scaled_number.h"
#include "math/complex.h"
#include "math/logistic.h"

namespace foothill::cuda {
namespace {

constexpr double kHuge = 0x1p500;  // whose square still fits

FOOTHILL_INLINE Number times_i(Number z) { return {-z.imag(), z.real()}; }
FOOTHILL_INLINE Number over_i(Number z) { return {z.imag(), -z.real()}; }

// exp(x) z, which may be finite though exp(x) is not.
FOOTHILL_INLINE Number times_exp(double x, Number z) {
  if (!(x > 700)) return library::exp(x) * z;
  const double root = library::exp(std::fmin(x, 2800.0) / 4);
  return root * (root * (root * (root * z)));
}

}  // namespace

FOOTHILL_PORTABLE Number operator/(Number a, Number b) {
  if (b.imag() == 0) return {a.real() / b.real(), a.imag() / b.real()};
  const int a_scale = scale_of(a);
  const int b_scale = scale_of(b);
  const Number divisor = scaled(b, -b_scale);
  const Number product = scaled(a, -a_scale) * conj(divisor);
  const double norm = std::fma(divisor.real(), divisor.real(), divisor.imag() * divisor.imag());
  if (std::isinf(norm) && std::isfinite(larger_part(a))) return 0;
  return scaled({product.real() / norm, product.imag() / norm}, a_scale - b_scale);
}

FOOTHILL_PORTABLE double abs(Number z) { return std::hypot(z.real(), z.imag()); }
FOOTHILL_PORTABLE double arg(Number z) { return library::atan2(z.imag(), z.real()); }

FOOTHILL_PORTABLE Number sqrt(Number z) {
  if (z == Number(0)) return {0, z.imag()};
  if (std::isinf(z.imag())) return {std::abs(z.imag()), z.imag()};
  const int scale = scale_of(z);
  const Number unit = scaled(z, -scale);
  const double larger = std::scalbn(std::sqrt((std::abs(unit.real()) + abs(unit)) / 2), scale / 2);
  const double smaller = std::abs(z.imag()) / (2 * larger);
  return z.real() < 0 ? Number(smaller, std::copysign(larger, z.imag()))
                      : Number(larger, std::copysign(smaller, z.imag()));
}

FOOTHILL_PORTABLE Number exp(Number z) {
  if (z.imag() == 0) return {library::exp(z.real()), z.imag()};
  if (z.real() < -800) return 0;
  return times_exp(z.real(), {library::cos(z.imag()), library::sin(z.imag())});
}

FOOTHILL_PORTABLE Number log(Number z) {
  const double larger = larger_part(z);
  if (0.5 < larger && larger < 2) {
    const double smaller = std::fmin(std::abs(z.real()), std::abs(z.imag()));
    return {library::log1p(std::fma(smaller, smaller, std::fma(larger, larger, -1.0))) / 2, arg(z)};
  }
  const int scale = larger > kHuge || larger < 1 / kHuge ? scale_of(z) : 0;
  return {
      std::fma(static_cast<double>(scale), std::numbers::ln2, library::log(abs(scaled(z, -scale)))),
      arg(z)};
}

namespace library {

#define FOOTHILL_ROW(name) \
  FOOTHILL_NOT_INLINE double name(double x) { return std::name(x); }
FOOTHILL_LIBRARY_OF_BOTH(FOOTHILL_ROW)
FOOTHILL_ROW(erf)
FOOTHILL_ROW(erfc)
#undef FOOTHILL_ROW

FOOTHILL_NOT_INLINE double atan2(double y, double x) { return std::atan2(y, x); }
// The C library makes an exception of a signalling NaN.
FOOTHILL_PORTABLE double pow(double x, double y) { return x == 1 || y == 0 ? 1 : std::pow(x, y); }
FOOTHILL_PORTABLE double logistic(double x) { return math::logistic(x); }

FOOTHILL_PORTABLE Number logistic(Number z) { return math::logistic(z); }
FOOTHILL_PORTABLE Number exp(Number z) { return cuda::exp(z); }
FOOTHILL_PORTABLE Number log(Number z) { return cuda::log(z); }
FOOTHILL_PORTABLE Number exp2(Number z) { return math::complex::exp2(z); }
FOOTHILL_PORTABLE Number expm1(Number z) { return math::complex::expm1(z); }
FOOTHILL_PORTABLE Number log2(Number z) { return math::complex::log2(z); }
FOOTHILL_PORTABLE Number log1p(Number z) { return math::complex::log1p(z); }
FOOTHILL_PORTABLE Number log10(Number z) { return cuda::log(z) * std::numbers::log10e; }

FOOTHILL_PORTABLE Number pow(Number z, Number w) {
  if (w == Number(0)) return 1;
  if (z == Number(0) && w.real() > 0) return 0;
  const Number power = w * cuda::log(z);
  // An angle that overflows had no right digit left, but the magnitude still has.
  const bool is_lost = std::isinf(power.imag()) && is_finite(z) && is_finite(w);
  return cuda::exp(is_lost ? Number(power.real()) : power);
}

FOOTHILL_PORTABLE Number cosh(Number z) {
  const Number turn(cos(z.imag()), sin(z.imag()));
  const double x = z.real();
  if (!(std::abs(x) > 700)) return {cosh(x) * turn.real(), sinh(x) * turn.imag()};
  return times_exp(std::abs(x), (x < 0 ? conj(turn) : turn) * 0.5);
}

FOOTHILL_PORTABLE Number sinh(Number z) {
  const Number turn(cos(z.imag()), sin(z.imag()));
  const double x = z.real();
  if (!(std::abs(x) > 700)) return {sinh(x) * turn.real(), cosh(x) * turn.imag()};
  return times_exp(std::abs(x), (x < 0 ? -conj(turn) : turn) * 0.5);
}

FOOTHILL_PORTABLE Number tanh(Number z) {
  const double x = z.real();
  const double sine = sin(z.imag());
  const double cosine = cos(z.imag());
  if (std::abs(x) > 20) return {std::copysign(1.0, x), 4 * sine * cosine * exp(-2 * std::abs(x))};
  const double s = sinh(x);
  const double norm = std::fma(s, s, cosine * cosine);
  return {s * cosh(x) / norm, sine * cosine / norm};
}

FOOTHILL_PORTABLE Number cos(Number z) { return cosh(times_i(z)); }
FOOTHILL_PORTABLE Number sin(Number z) { return over_i(sinh(times_i(z))); }
FOOTHILL_PORTABLE Number tan(Number z) { return over_i(tanh(times_i(z))); }

namespace {

// The imaginary part of asin(z), given √(1 - z) and √(1 + z).
FOOTHILL_INLINE double arcsine_height(Number z, Number below, Number above) {
  if (larger_part(z) > kHuge)
    return std::copysign(cuda::log(z).real() + std::numbers::ln2, z.imag());
  return asinh((conj(below) * above).imag());
}

}  // namespace

FOOTHILL_PORTABLE Number asin(Number z) {
  const Number below = sqrt(-z + 1.0);
  const Number above = sqrt(z + 1.0);
  const double across = larger_part(z) > kHuge ? std::abs(z.imag()) : (below * above).real();
  return {atan2(z.real(), across), arcsine_height(z, below, above)};
}

FOOTHILL_PORTABLE Number acos(Number z) {
  const Number below = sqrt(-z + 1.0);
  const Number above = sqrt(z + 1.0);
  return {2 * atan2(below.real(), above.real()), -arcsine_height(z, below, above)};
}

FOOTHILL_PORTABLE Number asinh(Number z) { return over_i(asin(times_i(z))); }

FOOTHILL_PORTABLE Number acosh(Number z) {
  const Number angle = acos(z);
  return {std::abs(angle.imag()), std::copysign(angle.real(), z.imag())};
}

FOOTHILL_PORTABLE Number atanh(Number z) {
  const double x = std::abs(z.real());
  const double y = z.imag();
  if (larger_part(z) > kHuge)
    return {(Number(1) / z).real(), std::copysign(std::numbers::pi / 2, y)};
  // At the pole, the square of y may be lost.
  const double real = x == 1 && std::abs(y) < 1 / kHuge
                          ? (std::numbers::ln2 - log(std::abs(y))) / 2
                          : log1p(4 * x / std::fma(1 - x, 1 - x, y * y)) / 4;
  const double across = x == 1 ? -y * y : std::fma(-y, y, std::fma(-x, x, 1.0));
  return {std::copysign(real, z.real()), atan2(2 * y, across) / 2};
}

FOOTHILL_PORTABLE Number atan(Number z) { return over_i(atanh(times_i(z))); }

}  // namespace library
}  // namespace foothill::cuda
