// The vocabulary that functors are written in (see math/functor.h), for the target being compiled.

using namespace math;

#include "math/plain.inl"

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
  static constexpr bool kShortcuts = HWY_TARGET == HWY_AVX3 && std::is_same_v<T, float>;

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

  FOOTHILL_INLINE static auto lower_doubles(Vec x) {
    return hn::PromoteTo(hn::ScalableTag<double>(), hn::LowerHalf(hn::Half<Tag>(), x));
  }
  FOOTHILL_INLINE static auto upper_doubles(Vec x) {
    return hn::PromoteTo(hn::ScalableTag<double>(), hn::UpperHalf(hn::Half<Tag>(), x));
  }
  template <class V>
  FOOTHILL_INLINE static Vec from_doubles(V lower, V upper) {
    return hn::Combine(Tag(), hn::DemoteTo(hn::Half<Tag>(), upper),
                       hn::DemoteTo(hn::Half<Tag>(), lower));
  }

  FOOTHILL_INLINE static Vec mul(Vec a, Vec b) { return a * b; }
  FOOTHILL_INLINE static Vec mul_add(Vec a, Vec b, Vec c) {
    if constexpr (std::is_integral_v<T>) {
      return a * b + c;
    } else {
      return hn::MulAdd(a, b, c);
    }
  }
  FOOTHILL_INLINE static Vec neg_mul_add(Vec a, Vec b, Vec c) { return hn::NegMulAdd(a, b, c); }
  FOOTHILL_INLINE static Vec ceil(Vec x) { return hn::Ceil(x); }
  FOOTHILL_INLINE static Vec trunc(Vec x) { return hn::Trunc(x); }
  FOOTHILL_INLINE static Vec floor(Vec x) { return hn::Floor(x); }
  FOOTHILL_INLINE static Vec round(Vec x) { return hn::Round(x); }
  FOOTHILL_INLINE static Vec sqrt(Vec x) { return hn::Sqrt(x); }
  FOOTHILL_INLINE static Vec neg(Vec x) { return hn::Neg(x); }
  FOOTHILL_INLINE static Vec conjugate(Vec x) { return x; }
  FOOTHILL_INLINE static Vec scale(Vec x, Vec n) {
#if HWY_TARGET == HWY_AVX3
    return Vec{_mm512_scalef_ps(x.raw, n.raw)};
#else
    return scale_in_two_steps(Simd(), x, n);
#endif
  }
  // With a NaN or two zeros, x86's instructions give their second operand.
  FOOTHILL_INLINE static Vec at_most(Vec x, Vec limit) {
    return HWY_ARCH_X86 ? hn::Min(limit, x) : select(limit < x, limit, x);
  }
  FOOTHILL_INLINE static Vec at_least(Vec x, Vec limit) {
    return HWY_ARCH_X86 ? hn::Max(limit, x) : select(x < limit, limit, x);
  }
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
  FOOTHILL_INLINE static Vec flip_sign(Vec x, Vec sign) {
    return hn::Xor(x, hn::And(sign, hn::SignBit(Tag())));
  }
  FOOTHILL_INLINE static Mask sign_bit(Vec x) {
    if constexpr (std::is_integral_v<T>) {
      return x < splat(0);
    } else {
      using Signed = Simd<SignedLike<T>>;
      return hn::RebindMask(Tag(), Signed::from_bits(x) < Signed::splat(0));
    }
  }
  FOOTHILL_INLINE static Mask is_nan(Vec x) {
    if constexpr (std::is_integral_v<T>) {
      return splat(1) == splat(0);
    } else {
      return hn::IsNaN(x);
    }
  }

  FOOTHILL_INLINE static Vec bit_xor(Vec a, Vec b) { return hn::Xor(a, b); }
  FOOTHILL_INLINE static Vec bit_and(Vec a, Vec b) { return hn::And(a, b); }
  FOOTHILL_INLINE static Vec bit_or(Vec a, Vec b) { return hn::Or(a, b); }
  FOOTHILL_INLINE static Vec shift_left(Vec x, int count) { return hn::ShiftLeftSame(x, count); }
  FOOTHILL_INLINE static Vec shift_right(Vec x, int count) { return hn::ShiftRightSame(x, count); }
  FOOTHILL_INLINE static Vec shift_each_left(Vec x, Vec count) { return x << count; }
  FOOTHILL_INLINE static Vec shift_each_right(Vec x, Vec count) { return x >> count; }

  FOOTHILL_INLINE static Vec select(Mask condition, Vec yes, Vec no) {
    return hn::IfThenElse(condition, yes, no);
  }
  FOOTHILL_INLINE static Mask both(Mask a, Mask b) { return hn::And(a, b); }
  FOOTHILL_INLINE static Mask either(Mask a, Mask b) { return hn::Or(a, b); }
  FOOTHILL_INLINE static Mask negate(Mask condition) { return hn::Not(condition); }
  FOOTHILL_INLINE static bool all(Mask condition) { return hn::AllTrue(Tag(), condition); }

#if HWY_TARGET == HWY_AVX3
  // Good to 14 bits.
  FOOTHILL_INLINE static Vec estimate_rsqrt(Vec x) { return Vec{_mm512_rsqrt14_ps(x.raw)}; }
  // floor(log2(|x|))
  FOOTHILL_INLINE static Vec exponent(Vec x) { return Vec{_mm512_getexp_ps(x.raw)}; }
  // From 3/4 to 3/2. It is 1 for zero and infinity, and NaN below zero.
  FOOTHILL_INLINE static Vec significand(Vec x) {
    constexpr auto kSign =
        static_cast<_MM_MANTISSA_SIGN_ENUM>(_MM_MANT_SIGN_zero | _MM_MANT_SIGN_nan);
    return Vec{_mm512_getmant_ps(x.raw, _MM_MANT_NORM_p75_1p5, kSign)};
  }
  // By the low five bits of the index.
  FOOTHILL_INLINE static Vec look_up(const std::array<float, 32>& table, auto index) {
    return Vec{_mm512_permutex2var_ps(_mm512_loadu_ps(table.data()), index.raw,
                                      _mm512_loadu_ps(&table[16]))};
  }
#endif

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
