// Logarithms, powers, and the inverse hyperbolic functions.

// x = 2^exponent * significand, with the significand from 3/4 to 3/2 in float, and from 1/√2 to √2
// in double.
template <class M>
struct Split {
  Vec<M> exponent;
  Vec<M> significand;
};

// For a positive, finite and normal x.
template <class M>
FOOTHILL_INLINE Split<M> split_normal(M m, Vec<M> x) {
  using T = Lane<M>;
  using Bits = UnsignedLike<T>;
  constexpr auto kOne = std::bit_cast<Bits>(T{1});
  constexpr T kLeast = FloatLanes<M> ? 0.75 : std::numbers::sqrt2 / 2;
  constexpr Bits kToNextPower = kOne - std::bit_cast<Bits>(kLeast);
  constexpr T kWhole = power_of_two<T>(kFractionBits<T>);  // its low bits count in ones
  const typename M::template With<Bits> mu;
  const auto field = mu.shift_right(mu.from_bits(x) + mu.splat(kToNextPower), kFractionBits<T>);
  return {m.from_bits(mu.bit_or(field, mu.from_bits(m.splat(kWhole)))) -
              m.splat(kWhole + kExponentBias<T>),
          m.from_bits(mu.from_bits(x) + mu.splat(kOne) - mu.shift_left(field, kFractionBits<T>))};
}

// For any float. Where the logarithm is not finite, it stands in the exponent.
template <class M>
FOOTHILL_INLINE Split<M> split(M m, Vec<M> x) requires M::kShortcuts {
  const Vec<M> significand = m.significand(x);
  return {m.exponent(x) - m.exponent(significand), significand};
}

template <class M>
FOOTHILL_INLINE Split<M> split(M m, Vec<M> x) {
  const Vec<M> infinity = m.splat(LimitsOf<M>::infinity());
  const auto normal = x >= m.splat(LimitsOf<M>::min());
  if (m.all(m.both(normal, x < infinity))) [[likely]] {
    return split_normal(m, x);
  }
  const Split<M> parts = split_normal(m, m.select(normal, x, x * m.splat(0x1p23F)));
  const Vec<M> zero = m.splat(0);
  const Vec<M> special = m.select(x == zero, m.neg(infinity),
                                  m.select(x < zero, m.splat(LimitsOf<M>::quiet_NaN()), x));
  return {m.select(m.both(zero < x, x < infinity),
                   parts.exponent - m.select(normal, zero, m.splat(23)), special),
          parts.significand};
}

// (log(1 + f) - f) / f² in float, for 1 + f between 3/4 and 3/2, within 4.9e-09.
FOOTHILL_INLINE auto log_series(auto m, auto f) {
  constexpr std::array kSeries = {-0.045131817F, 0.10470465F,  -0.13163681F,
                                  0.14477932F,   -0.16646951F, 0.19990838F,
                                  -0.25000107F,  0.3333345F,   -0.5F};
  return polynomial(m, f, kSeries);
}

// log(2^exponent * (1 + f))
FOOTHILL_INLINE auto joined_log(auto m, auto exponent, auto f) {
  return m.mul_add(exponent, m.splat(std::numbers::ln2_v<float>),
                   m.mul_add(f * f, log_series(m, f), f));
}

// factor * log(1 + f) + small, with all the digits of the factor.
FOOTHILL_INLINE auto scaled_log(auto m, auto f, double factor, auto small) {
  const auto high = static_cast<float>(factor);
  const auto low = static_cast<float>(factor - high);
  const auto rest = m.mul_add(f * log_series(m, f), m.splat(high), m.splat(low));
  return m.mul_add(f, m.splat(high), m.mul_add(f, rest, small));
}

template <class M>
FOOTHILL_INLINE Vec<M> log(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    const Split<M> parts = split(m, x);
    return joined_log(m, parts.exponent, parts.significand - m.splat(1));
  } else {
    return library::log(x);
  }
}

template <class M>
FOOTHILL_INLINE Vec<M> log2(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    const Split<M> parts = split(m, x);
    return parts.exponent +
           scaled_log(m, parts.significand - m.splat(1), std::numbers::log2e, m.splat(0));
  } else {
    return library::log2(x);
  }
}

template <class M>
FOOTHILL_INLINE Vec<M> log10(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    constexpr float kOfTwoHigh = 0x1.344p-2F;
    constexpr float kOfTwoLow = 0x1.3509f8p-18F;
    const Split<M> parts = split(m, x);
    return m.mul_add(parts.exponent, m.splat(kOfTwoHigh),
                     scaled_log(m, parts.significand - m.splat(1), std::numbers::log10e,
                                parts.exponent * m.splat(kOfTwoLow)));
  } else {
    return library::log10(x);
  }
}

template <class M>
FOOTHILL_INLINE Vec<M> log1p(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    const typename M::template With<uint32_t> mu;
    const Vec<M> one = m.splat(1);
    const Vec<M> sum = one + x;
    const Split<M> parts = split_normal(m, sum);
    // Takes the significand again from x, whose low bits the sum has lost.
    const Vec<M> scale =
        m.from_bits(mu.from_bits(one) + mu.from_bits(parts.significand) - mu.from_bits(sum));
    const Vec<M> near = joined_log(m, parts.exponent, m.mul_add(x, scale, scale - one));
    const Vec<M> result = m.with_sign_of(m.abs(near), x);
    const auto ordinary = m.both(m.splat(0) < sum, sum < m.splat(0x1p100F));
    return m.all(ordinary) ? result : m.select(ordinary, result, log(m, sum));
  } else {
    return library::log1p(x);
  }
}

