// The vocabulary that functors are written in (see math/functor.h), for the target being compiled.

using namespace math;

// One lane. It serves the fallback target, and complex numbers on every target.
template <class T>
struct Plain {
  using Lane = T;
  using Vec = T;
  template <class U>
  using With = Plain<U>;
  static constexpr int64_t kLanes = 1;
  // Whether one instruction multiplies these lanes, and one converts them to floating point.
  static constexpr bool kFullArithmetic = true;

  static T splat(T value) { return value; }
  // The same bits, from a lane of the same width.
  template <class U>
  static T from_bits(U x) {
    return std::bit_cast<T>(x);
  }
  // The same value, between an integer and a float of one width. It truncates, and must be in
  // range.
  template <class U>
  static T convert(U x) {
    return static_cast<T>(x);
  }
  // The same, but only for whole numbers below 2^(fraction bits - 1).
  template <class U>
  static T convert_small(U x) {
    return static_cast<T>(x);
  }

  static T mul_add(T a, T b, T c) { return std::fma(a, b, c); }
  static T neg_mul_add(T a, T b, T c) { return std::fma(-a, b, c); }
  static T ceil(T x) { return std::ceil(x); }
  static T trunc(T x) { return std::trunc(x); }
  // Neither is for NaN.
  static T min(T a, T b) { return b < a ? b : a; }
  static T max(T a, T b) { return a < b ? b : a; }
  // The lowest integer stays as it is.
  static T abs(T x) {
    if constexpr (std::is_integral_v<T>) {
      return x < 0 ? static_cast<T>(0 - static_cast<UnsignedLike<T>>(x)) : x;
    } else {
      return std::abs(x);
    }
  }
  // `magnitude` has no sign of its own. An integer one must be 0 where `sign` is.
  static T with_sign_of(T magnitude, T sign) {
    if constexpr (std::is_integral_v<T>) {
      return sign < 0 ? -magnitude : magnitude;
    } else {
      return std::copysign(magnitude, sign);
    }
  }

  static T bit_and(T a, T b) { return a & b; }
  static T bit_or(T a, T b) { return a | b; }
  static T shift_left(T x, int count) { return x << count; }
  static T shift_right(T x, int count) { return x >> count; }

  static T select(bool condition, T yes, T no) { return condition ? yes : no; }
  static bool both(bool a, bool b) { return a && b; }
  static bool either(bool a, bool b) { return a || b; }
  static bool all(bool condition) { return condition; }

  template <class Function>
  static T each_lane(T a, T b, Function function) {
    return function(a, b);
  }
};

#if FOOTHILL_HAS_VECTORS

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
struct Simd {
  using Lane = T;
  using Tag = hn::ScalableTag<T>;
  using Vec = hn::Vec<Tag>;
  using Mask = hn::Mask<Tag>;
  template <class U>
  using With = Simd<U>;
  static constexpr int64_t kLanes = HWY_LANES(T);
  static constexpr bool kFullArithmetic =
      HWY_TARGET == HWY_AVX3 || !std::is_integral_v<T> || sizeof(T) < 8;

  FOOTHILL_INLINE static Vec splat(T value) { return hn::Set(Tag(), value); }

  template <class V>
  FOOTHILL_INLINE static Vec from_bits(V x) {
    return hn::BitCast(Tag(), x);
  }

  template <class V>
  FOOTHILL_INLINE static Vec convert(V x) {
    // The bare instructions: Highway spends three more on values out of range.
#if HWY_TARGET == HWY_AVX3
    if constexpr (std::is_same_v<T, int32_t>) return Vec{_mm512_cvttps_epi32(x.raw)};
    if constexpr (std::is_same_v<T, int64_t>) return Vec{_mm512_cvttpd_epi64(x.raw)};
#elif HWY_TARGET == HWY_AVX2
    if constexpr (std::is_same_v<T, int32_t>) return Vec{_mm256_cvttps_epi32(x.raw)};
#endif
    return hn::ConvertTo(Tag(), x);
  }

  template <class V>
  FOOTHILL_INLINE static Vec convert_small(V x) {
    if constexpr (HWY_TARGET != HWY_AVX2 || sizeof(T) == 4) {
      return convert(x);
    } else if constexpr (std::is_integral_v<T>) {  // AVX2 has no 64-bit conversions
      const auto rounder = Simd<double>::splat(kRounder<double>);
      return from_bits(x + rounder) - from_bits(rounder);
    } else {
      const Vec rounder = splat(kRounder<double>);
      return from_bits(x + Simd<int64_t>::from_bits(rounder)) - rounder;
    }
  }

  FOOTHILL_INLINE static Vec mul_add(Vec a, Vec b, Vec c) { return hn::MulAdd(a, b, c); }
  FOOTHILL_INLINE static Vec neg_mul_add(Vec a, Vec b, Vec c) { return hn::NegMulAdd(a, b, c); }
  FOOTHILL_INLINE static Vec ceil(Vec x) { return hn::Ceil(x); }
  FOOTHILL_INLINE static Vec trunc(Vec x) { return hn::Trunc(x); }
  FOOTHILL_INLINE static Vec min(Vec a, Vec b) { return hn::Min(a, b); }
  FOOTHILL_INLINE static Vec max(Vec a, Vec b) { return hn::Max(a, b); }
  FOOTHILL_INLINE static Vec abs(Vec x) { return hn::Abs(x); }
  FOOTHILL_INLINE static Vec with_sign_of(Vec magnitude, Vec sign) {
#if HWY_TARGET == HWY_AVX2
    if constexpr (std::is_same_v<T, int32_t>)
      return Vec{_mm256_sign_epi32(magnitude.raw, sign.raw)};
#endif
    if constexpr (std::is_integral_v<T>) {
      return select(sign < splat(0), hn::Neg(magnitude), magnitude);
    } else {
      return hn::CopySignToAbs(magnitude, sign);
    }
  }

  FOOTHILL_INLINE static Vec bit_and(Vec a, Vec b) { return hn::And(a, b); }
  FOOTHILL_INLINE static Vec bit_or(Vec a, Vec b) { return hn::Or(a, b); }
  FOOTHILL_INLINE static Vec shift_left(Vec x, int count) { return hn::ShiftLeftSame(x, count); }
  FOOTHILL_INLINE static Vec shift_right(Vec x, int count) { return hn::ShiftRightSame(x, count); }

  FOOTHILL_INLINE static Vec select(Mask condition, Vec yes, Vec no) {
    return hn::IfThenElse(condition, yes, no);
  }
  FOOTHILL_INLINE static Mask both(Mask a, Mask b) { return hn::And(a, b); }
  FOOTHILL_INLINE static Mask either(Mask a, Mask b) { return hn::Or(a, b); }
  FOOTHILL_INLINE static bool all(Mask condition) { return hn::AllTrue(Tag(), condition); }

  template <class Function>
  FOOTHILL_INLINE static Vec each_lane(Vec a, Vec b, Function function) {
    std::array<T, kLanes> left;
    std::array<T, kLanes> right;
    hn::StoreU(a, Tag(), left.data());
    hn::StoreU(b, Tag(), right.data());
#pragma GCC unroll 16
    for (size_t i = 0; i < left.size(); ++i) left[i] = function(left[i], right[i]);
    return hn::LoadU(Tag(), left.data());
  }
};

template <class T>
using Vocabulary = std::conditional_t<Complex<T>, Plain<T>, Simd<T>>;

#else

template <class T>
using Vocabulary = Plain<T>;

#endif
