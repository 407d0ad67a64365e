// Functors made of a few elementary functions.

template <class M>
FOOTHILL_INLINE Vec<M> sinc(M m, Vec<M> input) {
  if constexpr (ComplexLanes<M>) {
    constexpr auto kPi = std::numbers::pi_v<typename Lane<M>::value_type>;
    const Vec<M> reduced(std::remainder(input.real(), 2), input.imag());
    return input == m.splat(0) ? m.splat(1) : sin(m, reduced * kPi) / (input * kPi);
  } else {
    const Vec<M> pi = m.splat(std::numbers::pi_v<Lane<M>>);
    const Vec<M> x = m.at_most(m.abs(input), m.splat(LimitsOf<M>::max()));
    const Vec<M> n = m.round(x);
    const Vec<M> half = n * m.splat(0.5);
    const Vec<M> reduced = m.select(m.trunc(half) == half, x - n, n - x);
    return m.select(x == m.splat(0), m.splat(1), sin(m, pi * reduced) / (pi * x));
  }
}

// A negative eps limits nothing.
FOOTHILL_INLINE auto logit(auto m, auto x, auto eps) {
  const auto one = m.splat(1);
  const auto p = m.select(eps < m.splat(0), x, m.select(x < eps, eps, m.at_most(x, one - eps)));
  return log(m, p / (one - p));
}

FOOTHILL_INLINE auto xlogy(auto m, auto x, auto y) {
  const auto zero = m.splat(0);
  return m.select(m.both(x == zero, m.negate(m.is_nan(y))), zero, x * log(m, y));
}

// |a - b|, and 0 for equal infinities.
FOOTHILL_INLINE auto gap(auto m, auto a, auto b) {
  return m.select(a == b, m.splat(0), m.abs(a - b));
}

FOOTHILL_INLINE auto log_add_exp(auto m, auto a, auto b) {
  return m.at_least(a, b) + log1p_of_fraction(m, decay(m, gap(m, a, b)));
}

template <class M>
FOOTHILL_INLINE Vec<M> log_add_exp2(M m, Vec<M> a, Vec<M> b) {
  return m.mul_add(log1p_of_fraction(m, exp2(m, m.neg(gap(m, a, b)))),
                   m.splat(std::numbers::log2e_v<Lane<M>>), m.at_least(a, b));
}

template <class M>
FOOTHILL_INLINE Parts<M> polar(M m, Vec<M> length, Vec<M> angle) {
  return {length * cos(m, angle), length * sin(m, angle)};
}
