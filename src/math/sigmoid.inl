// 1 / (1 + exp(-x)).

template <class T>
struct SigmoidConstants;

// kSeries is P in exp(-r) = 1 + r P(r), highest power first: a minimax fit over |r| <= ln(2) / 2,
// with an absolute error of 3.3e-9 in float and 3.6e-18 in double.
template <>
struct SigmoidConstants<float> {
  static constexpr float kLn2High = 0x1.62e430p-1F;
  static constexpr float kLn2Low = -0x1.05c610p-29F;
  static constexpr std::array kSeries = {
      0x1.6d71f6p-10F, -0x1.123ad2p-7F, 0x1.5554c8p-5F, -0x1.555490p-3F, 0.5F, -1.0F};
  static constexpr float kOrdinary = 86;    // up to this |x|, nothing is subnormal
  static constexpr float kVanishes = -105;  // from here down, the result is 0
};

template <>
struct SigmoidConstants<double> {
  static constexpr double kLn2High = 0x1.62e42fefa39efp-1;
  static constexpr double kLn2Low = 0x1.abc9e3b39803fp-56;
  static constexpr std::array kSeries = {-0x1.af367dd7b26acp-26,
                                         0x1.28b1bb75a605bp-22,
                                         -0x1.71de0da651dd8p-19,
                                         0x1.a019950192d6ep-16,
                                         -0x1.a01a01a8358e1p-13,
                                         0x1.6c16c1863da99p-10,
                                         -0x1.11111111107dbp-7,
                                         0x1.555555554fd68p-5,
                                         -0x1.5555555555556p-3,
                                         0x1.000000000000cp-1,
                                         -1.0};
  static constexpr double kOrdinary = 707;
  static constexpr double kVanishes = -746;
};

// With x = n ln(2) + r and u = 2^n, the result is u / (u + exp(-r)). The exponential is never
// rounded on its own, which is what keeps the error within 2 ULP.
template <class T>
struct RealSigmoid : Functor<T, 1> {
  static constexpr int kCost = sizeof(T) == 8 ? 70 : 22;

  template <class M>
  FOOTHILL_INLINE Vec<M> operator()(M m, Vec<M> input) const {
    // Multiplying a subnormal is slow. This replaces those, and changes no result.
    const Vec<M> x = input + m.splat(power_of_two<T>(-100));
    if (m.all(m.abs(x) <= m.splat(Constants::kOrdinary))) [[likely]] {
      const Vec<M> biased_n = round_to_multiple_of_ln2(m, x);
      const Vec<M> u = power_of_n(m, biased_n);
      return u / denominator(m, x, biased_n, u);
    }
    return extreme(m, x);
  }

 private:
  using Constants = SigmoidConstants<T>;
  static constexpr T kBiasedRounder = kRounder<T> + kExponentBias<T>;

  // The low bits of the result are the exponent field of 2^n.
  template <class M>
  FOOTHILL_INLINE static Vec<M> round_to_multiple_of_ln2(M m, Vec<M> x) {
    return m.mul_add(x, m.splat(std::numbers::log2e_v<T>), m.splat(kBiasedRounder));
  }

  template <class M>
  FOOTHILL_INLINE static Vec<M> power_of_n(M m, Vec<M> biased_n) {
    const typename M::template With<UnsignedLike<T>> mu;
    return m.from_bits(mu.shift_left(mu.from_bits(biased_n), kFractionBits<T>));
  }

  template <class M>
  FOOTHILL_INLINE static Vec<M> denominator(M m, Vec<M> x, Vec<M> biased_n, Vec<M> u) {
    const Vec<M> n = biased_n - m.splat(kBiasedRounder);
    Vec<M> r = m.neg_mul_add(n, m.splat(Constants::kLn2High), x);
    r = m.neg_mul_add(n, m.splat(Constants::kLn2Low), r);
    constexpr auto kSeries = Constants::kSeries;  // a GPU cannot refer to the host's array
    constexpr size_t kTerms = kSeries.size();     // GCC 11 unrolls no loop whose bound is a call
    Vec<M> series = m.splat(kSeries[0]);
#pragma GCC unroll 16
    for (size_t i = 1; i < kTerms; ++i) series = m.mul_add(series, r, m.splat(kSeries[i]));
    return m.mul_add(series, r, u) + m.splat(1);
  }

  // Gives ordinary lanes the same bits as the fast path. Tiny results are computed in units of the
  // smallest subnormal and assembled as integers, since subnormal arithmetic is slow.
  template <class M>
  FOOTHILL_INLINE static Vec<M> extreme(M m, Vec<M> input) {
    constexpr int kScale = kExponentBias<T> - 1 + kFractionBits<T>;
    const typename M::template With<UnsignedLike<T>> mu;
    const Vec<M> highest = m.splat(Constants::kOrdinary);
    const Vec<M> lowest = m.splat(Constants::kVanishes);
    const Vec<M> x = m.select(input > highest, highest, m.select(input < lowest, lowest, input));
    const auto tiny = x < m.splat(-Constants::kOrdinary);

    const Vec<M> biased_n = round_to_multiple_of_ln2(m, x);
    const Vec<M> u = power_of_n(m, m.select(tiny, biased_n + m.splat(kScale), biased_n));
    const Vec<M> quotient = u / denominator(m, x, biased_n, m.select(tiny, m.splat(0), u));

    const Vec<M> smallest_normal = m.splat(power_of_two<T>(kFractionBits<T>));
    const auto subnormal = mu.from_bits(quotient + smallest_normal) - mu.from_bits(smallest_normal);
    const auto normal =
        mu.from_bits(quotient) - mu.splat(UnsignedLike<T>{kScale} << kFractionBits<T>);
    const Vec<M> unscaled =
        m.select(quotient < smallest_normal, m.from_bits(subnormal), m.from_bits(normal));
    return m.select(tiny, unscaled, quotient);
  }
};

template <class T>
struct HalfSigmoid : Functor<uint16_t, 1, uint16_t> {
  static constexpr int kCost = 26;
  // On Skylake a gather takes twice as long as plain loads.
  static constexpr bool kVectors = false;

  template <class M>
  FOOTHILL_INLINE uint16_t operator()(M /*m*/, uint16_t bits) const {
    return table[bits];
  }

  const uint16_t* table = half_table<T, logistic>();
};

// In the next wider type, so that the formula's own roundings do not show.
template <class T>
struct ComplexSigmoid : Functor<T, 1> {
  static constexpr int kCost = 4000;

  template <class M>
  FOOTHILL_INLINE T operator()(M /*m*/, T z) const {
    return static_cast<T>(logistic(WiderComplex<T>(z)));
  }
};

template <class T>
using Sigmoid =
    std::conditional_t<Half<T>, HalfSigmoid<T>,
                       std::conditional_t<Complex<T>, ComplexSigmoid<T>, RealSigmoid<T>>>;
