// Functors that choose between values: limits, selection and the piecewise activations. A
// gradient's first input is the one that flows back.

// a <= b. Not every target has that for integers.
template <class M>
FOOTHILL_INLINE auto less_equal(M m, Vec<M> a, Vec<M> b) {
  if constexpr (IntegerLanes<M>) {
    return m.negate(b < a);
  } else {
    return a <= b;
  }
}

// A NaN on either side wins.
FOOTHILL_INLINE auto maximum(auto m, auto a, auto b) {
  return m.select(m.is_nan(b), b, m.at_least(a, b));
}
FOOTHILL_INLINE auto minimum(auto m, auto a, auto b) {
  return m.select(m.is_nan(b), b, m.at_most(a, b));
}
FOOTHILL_INLINE auto clamp(auto m, auto x, auto lowest, auto highest) {
  return minimum(m, maximum(m, x, lowest), highest);
}

FOOTHILL_INLINE auto where(auto m, auto condition, auto yes, auto no) {
  return m.select(condition, yes, no);
}

template <class M>
FOOTHILL_INLINE Vec<M> nan_to_num(M m, Vec<M> x, Vec<M> nan, Vec<M> highest, Vec<M> lowest) {
  if constexpr (ComplexLanes<M>) {
    const typename M::template With<typename Lane<M>::value_type> part;
    return {nan_to_num(part, x.real(), nan.real(), highest.real(), lowest.real()),
            nan_to_num(part, x.imag(), nan.real(), highest.real(), lowest.real())};
  } else {
    const Vec<M> infinity = m.splat(LimitsOf<M>::infinity());
    return m.select(m.is_nan(x), nan,
                    m.select(x == infinity, highest, m.select(x == m.neg(infinity), lowest, x)));
  }
}

FOOTHILL_INLINE auto relu(auto m, auto x) { return m.at_least(x, m.splat(0)); }

FOOTHILL_INLINE auto leaky_relu_backward(auto m, auto gradient, auto x, auto slope) {
  return m.select(x > m.splat(0), gradient, gradient * slope);
}
FOOTHILL_INLINE auto leaky_relu(auto m, auto x, auto slope) {
  return leaky_relu_backward(m, x, x, slope);
}

FOOTHILL_INLINE auto threshold(auto m, auto x, auto limit, auto value) {
  return m.select(less_equal(m, x, limit), value, x);
}
FOOTHILL_INLINE auto threshold_backward(auto m, auto gradient, auto x, auto limit) {
  return m.select(less_equal(m, x, limit), m.splat(0), gradient);
}

FOOTHILL_INLINE auto hardtanh_backward(auto m, auto gradient, auto x, auto lowest, auto highest) {
  return m.select(m.both(lowest < x, x < highest), gradient, m.splat(0));
}

FOOTHILL_INLINE auto shrink_backward(auto m, auto gradient, auto x, auto lambda) {
  return m.select(m.abs(x) > lambda, gradient, m.splat(0));
}
FOOTHILL_INLINE auto hardshrink(auto m, auto x, auto lambda) {
  return m.select(m.abs(x) <= lambda, m.splat(0), x);
}
FOOTHILL_INLINE auto softshrink(auto m, auto x, auto lambda) {
  return m.select(m.abs(x) <= lambda, m.splat(0), x - m.flip_sign(lambda, x));
}

template <class M>
FOOTHILL_INLINE Vec<M> one_over(M m, int n) {
  return m.splat(1 / static_cast<Lane<M>>(n));
}

FOOTHILL_INLINE auto hardsigmoid(auto m, auto x) {
  return m.at_most(relu(m, x + m.splat(3)), m.splat(6)) * one_over(m, 6);
}
FOOTHILL_INLINE auto hardsigmoid_backward(auto m, auto gradient, auto x) {
  return m.select(m.abs(x) < m.splat(3), gradient * one_over(m, 6), m.splat(0));
}

FOOTHILL_INLINE auto hardswish(auto m, auto x) {
  return m.at_least(x, m.splat(-3)) * hardsigmoid(m, x);
}

FOOTHILL_INLINE auto hardswish_slope(auto m, auto gradient, auto x, auto on_a_flat) {
  return m.select(on_a_flat, m.select(x < m.splat(0), m.splat(0), gradient),
                  gradient * m.mul_add(x, one_over(m, 3), m.splat(0.5)));
}
// These two differ at ±3 alone.
FOOTHILL_INLINE auto hardswish_backward(auto m, auto gradient, auto x) {
  return hardswish_slope(m, gradient, x, m.abs(x) > m.splat(3));
}
FOOTHILL_INLINE auto open_hardswish_backward(auto m, auto gradient, auto x) {
  return hardswish_slope(m, gradient, x, m.abs(x) >= m.splat(3));
}

// Gradients that need only the activation's result, y.
FOOTHILL_INLINE auto sigmoid_backward(auto m, auto gradient, auto y) {
  return gradient * m.conjugate((m.splat(1) - y) * y);
}
FOOTHILL_INLINE auto tanh_backward(auto m, auto gradient, auto y) {
  return gradient * m.conjugate(m.mul_add(m.neg(y), y, m.splat(1)));
}

// Where logit limits x the gradient is 0; with a negative eps, it is NaN outside [0, 1].
template <class M>
FOOTHILL_INLINE Vec<M> logit_backward(M m, Vec<M> x, Vec<M> gradient, Vec<M> eps) {
  const Vec<M> one = m.splat(1);
  const Vec<M> margin = relu(m, eps);
  const Vec<M> outside = m.select(eps < m.splat(0), m.splat(LimitsOf<M>::quiet_NaN()), m.splat(0));
  return m.select(m.both(margin <= x, x <= one - margin), gradient / (x * (one - x)), outside);
}
