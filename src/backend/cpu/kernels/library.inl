// The elementary functions that math/elementary does not write itself: SLEEF's for vectors, and the
// standard library's for the fallback and for complex numbers.

namespace library {

#if FOOTHILL_HAS_VECTORS

// sleef.h declares a target's functions only if the whole file is compiled for that target. The
// finz_ ones give a lane the same result whatever its neighbours are.
#undef FOOTHILL_SLEEF_DOUBLE
#undef FOOTHILL_SLEEF_FLOAT
#if HWY_TARGET == HWY_AVX3
#define FOOTHILL_SLEEF_DOUBLE(name, ulp) Sleef_finz_##name##d8_##ulp##avx512f
#define FOOTHILL_SLEEF_FLOAT(name, ulp) Sleef_finz_##name##f16_##ulp##avx512f
#elif HWY_TARGET == HWY_AVX2
#define FOOTHILL_SLEEF_DOUBLE(name, ulp) Sleef_finz_##name##d4_##ulp##avx2
#define FOOTHILL_SLEEF_FLOAT(name, ulp) Sleef_finz_##name##f8_##ulp##avx2
#else
#define FOOTHILL_SLEEF_DOUBLE(name, ulp) Sleef_finz_##name##d2_##ulp##advsimd
#define FOOTHILL_SLEEF_FLOAT(name, ulp) Sleef_finz_##name##f4_##ulp##advsimd
#endif

template <class T>
using Raw = decltype(Vec<Simd<T>>::raw);

template <class T>
[[gnu::noinline]] Vec<Simd<T>> each(Vec<Simd<T>> x, T (*function)(T)) {
  std::array<T, Simd<T>::kLanes> lanes;
  hn::StoreU(x, typename Simd<T>::Tag(), lanes.data());
  for (T& lane : lanes) lane = function(lane);
  return hn::LoadU(typename Simd<T>::Tag(), lanes.data());
}

// SLEEF states its accuracy up to `limit`, and some of its functions lose the smallest subnormal
// number. The standard library takes those.
#define FOOTHILL_UNARY(name, T, sleef, limit)                                                      \
  extern "C" Raw<T> sleef(Raw<T>) noexcept;                                                        \
  [[maybe_unused]] FOOTHILL_INLINE Vec<Simd<T>> name(Vec<Simd<T>> x) {                             \
    const Simd<T> m;                                                                               \
    const Vec<Simd<T>> result{sleef(x.raw)};                                                       \
    const auto beyond =                                                                            \
        m.either(m.abs(x) > m.splat(limit), m.abs(x) == m.splat(LimitsOf<Simd<T>>::denorm_min())); \
    if (m.all(m.negate(beyond))) return result;                                                    \
    return m.select(beyond, each<T>(x, static_cast<T (*)(T)>(std::name)), result);                 \
  }
#define FOOTHILL_BINARY(name, T, sleef)                                                \
  extern "C" Raw<T> sleef(Raw<T>, Raw<T>) noexcept;                                    \
  [[maybe_unused]] FOOTHILL_INLINE Vec<Simd<T>> name(Vec<Simd<T>> x, Vec<Simd<T>> y) { \
    return Vec<Simd<T>>{sleef(x.raw, y.raw)};                                          \
  }
#define FOOTHILL_OF_DOUBLES(name, ulp, limit) \
  FOOTHILL_UNARY(name, double, FOOTHILL_SLEEF_DOUBLE(name, ulp), limit)
#define FOOTHILL_OF_FLOATS(name) \
  FOOTHILL_UNARY(name, float, FOOTHILL_SLEEF_FLOAT(name, u10), kAnySize)

inline constexpr float kAnySize = std::numeric_limits<float>::infinity();

FOOTHILL_OF_DOUBLES(acos, u10, kAnySize)
FOOTHILL_OF_DOUBLES(acosh, u10, 1e150)
FOOTHILL_OF_DOUBLES(asin, u10, kAnySize)
FOOTHILL_OF_DOUBLES(asinh, u10, 1e150)
FOOTHILL_OF_DOUBLES(atan, u10, kAnySize)
FOOTHILL_OF_DOUBLES(atanh, u10, kAnySize)
FOOTHILL_OF_DOUBLES(cos, u10, kAnySize)
FOOTHILL_OF_DOUBLES(cosh, u10, 709)
FOOTHILL_OF_DOUBLES(erf, u10, kAnySize)
FOOTHILL_OF_DOUBLES(erfc, u15, 26)
FOOTHILL_OF_DOUBLES(exp, u10, kAnySize)
FOOTHILL_OF_DOUBLES(exp2, u10, kAnySize)
FOOTHILL_OF_DOUBLES(expm1, u10, kAnySize)
FOOTHILL_OF_DOUBLES(log, u10, kAnySize)
FOOTHILL_OF_DOUBLES(log10, u10, kAnySize)
FOOTHILL_OF_DOUBLES(log1p, u10, 1e300)
FOOTHILL_OF_DOUBLES(log2, u10, kAnySize)
FOOTHILL_OF_DOUBLES(sin, u10, kAnySize)
FOOTHILL_OF_DOUBLES(sinh, u10, 709)
FOOTHILL_OF_DOUBLES(tan, u10, kAnySize)
FOOTHILL_OF_DOUBLES(tanh, u10, kAnySize)
FOOTHILL_BINARY(atan2, double, FOOTHILL_SLEEF_DOUBLE(atan2, u10))
FOOTHILL_BINARY(pow, double, FOOTHILL_SLEEF_DOUBLE(pow, u10))

FOOTHILL_OF_FLOATS(cos)
FOOTHILL_OF_FLOATS(sin)
FOOTHILL_OF_FLOATS(tan)
FOOTHILL_BINARY(pow, float, FOOTHILL_SLEEF_FLOAT(pow, u10))

#undef FOOTHILL_UNARY
#undef FOOTHILL_BINARY
#undef FOOTHILL_OF_DOUBLES
#undef FOOTHILL_OF_FLOATS

#else

// NOLINTBEGIN(misc-unused-using-decls): each file uses some of them
using math::complex::exp2, math::complex::expm1, math::complex::log1p, math::complex::log2,
    math::complex::pow;
using std::acos, std::acosh, std::asin, std::asinh, std::atan, std::atan2, std::atanh, std::cos,
    std::cosh, std::erf, std::erfc, std::exp, std::exp2, std::expm1, std::log, std::log10,
    std::log1p, std::log2, std::sin, std::sinh, std::tan, std::tanh;
// NOLINTEND(misc-unused-using-decls)

// The standard library makes an exception of a signalling NaN.
template <std::floating_point T>
T pow(T x, T y) {
  return x == 1 || y == 0 ? 1 : std::pow(x, y);
}

#endif

}  // namespace library
