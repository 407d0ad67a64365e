// What the elementary functions share.
//
// Each function here and beside it takes float, double or complex lanes. Double and complex go to
// the back end's `library`. Float has its own code, which is faster than SLEEF's at 2 ULP; the
// series are minimax fits, highest power first, over the range and with the error that each names.

template <class M, class T, size_t kSize>
FOOTHILL_INLINE Vec<M> polynomial(M m, Vec<M> x, const std::array<T, kSize>& series) {
  Vec<M> sum = m.splat(series[0]);
#pragma GCC unroll 16
  for (size_t i = 1; i < kSize; ++i) sum = m.mul_add(sum, x, m.splat(series[i]));
  return sum;
}

// x + x³ P(x²)
FOOTHILL_INLINE auto odd_polynomial(auto m, auto x, const auto& series) {
  const auto square = x * x;
  return m.mul_add(x * square, polynomial(m, square, series), x);
}

// NaN stays NaN.
template <class M>
FOOTHILL_INLINE Vec<M> limited(M m, Vec<M> x, Lane<M> lowest, Lane<M> highest) {
  return m.at_most(m.at_least(x, m.splat(lowest)), m.splat(highest));
}

// Turns an infinity into the largest number, so that its product with 0 is 0.
template <class M>
FOOTHILL_INLINE Vec<M> finite(M m, Vec<M> x) {
  return limited(m, x, LimitsOf<M>::lowest(), LimitsOf<M>::max());
}

template <class M>
using Doubles = typename M::template With<double>;

// Applies a function of double lanes to float ones. Such a function is called rough: it is good
// to about 28 bits, where float arithmetic would lose the last two of its 24.
template <auto kRough, class M, class... Inputs>
FOOTHILL_INLINE Vec<M> via_double(M m, Inputs... inputs) {
  return m.from_doubles(kRough(Doubles<M>(), m.lower_doubles(inputs)...),
                        kRough(Doubles<M>(), m.upper_doubles(inputs)...));
}
