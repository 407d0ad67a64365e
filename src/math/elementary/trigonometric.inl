// The circular functions and their inverses.

inline constexpr float kPiHigh = 0x1.921fb6p+1F;
inline constexpr float kPiMiddle = -0x1.777a5cp-24F;
inline constexpr float kPiLow = -0x1.ee59dap-49F;

// Up to here, three floats of π reduce an angle well enough. The library takes larger ones.
inline constexpr float kModerateAngle = 0x1p15F;

// An angle as n π/2 + rest, where the rest still lacks the lower parts of π.
template <class M>
struct QuarterTurns {
  Vec<M> rounded;  // its low bits are those of n
  Vec<M> n;
  Vec<M> rest;  // exact
};

template <class M>
FOOTHILL_INLINE QuarterTurns<M> quarter_turns(M m, Vec<M> angle) {
  const Vec<M> rounder = m.splat(kRounder<float>);
  const Vec<M> rounded = m.mul_add(angle, m.splat(2 * std::numbers::inv_pi_v<float>), rounder);
  const Vec<M> n = rounded - rounder;
  return {rounded, n, m.neg_mul_add(n, m.splat(kPiHigh / 2), angle)};
}

// sin(angle + kQuarters π/2) in float, for a moderate angle that is not negative.
template <uint32_t kQuarters, class M>
FOOTHILL_INLINE Vec<M> turned_sine(M m, Vec<M> angle) {
  // For |r| <= 0.79, within 4.2e-9 and 1.3e-10.
  constexpr std::array kSine = {-1.9507846e-04F, 8.332106e-03F, -1.6666654e-01F};
  constexpr std::array kCosine = {2.4431201e-05F, -1.3887304e-03F, 4.1666646e-02F, -0.5F, 1.0F};
  const typename M::template With<uint32_t> mu;
  const auto [rounded, n, exact] = quarter_turns(m, angle);
  Vec<M> r = m.neg_mul_add(n, m.splat(kPiMiddle / 2), exact);
  r = m.neg_mul_add(n, m.splat(kPiLow / 2), r);
  const auto quadrant = mu.from_bits(rounded) + mu.splat(kQuarters);
  return m.flip_sign(m.select(m.sign_bit(m.from_bits(mu.shift_left(quadrant, 31))),
                              polynomial(m, r * r, kCosine), odd_polynomial(m, r, kSine)),
                     m.from_bits(mu.shift_left(quadrant, 30)));
}

template <class M>
FOOTHILL_INLINE Vec<M> sin(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    const Vec<M> result = m.flip_sign(turned_sine<0>(m, m.abs(x)), x);
    const auto moderate = m.abs(x) < m.splat(kModerateAngle);
    return m.all(moderate) ? result : m.select(moderate, result, library::sin(x));
  } else {
    return library::sin(x);
  }
}

template <class M>
FOOTHILL_INLINE Vec<M> cos(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    const Vec<M> result = turned_sine<1>(m, m.abs(x));
    const auto moderate = m.abs(x) < m.splat(kModerateAngle);
    return m.all(moderate) ? result : m.select(moderate, result, library::cos(x));
  } else {
    return library::cos(x);
  }
}

// In float, for a moderate angle that is not negative. Both the reduced angle and its tangent carry
// what their rounding lost.
template <class M>
FOOTHILL_INLINE Vec<M> moderate_tan(M m, Vec<M> angle) {
  // For |r| <= 0.79, within 1.5e-09.
  constexpr std::array kSeries = {4.467123e-03F, -9.1282716e-05F, 0.010975664F, 0.02122936F,
                                  0.05406992F,   0.13332577F,     0.33333352F};
  const typename M::template With<uint32_t> mu;
  const auto [rounded, n, exact] = quarter_turns(m, angle);
  // A rounded product, so that what the difference loses can be recovered even where it cancels.
  const Vec<M> middle = n * m.splat(kPiMiddle / 2);
  const Vec<M> r = exact - middle;
  const Vec<M> lost = m.neg_mul_add(n, m.splat(kPiLow / 2), (exact - r) - middle) +
                      m.neg_mul_add(n, m.splat(kPiMiddle / 2), middle);
  const Vec<M> square = r * r;
  const Vec<M> rest = m.mul_add(square, m.mul_add(r, polynomial(m, square, kSeries), lost), lost);
  const Vec<M> tangent = r + rest;
  const Vec<M> inverse = m.splat(-1) / tangent;
  const Vec<M> error =
      m.mul_add(inverse, (r - tangent) + rest, m.mul_add(inverse, tangent, m.splat(1)));
  return m.select(m.sign_bit(m.from_bits(mu.shift_left(mu.from_bits(rounded), 31))),
                  m.mul_add(inverse, error, inverse), tangent);
}

