// Exponentials, and the hyperbolic functions.

inline constexpr float kLn2High = 0x1.62e430p-1F;
inline constexpr float kLn2Low = -0x1.05c610p-29F;

template <class M>
FOOTHILL_INLINE Vec<M> nearest_multiple_of_ln2(M m, Vec<M> x) {
  const Vec<M> rounder = m.splat(kRounder<float>);
  return m.mul_add(x, m.splat(std::numbers::log2e_v<float>), rounder) - rounder;
}

// exp(x) 2^shift in float, for |x| <= 110.
template <int kShift>
FOOTHILL_INLINE auto scaled_exp(auto m, auto x) {
  // exp(r) = 1 + r + r² P(r) for |r| <= ln(2) / 2, within 3.2e-9.
  constexpr std::array kSeries = {1.3820437e-03F, 8.36868e-03F, 4.166827e-02F, 1.6666521e-01F,
                                  4.9999994e-01F};
  const auto n = nearest_multiple_of_ln2(m, x);
  const auto r = m.neg_mul_add(n, m.splat(kLn2Low), m.neg_mul_add(n, m.splat(kLn2High), x));
  const auto fraction = m.mul_add(r * r, polynomial(m, r, kSeries), r) + m.splat(1);
  return m.scale(fraction, kShift == 0 ? n : n + m.splat(kShift));
}

template <class M>
FOOTHILL_INLINE Vec<M> exp(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    return scaled_exp<0>(m, limited(m, x, -110, 89));
  } else {
    return library::exp(x);
  }
}

// exp(-x), for x that is not negative.
template <class M>
FOOTHILL_INLINE Vec<M> decay(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    return scaled_exp<0>(m, m.neg(m.at_most(x, m.splat(110))));
  } else {
    return library::exp(m.neg(x));
  }
}

// 2^x in float, for |x| <= 160.
FOOTHILL_INLINE auto bounded_exp2(auto m, auto x) {
  // For |r| <= 1/2, within 3e-9.
  constexpr std::array kSeries = {1.5326461e-04F, 1.3390806e-03F, 9.618506e-03F, 5.55036e-02F,
                                  2.4022648e-01F, 6.931472e-01F,  1.0F};
  const auto n = m.round(x);
  return m.scale(polynomial(m, x - n, kSeries), n);
}

template <class M>
FOOTHILL_INLINE Vec<M> exp2(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    return bounded_exp2(m, limited(m, x, -160, 128));
  } else {
    return library::exp2(x);
  }
}

// For |x| <= 1000.
template <class M>
FOOTHILL_INLINE Vec<M> rough_exp2(M m, Vec<M> x) {
  // For |r| <= 1/2, within 2.5e-9. The last is 1, so that whole powers are exact.
  constexpr std::array kSeries = {1.534581128618127e-04,
                                  1.339993121330556e-03,
                                  9.618488959782312e-03,
                                  5.550328776983025e-02,
                                  2.402264689060947e-01,
                                  6.931472057372576e-01,
                                  1.0};
  const typename M::template With<uint64_t> mu;
  const Vec<M> rounder = m.splat(kRounder<double> + kExponentBias<double>);
  const Vec<M> biased = x + rounder;
  return polynomial(m, x - (biased - rounder), kSeries) *
         m.from_bits(mu.shift_left(mu.from_bits(biased), kFractionBits<double>));
}

template <class M>
FOOTHILL_INLINE Vec<M> expm1(M m, Vec<M> input) {
  if constexpr (FloatLanes<M>) {
    // expm1(r) = r + r² P(r) for |r| <= ln(2) / 2, within 4.4e-10.
    constexpr std::array kSeries = {1.9763359e-04F, 1.3932334e-03F, 8.333544e-03F,
                                    4.1666493e-02F, 1.6666666e-01F, 0.5F};
    const Vec<M> x = limited(m, input, -20, 89);
    const Vec<M> n = nearest_multiple_of_ln2(m, x);
    const Vec<M> high = m.neg_mul_add(n, m.splat(kLn2High), x);
    const Vec<M> low = n * m.splat(-kLn2Low);
    const Vec<M> r = high + low;
    const Vec<M> rest = m.mul_add(r * r, polynomial(m, r, kSeries), low);
    // Works on halves, since 2^128 is no float.
    const Vec<M> u = m.scale(m.splat(0.5F), n);
    const Vec<M> half = m.mul_add(u, rest, m.mul_add(u, high, u - m.splat(0.5F)));
    return m.select(m.abs(x) < m.splat(0x1p-25F), x, half + half);
  } else {
    return library::expm1(input);
  }
}

template <class M>
FOOTHILL_INLINE Vec<M> cosh(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    const Vec<M> half = scaled_exp<-1>(m, m.at_most(m.abs(x), m.splat(90)));
    return half + m.splat(0.25F) / half;
  } else {
    return library::cosh(x);
  }
}

template <class M>
FOOTHILL_INLINE Vec<M> sinh(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    // Up to 1.5, within 2.9e-9.
    constexpr std::array kSeries = {2.8934326e-06F, 1.9815774e-04F, 8.333516e-03F, 1.6666663e-01F};
    const Vec<M> a = m.at_most(m.abs(x), m.splat(90));
    const Vec<M> half = scaled_exp<-1>(m, a);
    return m.with_sign_of(
        m.select(a < m.splat(1.5F), odd_polynomial(m, a, kSeries), half - m.splat(0.25F) / half),
        x);
  } else {
    return library::sinh(x);
  }
}

template <class M>
FOOTHILL_INLINE Vec<M> tanh(M m, Vec<M> x) {
  if constexpr (M::kShortcuts) {
    return m.with_sign_of(tanh_by_pieces(m, m.at_most(m.abs(x), m.splat(10))), x);
  } else if constexpr (FloatLanes<M>) {
    // Up to 0.625, within 4.6e-9.
    constexpr std::array kSeries = {-5.692296e-03F, 2.0628167e-02F, -5.3736515e-02F, 1.3331406e-01F,
                                    -3.333328e-01F};
    const Vec<M> a = m.at_most(m.abs(x), m.splat(10));
    const Vec<M> large = m.splat(1) - m.splat(2) / (scaled_exp<0>(m, a + a) + m.splat(1));
    return m.with_sign_of(m.select(a < m.splat(0.625F), odd_polynomial(m, a, kSeries), large), x);
  } else {
    return library::tanh(x);
  }
}
