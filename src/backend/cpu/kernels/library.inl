// The elementary functions that math/elementary does not write itself: SLEEF's for vectors, and the
// standard library's for the fallback and for complex numbers.

namespace library {

// The standard library makes an exception of a signalling NaN.
template <std::floating_point T>
T pow(T x, T y) {
  return x == 1 || y == 0 ? 1 : std::pow(x, y);
}

using std::atan2;  // NOLINT(misc-unused-using-decls): only some files use it

#if FOOTHILL_HAS_VECTORS

inline constexpr auto kTargetIndex =
    static_cast<size_t>(HWY_TARGET == HWY_AVX3   ? SimdTarget::kAvx512
                        : HWY_TARGET == HWY_AVX2 ? SimdTarget::kAvx2
                                                 : SimdTarget::kNeon);
inline constexpr float kAnySize = std::numeric_limits<float>::infinity();

template <class T>
using Raw = decltype(Vec<Simd<T>>::raw);

template <class T>
[[gnu::noinline]] Vec<Simd<T>> each(Vec<Simd<T>> x, T (*function)(T)) {
  std::array<T, Simd<T>::kLanes> lanes;
  hn::StoreU(x, typename Simd<T>::Tag(), lanes.data());
  for (T& lane : lanes) lane = function(lane);
  return hn::LoadU(typename Simd<T>::Tag(), lanes.data());
}

template <class T>
[[gnu::noinline]] Vec<Simd<T>> each(Vec<Simd<T>> x, Vec<Simd<T>> y, T (*function)(T, T)) {
  return Simd<T>::each_lane(x, y, function);
}

template <class T, class... Rest>
FOOTHILL_INLINE Vec<Simd<T>> call(void* function, Vec<Simd<T>> x, Rest... rest) {
#if defined(__clang__) && HWY_ARCH_X86
  const Vec<Simd<T>> last = std::array{x, rest...}.back();
  (HWY_TARGET == HWY_AVX3 ? call_with_avx512 : call_with_avx2)(function, &x, &last);
  return x;
#else
  using Function = Raw<T> (*)(Raw<T>, decltype(rest.raw)...) noexcept;
  return Vec<Simd<T>>{reinterpret_cast<Function>(function)(x.raw, rest.raw...)};
#endif
}

// SLEEF states its accuracy up to `limit`, and some of its functions lose the smallest subnormal
// number. The standard library takes those, and everything if SLEEF was not loaded.
#define FOOTHILL_UNARY(name, T, ulp, limit)                                                        \
  [[maybe_unused]] FOOTHILL_INLINE Vec<Simd<T>> name(Vec<Simd<T>> x) {                             \
    const Simd<T> m;                                                                               \
    void* const sleef = sleef_by_target[kTargetIndex].name##_##T;                                  \
    if (sleef == nullptr) return each<T>(x, static_cast<T (*)(T)>(std::name));                     \
    const Vec<Simd<T>> result = call<T>(sleef, x);                                                 \
    const auto beyond =                                                                            \
        m.either(m.abs(x) > m.splat(limit), m.abs(x) == m.splat(LimitsOf<Simd<T>>::denorm_min())); \
    if (m.all(m.negate(beyond))) return result;                                                    \
    return m.select(beyond, each<T>(x, static_cast<T (*)(T)>(std::name)), result);                 \
  }
#define FOOTHILL_BINARY(name, T, ulp)                                                  \
  [[maybe_unused]] FOOTHILL_INLINE Vec<Simd<T>> name(Vec<Simd<T>> x, Vec<Simd<T>> y) { \
    void* const sleef = sleef_by_target[kTargetIndex].name##_##T;                      \
    if (sleef == nullptr) return each<T>(x, y, static_cast<T (*)(T, T)>(name));        \
    return call<T>(sleef, x, y);                                                       \
  }

FOOTHILL_SLEEF_FUNCTIONS(FOOTHILL_UNARY, FOOTHILL_BINARY)

#undef FOOTHILL_UNARY
#undef FOOTHILL_BINARY

#else

// NOLINTBEGIN(misc-unused-using-decls): each file uses some of them
using math::complex::exp2, math::complex::expm1, math::complex::log1p, math::complex::log2,
    math::complex::pow;
using std::acos, std::acosh, std::asin, std::asinh, std::atan, std::atanh, std::cos, std::cosh,
    std::erf, std::erfc, std::exp, std::exp2, std::expm1, std::log, std::log10, std::log1p,
    std::log2, std::sin, std::sinh, std::tan, std::tanh;
// NOLINTEND(misc-unused-using-decls)

#endif

}  // namespace library
