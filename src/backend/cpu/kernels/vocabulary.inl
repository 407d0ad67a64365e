// The vocabulary that functors are written in (see math/functor.h), for the target being compiled.

using namespace math;

// Each factor is a normal number, so only the last product can round.
template <class M>
FOOTHILL_INLINE Vec<M> scale_in_two_steps(M m, Vec<M> x, Vec<M> n) {
  const typename M::template With<uint32_t> mu;
  const auto sum = mu.from_bits(n + m.splat(kRounder<float> + 2 * kExponentBias<float>));
  const auto half = mu.shift_right(sum, 1);
  return x * m.from_bits(mu.shift_left(half, kFractionBits<float>)) *
         m.from_bits(mu.shift_left(sum - half, kFractionBits<float>));
}

// One lane. It serves the fallback target, and complex numbers on every target.
template <class T>
struct Plain {
  using Lane = T;
  using Vec = T;
  using Mask = bool;
  template <class U>
  using With = Plain<U>;
  static constexpr int64_t kLanes = 1;
  // Whether one instruction multiplies these lanes, and one converts them to floating point.
  static constexpr bool kFullArithmetic = true;
  // Whether there are the instructions that only AVX-512 has: see Simd.
  static constexpr bool kShortcuts = false;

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

  // Between the lower or upper half of some float lanes, and as many doubles.
  static double lower_doubles(T x) { return x; }
  static double upper_doubles(T x) { return x; }
  static T from_doubles(double lower, double /*upper*/) { return static_cast<T>(lower); }

  static T mul_add(T a, T b, T c) {
    if constexpr (Complex<T>) {
      return (a.imag() == 0 ? a.real() * b : a * b) + c;  // 0 × ∞ must not spoil the other part
    } else if constexpr (std::is_integral_v<T>) {
      return a * b + c;
    } else {
      return std::fma(a, b, c);
    }
  }
  static T neg_mul_add(T a, T b, T c) { return std::fma(-a, b, c); }
  static T ceil(T x) { return std::ceil(x); }
  static T trunc(T x) { return std::trunc(x); }
  static T floor(T x) { return std::floor(x); }
  static T round(T x) { return std::nearbyint(x); }  // halves go to the even side
  static T sqrt(T x) { return std::sqrt(x); }
  static T neg(T x) { return -x; }
  static T conjugate(T x) {
    if constexpr (Complex<T>) return std::conj(x);
    return x;
  }
  // x 2^n in float, for a whole n with |n| <= 250.
  static T scale(T x, T n) { return scale_in_two_steps(Plain(), x, n); }
  // Where either is NaN, these give x.
  static T at_most(T x, T limit) { return limit < x ? limit : x; }
  static T at_least(T x, T limit) { return x < limit ? limit : x; }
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
  // Negates x where `sign` has its sign bit.
  static T flip_sign(T x, T sign) { return std::signbit(sign) ? -x : x; }
  static bool sign_bit(T x) { return std::signbit(x); }
  static bool is_nan(T x) { return !(x == x); }  // NOLINT(misc-redundant-expression)

  static T bit_and(T a, T b) { return a & b; }
  static T bit_xor(T a, T b) { return a ^ b; }
  static T bit_or(T a, T b) { return a | b; }
  static T shift_left(T x, int count) { return x << count; }
  static T shift_right(T x, int count) { return x >> count; }
  static T shift_each_left(T x, T count) { return x << count; }
  static T shift_each_right(T x, T count) { return x >> count; }

  static T select(bool condition, T yes, T no) { return condition ? yes : no; }
  static bool both(bool a, bool b) { return a && b; }
  static bool either(bool a, bool b) { return a || b; }
  static bool negate(bool condition) { return !condition; }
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
