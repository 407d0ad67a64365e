// The smooth activations and their gradients. A gradient's first input is the one that flows back.
// At an infinity each gives its limit.

// σ(x) and σ(-x), each with its own relative accuracy.
template <class M>
struct Sigmoids {
  FOOTHILL_INLINE Sigmoids(M m, Vec<M> x) {
    const Vec<M> e = decay(m, m.abs(x));
    const Vec<M> larger = m.splat(1) / (m.splat(1) + e);
    const auto negative = x < m.splat(0);
    rising = m.select(negative, e * larger, larger);
    falling = m.select(negative, larger, e * larger);
  }

  Vec<M> rising;
  Vec<M> falling;
};

// x σ(u)
template <class M>
FOOTHILL_INLINE Vec<M> self_gated(M m, Vec<M> x, Vec<M> u) {
  return m.at_least(x, m.splat(LimitsOf<M>::lowest())) * Sigmoids<M>(m, u).rising;
}

// The derivative of x σ(u), given a finite x u'.
template <class M>
FOOTHILL_INLINE Vec<M> self_gated_slope(M m, Vec<M> u, Vec<M> x_times_slope) {
  const Sigmoids<M> s(m, u);
  return s.rising * m.mul_add(x_times_slope, s.falling, m.splat(1));
}

FOOTHILL_INLINE auto silu(auto m, auto x) { return self_gated(m, x, x); }

FOOTHILL_INLINE auto silu_backward(auto m, auto gradient, auto x) {
  return gradient * self_gated_slope(m, x, finite(m, x));
}

template <class M>
inline constexpr auto kFastGeluSlope = static_cast<Lane<M>>(1.702);

template <class M>
FOOTHILL_INLINE Vec<M> fast_gelu(M m, Vec<M> x) {
  return self_gated(m, x, x * m.splat(kFastGeluSlope<M>));
}

template <class M>
FOOTHILL_INLINE Vec<M> fast_gelu_backward(M m, Vec<M> gradient, Vec<M> x) {
  return silu_backward(m, gradient, x * m.splat(kFastGeluSlope<M>));
}

// (1 + tanh(v)) / 2 is σ(2v), and this is 2v. With a weight of 3, it is x times the derivative.
template <class M>
FOOTHILL_INLINE Vec<M> gelu_cubic(M m, Vec<M> input, int cube_weight) {
  constexpr double kLinear = 2 * std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
  const auto cubic = static_cast<Lane<M>>(cube_weight * 0.044715 * kLinear);
  const Vec<M> x = limited(m, input, -40, 40);
  return x * m.mul_add(x * x, m.splat(cubic), m.splat(static_cast<Lane<M>>(kLinear)));
}

FOOTHILL_INLINE auto tanh_gelu(auto m, auto x) { return self_gated(m, x, gelu_cubic(m, x, 1)); }

FOOTHILL_INLINE auto tanh_gelu_backward(auto m, auto gradient, auto x) {
  return gradient * self_gated_slope(m, gelu_cubic(m, x, 1), gelu_cubic(m, x, 3));
}

// The standard normal distribution. Beyond kFlat it is 0 or 1.
template <class M>
struct Normal {
  static constexpr Lane<M> kFlat = FloatLanes<M> ? 14.8F : 40;

  FOOTHILL_INLINE static Vec<M> distance(M m, Vec<M> x) {
    return m.at_most(m.abs(x), m.splat(kFlat));
  }

  // exp(-x² / 2)
  FOOTHILL_INLINE static Vec<M> bell(M m, Vec<M> x) {
    const Vec<M> a = distance(m, x);
    if constexpr (FloatLanes<M>) {
      return bounded_exp2(m, a * a * m.splat(-std::numbers::log2e_v<float> / 2));
    } else {
      return exp(m, a * a * m.splat(-0.5));
    }
  }

  // The share beyond |x|.
  FOOTHILL_INLINE static Vec<M> tail(M m, Vec<M> x) {
    if constexpr (FloatLanes<M>) {
      // The tail over the bell is t P(t), within 1e-7 (1 + x² / 2).
      constexpr std::array kSeries = {-1.7709022e-02F, -6.852766e-03F, 1.7210323e-01F,
                                      -8.40368e-02F,   1.6664836e-01F, 6.61033e-02F,
                                      1.0431932e-01F,  9.942433e-02F};
      const Vec<M> t = m.splat(4) / (m.splat(4) + distance(m, x));
      return t * polynomial(m, t, kSeries) * bell(m, x);
    } else {
      return erfc(m, m.abs(x) * m.splat(std::numbers::sqrt2 / 2)) * m.splat(0.5);
    }
  }

  FOOTHILL_INLINE static Vec<M> below(M m, Vec<M> x) {
    const Vec<M> beyond = tail(m, x);
    return m.select(x < m.splat(0), beyond, m.splat(1) - beyond);
  }
};

template <class M>
FOOTHILL_INLINE Vec<M> gelu(M m, Vec<M> x) {
  return m.neg_mul_add(Normal<M>::distance(m, x), Normal<M>::tail(m, x),
                       m.at_least(x, m.splat(-0.0F)));
}