template <class M>
FOOTHILL_INLINE Vec<M> tan(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    const Vec<M> a = m.abs(x);
    const Vec<M> result = m.flip_sign(moderate_tan(m, a), x);
    const auto moderate = a < m.splat(kModerateAngle);
    return m.all(moderate) ? result : m.select(moderate, result, library::tan(x));
  } else {
    return library::tan(x);
  }
}

// asin(s) = s + rest, where s is |x| up to 1/2 and √((1 - |x|) / 2) above.
template <class M>
struct Arcsine {
  FOOTHILL_INLINE Arcsine(M m, Vec<M> x) : small(m.abs(x) < m.splat(0.5F)) {
    // Up to 1/2, within 4.9e-9.
    constexpr std::array kSeries = {4.2158306e-02F, 2.4184778e-02F, 4.546915e-02F, 7.4953094e-02F,
                                    1.6666752e-01F};
    const Vec<M> half = m.splat(0.5F);
    const Vec<M> square = m.select(small, x * x, m.neg_mul_add(m.abs(x), half, half));
    s = m.select(small, m.abs(x), m.sqrt(square));
    rest = s * square * polynomial(m, square, kSeries);
  }

  typename M::Mask small;
  Vec<M> s;
  Vec<M> rest;
};

template <class M>
FOOTHILL_INLINE Vec<M> asin(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    const Arcsine<M> arc(m, x);
    // π/2 - 2 asin(s). The first difference is rounded, and what it lost joins the small terms.
    const Vec<M> two = m.splat(2);
    const Vec<M> high = m.neg_mul_add(two, arc.s, m.splat(kPiHigh / 2));
    const Vec<M> lost = m.neg_mul_add(two, arc.s, m.splat(kPiHigh / 2) - high);
    const Vec<M> large = high + m.neg_mul_add(two, arc.rest, lost + m.splat(kPiMiddle / 2));
    return m.flip_sign(m.select(arc.small, arc.s + arc.rest, large), x);
  } else {
    return library::asin(x);
  }
}

template <class M>
FOOTHILL_INLINE Vec<M> acos(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    const Arcsine<M> arc(m, x);
    const Vec<M> turns =
        m.select(arc.small, m.splat(0.5F), m.select(x < m.splat(0), m.splat(1), m.splat(0)));
    const Vec<M> factor = m.flip_sign(m.select(arc.small, m.splat(-1), m.splat(2)), x);
    // turns π + factor asin(s), with the large terms added apart from the small.
    return m.mul_add(factor, arc.s, turns * m.splat(kPiHigh)) +
           m.mul_add(factor, arc.rest, turns * m.splat(kPiMiddle));
  } else {
    return library::acos(x);
  }
}

// turns π + atan(q) in float, for |q| <= 1.
FOOTHILL_INLINE auto turned_arctangent(auto m, auto q, auto turns) {
  // Within 1.7e-8.
  constexpr std::array kSeries = {2.9203598e-03F, -1.636652e-02F,  4.3209426e-02F, -7.5519934e-02F,
                                  1.0665893e-01F, -1.4211024e-01F, 1.9993769e-01F, -3.3333153e-01F};
  const auto square = q * q;
  const auto rest =
      m.mul_add(q * square, polynomial(m, square, kSeries), turns * m.splat(kPiMiddle));
  return m.mul_add(turns, m.splat(kPiHigh), q + rest);
}

template <class M>
FOOTHILL_INLINE Vec<M> atan(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    const Vec<M> a = m.abs(x);
    const auto steep = m.splat(1) < a;
    return m.flip_sign(turned_arctangent(m, m.select(steep, m.splat(-1) / a, a),
                                         m.select(steep, m.splat(0.5F), m.splat(0))),
                       x);
  } else {
    return library::atan(x);
  }
}

template <class M>
FOOTHILL_INLINE Vec<M> atan2(M m, Vec<M> y, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    const Vec<M> zero = m.splat(0);
    const Vec<M> across = m.abs(x);
    const Vec<M> up = m.abs(y);
    const auto steep = across < up;
    // Equal sides include 0/0 and ∞/∞.
    const Vec<M> ratio = m.select(across == up, m.select(up == zero, zero, m.splat(1)),
                                  m.select(steep, m.neg(across), up) / m.select(steep, up, across));
    const Vec<M> turns = m.select(steep, m.splat(0.5F), m.select(m.sign_bit(x), m.splat(1), zero));
    return m.with_sign_of(m.abs(turned_arctangent(m, m.flip_sign(ratio, x), turns)), y);
  } else {
    return library::atan2(y, x);
  }
}
