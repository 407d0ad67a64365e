// Exact remainders, truncated (Fmod) and floored (Remainder).

// a mod b in [0, b), for a finite b > 0 and a quotient that a lane holds exactly. The rounded
// quotient is right or one too far from zero, and either way the fused remainder needs no rounding.
template <class M>
FOOTHILL_INLINE Vec<M> remainder_from_quotient(M m, Vec<M> a, Vec<M> b, Vec<M> quotient) {
  const Vec<M> r = m.neg_mul_add(m.trunc(quotient), b, a);
  return m.select(r < m.splat(0), r + b, r);
}

// a mod b for finite a >= b > 0, however large the quotient: long division of the significands,
// most of a significand's width at each step.
template <class M>
FOOTHILL_INLINE Vec<M> long_remainder(M m, Vec<M> a, Vec<M> b) {
  using T = typename M::Lane;
  constexpr int kFraction = kFractionBits<T>;
  // Few enough that a quotient taken from the reciprocal is off by less than a quarter.
  constexpr int kBitsPerStep = kFraction - 2;
  const typename M::template With<SignedLike<T>> mi;
  const auto one = mi.splat(1);

  const auto a_exponent = mi.max(mi.shift_right(mi.from_bits(a), kFraction), one);
  const auto b_exponent = mi.max(mi.shift_right(mi.from_bits(b), kFraction), one);
  const Vec<M> dividend = m.convert(mi.from_bits(a) - mi.shift_left(a_exponent - one, kFraction));
  const Vec<M> divisor = m.convert(mi.from_bits(b) - mi.shift_left(b_exponent - one, kFraction));

  const Vec<M> reciprocal = m.splat(1) / divisor;
  const Vec<M> rounder = m.splat(kRounder<T>);
  Vec<M> r = remainder_from_quotient(m, dividend, divisor, dividend / divisor);
  for (auto bits_left = a_exponent - b_exponent; !mi.all(bits_left == mi.splat(0));) {
    const auto bits = mi.min(bits_left, mi.splat(kBitsPerStep));
    const Vec<M> scale = m.from_bits(mi.shift_left(bits + mi.splat(kExponentBias<T>), kFraction));
    const Vec<M> quotient = m.mul_add(r, reciprocal * scale, rounder) - rounder;
    r = m.neg_mul_add(quotient, divisor, r * scale);  // signed, and smaller than the divisor
    bits_left = bits_left - bits;
  }
  r = m.select(r < m.splat(0), r + divisor, r);
  return r * m.splat(power_of_two<T>(-kFraction)) *
         m.from_bits(mi.shift_left(b_exponent, kFraction));
}

template <class M>
FOOTHILL_INLINE Vec<M> float_fmod(M m, Vec<M> x, Vec<M> y) {
  using T = typename M::Lane;
  using Limits = std::numeric_limits<T>;
  const Vec<M> a = m.abs(x);
  const Vec<M> b = m.abs(y);
  const Vec<M> quotient = a / b;
  const Vec<M> infinity = m.splat(Limits::infinity());
  if (m.all(m.both(quotient < m.splat(power_of_two<T>(Limits::digits)), b < infinity))) [[likely]] {
    return m.with_sign_of(remainder_from_quotient(m, a, b, quotient), x);
  }
  // The remainder of a rounded division is exact, so a second division can finish the work.
  if (m.all(m.both(quotient < m.splat(power_of_two<T>(2 * kFractionBits<T>)), b < infinity))) {
    const Vec<M> rest = m.neg_mul_add(m.trunc(quotient), b, a);
    return m.with_sign_of(remainder_from_quotient(m, rest, b, rest / b), x);
  }
  const auto defined = m.both(a < infinity, m.splat(0) < b);
  const auto divides = m.both(defined, a >= b);
  const Vec<M> one = m.splat(1);
  const Vec<M> r = long_remainder(m, m.select(divides, a, one), m.select(divides, b, one));
  return m.select(defined, m.with_sign_of(m.select(divides, r, a), x),
                  m.splat(Limits::quiet_NaN()));
}

// Vectors have no integer division, so this divides in floating point. By zero it gives 0.
template <class M>
FOOTHILL_INLINE Vec<M> integer_fmod(M m, Vec<M> a, Vec<M> b, bool narrow) {
  using T = typename M::Lane;
  using Float = FloatLike<T>;
  const typename M::template With<Float> mf;
  const typename M::template With<UnsignedLike<T>> mu;
  // The divisor's sign does not matter. The lowest integer keeps its own, which does no harm.
  b = m.from_bits(mu.max(mu.from_bits(m.abs(b)), mu.splat(1)));

  // A dividend that a float holds with a bit to spare gives an exact truncated quotient.
  constexpr T kSmall = T{1} << (kFractionBits<Float> - 1);
  const Vec<M> either = M::kFullArithmetic ? m.abs(a) : m.bit_or(m.abs(a), b);
  if (narrow || m.all(m.bit_and(either, m.splat(-kSmall)) == m.splat(0))) {
    const auto dividend = mf.convert_small(a);
    const auto divisor = M::kFullArithmetic ? mf.convert(b) : mf.convert_small(b);
    return m.convert_small(mf.neg_mul_add(mf.trunc(dividend / divisor), divisor, dividend));
  }
  // Where the steps below would be emulated, the scalar divider is faster.
  if constexpr (!M::kFullArithmetic) return m.each_lane(a, b, std::modulus<T>());

  // This reciprocal errs on the small side, so no step overshoots or overflows. Two steps leave
  // less than twice the divisor.
  const auto reciprocal =
      mf.splat(1 - power_of_two<Float>(2 - kFractionBits<Float>)) / mf.convert(b);
  Vec<M> r = a - m.convert(mf.convert(a) * reciprocal) * b;
  r = r - m.convert(mf.convert(r) * reciprocal) * b;
  const auto magnitude = mu.from_bits(m.abs(r));
  return m.with_sign_of(m.from_bits(mu.min(magnitude, magnitude - mu.from_bits(b))), a);
}

template <class T>
struct Fmod : Functor<T, 2> {
  static constexpr int kCost = sizeof(T) == 8 ? 70 : 22;

  template <class M>
  FOOTHILL_INLINE Vec<M> operator()(M m, Vec<M> x, Vec<M> y) const {
    if constexpr (std::is_integral_v<T>) {
      return integer_fmod(m, x, y, sizeof(T) < 4);
    } else {
      return float_fmod(m, x, y);
    }
  }
};

template <class T>
struct Remainder : Fmod<T> {
  template <class M>
  FOOTHILL_INLINE Vec<M> operator()(M m, Vec<M> x, Vec<M> y) const {
    const Vec<M> r = Fmod<T>::operator()(m, x, y);
    const Vec<M> zero = m.splat(0);
    const auto signs_differ = m.either(m.both(r < zero, zero < y), m.both(y < zero, zero < r));
    const Vec<M> floored = r + m.select(signs_differ, y, zero);
    if constexpr (std::is_integral_v<T>) {
      return floored;
    } else {
      return m.with_sign_of(m.abs(floored), y);
    }
  }
};