template <class M>
FOOTHILL_INLINE Vec<M> gelu_backward(M m, Vec<M> gradient, Vec<M> x) {
  constexpr auto kPeak = static_cast<Lane<M>>(std::numbers::inv_sqrtpi / std::numbers::sqrt2);
  return gradient *
         m.mul_add(finite(m, x) * m.splat(kPeak), Normal<M>::bell(m, x), Normal<M>::below(m, x));
}

// With e = exp(x) and n = e (e + 2), tanh(softplus(x)) is n / (n + 2). From 21 on, that is 1.
inline constexpr int kMishFlat = 21;

template <class M>
FOOTHILL_INLINE Vec<M> mish(M m, Vec<M> x) {
  const Vec<M> two = m.splat(2);
  const Vec<M> e = exp(m, m.at_most(x, m.splat(kMishFlat)));
  const Vec<M> n = e * (e + two);
  return m.at_least(x, m.splat(LimitsOf<M>::lowest())) * (n / (n + two));
}

FOOTHILL_INLINE auto mish_backward(auto m, auto gradient, auto input) {
  const auto two = m.splat(2);
  const auto x = limited(m, input, -1000, kMishFlat);
  const auto e = exp(m, x);
  const auto n = e * (e + two);
  const auto share = m.splat(1) / (n + two);
  return gradient * (m.mul_add(m.splat(4) * x, m.mul_add(e, e, e) * share, n) * share);
}

FOOTHILL_INLINE auto elu(auto m, auto x, auto alpha, auto scale, auto input_scale) {
  return m.select(x > m.splat(0), x * scale, alpha * scale * expm1(m, x * input_scale));
}

FOOTHILL_INLINE auto elu_backward(auto m, auto gradient, auto x, auto alpha, auto scale,
                                  auto input_scale) {
  return gradient *
         m.select(x <= m.splat(0), alpha * scale * input_scale * exp(m, x * input_scale), scale);
}

FOOTHILL_INLINE auto elu_backward_from_result(auto m, auto gradient, auto y, auto alpha, auto scale,
                                              auto input_scale) {
  return gradient * m.select(y <= m.splat(0), m.mul_add(alpha, scale, y) * input_scale, scale);
}

FOOTHILL_INLINE auto celu(auto m, auto x, auto alpha) {
  return m.select(x > m.splat(0), x, alpha * expm1(m, x / alpha));
}

FOOTHILL_INLINE auto log_sigmoid(auto m, auto x) {
  return m.neg(log1p_of_fraction(m, decay(m, m.abs(x))) - m.at_most(x, m.splat(0)));
}

template <class M>
FOOTHILL_INLINE Vec<M> log_sigmoid_backward(M m, Vec<M> gradient, Vec<M> x) {
  return gradient * Sigmoids<M>(m, x).falling;
}

FOOTHILL_INLINE auto softplus(auto m, auto x, auto beta, auto threshold) {
  const auto z = x * beta;
  const auto rest = log1p_of_fraction(m, decay(m, m.abs(z)));
  const auto smooth = m.mul_add(rest, m.splat(1) / beta, m.select(z > m.splat(0), x, m.splat(0)));
  return m.select(z > threshold, x, smooth);
}

template <class M>
FOOTHILL_INLINE Vec<M> softplus_backward(M m, Vec<M> gradient, Vec<M> x, Vec<M> beta,
                                         Vec<M> threshold) {
  const Vec<M> z = x * beta;
  return m.select(z > threshold, gradient, gradient * Sigmoids<M>(m, z).rising);
}

// The gated units: a value times the activation of a gate, and the gradient of the gate.

template <class M>
FOOTHILL_INLINE Vec<M> glu(M m, Vec<M> gate, Vec<M> value) {
  return value * Sigmoids<M>(m, gate).rising;
}

template <class M>
FOOTHILL_INLINE Vec<M> glu_backward(M m, Vec<M> gradient, Vec<M> gate, Vec<M> value) {
  const Sigmoids<M> s(m, gate);
  return gradient * (value * (s.rising * s.falling));
}

FOOTHILL_INLINE auto swiglu(auto m, auto gate, auto value) { return silu(m, gate) * value; }
FOOTHILL_INLINE auto geglu(auto m, auto gate, auto value) { return gelu(m, gate) * value; }
FOOTHILL_INLINE auto tanh_geglu(auto m, auto gate, auto value) {
  return tanh_gelu(m, gate) * value;
}

FOOTHILL_INLINE auto swiglu_backward(auto m, auto gradient, auto gate, auto value) {
  return gradient * silu_backward(m, value, gate);
}

FOOTHILL_INLINE auto geglu_backward(auto m, auto gradient, auto gate, auto value) {
  return gradient * gelu_backward(m, value, gate);
}

FOOTHILL_INLINE auto tanh_geglu_backward(auto m, auto gradient, auto gate, auto value) {
  return gradient * tanh_gelu_backward(m, value, gate);
}

FOOTHILL_INLINE auto clipped_swiglu(auto m, auto gate, auto value, auto alpha, auto limit,
                                    auto bias) {
  const auto x = m.at_most(gate, limit);
  return self_gated(m, x, x * alpha) * (m.at_most(m.at_least(value, m.neg(limit)), limit) + bias);
}