// log(1 + x), for x between 0 and 1.
template <class M>
FOOTHILL_INLINE Vec<M> log1p_of_fraction(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    // x + x² P(x), within 3.4e-8.
    constexpr std::array kSeries = {5.3654225e-03F,  -3.00683e-02F,  7.920883e-02F,
                                    -1.3754188e-01F, 1.9153848e-01F, -2.4857217e-01F,
                                    3.332133e-01F,   -4.9999648e-01F};
    return m.mul_add(x * x, polynomial(m, x, kSeries), x);
  } else {
    return library::log1p(x);
  }
}

// For a positive, finite and normal x.
template <class M>
FOOTHILL_INLINE Vec<M> rough_log2(M m, Vec<M> x) {
  // log2((1 + s) / (1 - s)) = s P(s²) for |s| <= 0.1716, within 4.3e-12.
  constexpr std::array kSeries = {3.407346035442126e-01, 4.116724877713909e-01,
                                  5.770835886022866e-01, 9.617966733241066e-01,
                                  2.885390081790099e+00};
  const Split<M> parts = split_normal(m, x);
  const Vec<M> s = (parts.significand - m.splat(1)) / (parts.significand + m.splat(1));
  return m.mul_add(s, polynomial(m, s * s, kSeries), parts.exponent);
}

// log(x + √(x² + offset))
template <class M>
FOOTHILL_INLINE Vec<M> rough_area(M m, Vec<M> x, Vec<M> offset) {
  return rough_log2(m, x + m.sqrt(m.mul_add(x, x, offset))) * m.splat(std::numbers::ln2);
}

template <class M>
FOOTHILL_INLINE Vec<M> asinh(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    const Vec<M> a = m.abs(x);
    const auto ordinary = m.both(m.splat(0x1p-12F) < a, a < m.splat(LimitsOf<M>::infinity()));
    const Vec<M> area = via_double<rough_area<Doubles<M>>>(m, a, m.splat(1));
    return m.select(ordinary, m.with_sign_of(area, x), x);
  } else {
    return library::asinh(x);
  }
}

template <class M>
FOOTHILL_INLINE Vec<M> acosh(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    const Vec<M> area = via_double<rough_area<Doubles<M>>>(m, x, m.splat(-1));
    return m.select(x < m.splat(1), m.splat(LimitsOf<M>::quiet_NaN()),
                    m.select(x < m.splat(LimitsOf<M>::infinity()), area, x));
  } else {
    return library::acosh(x);
  }
}

template <class M>
FOOTHILL_INLINE Vec<M> rough_atanh(M m, Vec<M> x) {
  return rough_log2(m, (m.splat(1) + x) / (m.splat(1) - x)) * m.splat(std::numbers::ln2 / 2);
}

// What an odd function with poles at ±1 gives at and beyond them.
template <class M>
FOOTHILL_INLINE Vec<M> within_poles(M m, Vec<M> x, Vec<M> magnitude) {
  const Vec<M> a = m.abs(x);
  const Vec<M> beyond = m.select(a == m.splat(1), m.splat(LimitsOf<M>::infinity()),
                                 m.splat(LimitsOf<M>::quiet_NaN()));
  return m.with_sign_of(m.select(a < m.splat(1), magnitude, beyond), x);
}

template <class M>
FOOTHILL_INLINE Vec<M> atanh(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    const Vec<M> a = m.abs(x);
    return within_poles(
        m, x, m.select(a < m.splat(0x1p-13F), a, via_double<rough_atanh<Doubles<M>>>(m, a)));
  } else {
    return library::atanh(x);
  }
}

template <class M>
FOOTHILL_INLINE Vec<M> rough_pow(M m, Vec<M> x, Vec<M> y) {
  return rough_exp2(m, limited(m, y * rough_log2(m, x), -200, 200));
}

// A negative exponent gives the whole part of the fraction, and 0 for a base of 0.
template <class T>
FOOTHILL_NOT_INLINE T whole_power(T base, T exponent) {
  if (exponent < 0) {
    if (base != 1 && base != -1) return 0;
    exponent &= 1;
  }
  T result = 1;
  for (; exponent != 0; exponent >>= 1, base = wrapping_product(base, base)) {
    if ((exponent & 1) != 0) result = wrapping_product(result, base);
  }
  return result;
}

template <class M>
FOOTHILL_INLINE Vec<M> pow(M m, Vec<M> x, Vec<M> y) {
  if constexpr (IntegerLanes<M>) {
    return m.each_lane(x, y, whole_power<Lane<M>>);
  } else if constexpr (FloatLanes<M>) {
    const Vec<M> zero = m.splat(0);
    const Vec<M> infinity = m.splat(LimitsOf<M>::infinity());
    const Vec<M> a = m.abs(x);
    const Vec<M> magnitude = via_double<rough_pow<Doubles<M>>>(m, a, y);
    const auto bounded = m.both(a < infinity, m.abs(y) < infinity);
    if (m.all(m.both(bounded, zero < x))) [[likely]] {
      return magnitude;
    }
    const Vec<M> half = y * m.splat(0.5F);
    const Vec<M> of_negative =
        m.select(m.trunc(y) == y, m.select(m.trunc(half) == half, magnitude, m.neg(magnitude)),
                 m.splat(LimitsOf<M>::quiet_NaN()));
    const Vec<M> result = m.select(x < zero, of_negative, magnitude);
    const auto ordinary = m.both(bounded, zero < a);
    return m.all(ordinary) ? result : m.select(ordinary, result, library::pow(x, y));
  } else {
    return library::pow(x, y);
  }
}
