// Equality. No type is widened for it, so a vector holds as many elements as it can.

template <class T>
struct EqualValues : Functor<T, 2, T> {
  template <class M>
  FOOTHILL_INLINE auto operator()(M /*m*/, Vec<M> a, Vec<M> b) const {
    return a == b;
  }
};

struct EqualTruths : Functor<uint8_t, 2, uint8_t> {
  template <class M>
  FOOTHILL_INLINE auto operator()(M m, Vec<M> a, Vec<M> b) const {
    return m.min(a, m.splat(1)) == m.min(b, m.splat(1));
  }
};

// Compares bits, ignoring the sign of a zero and matching nothing to a NaN. When b is a scalar, the
// compiler moves all but the last line out of the loop.
template <class T>
struct EqualHalves : Functor<int16_t, 2, int16_t> {
  template <class M>
  FOOTHILL_INLINE auto operator()(M m, Vec<M> a, Vec<M> b) const {
    const Vec<M> no_sign = m.splat(0x7FFF);
    const Vec<M> magnitude = m.bit_and(b, no_sign);
    const auto is_nan = magnitude > m.splat(T::kInfinity);
    const Vec<M> significant =
        m.select(is_nan, m.splat(0), m.select(magnitude == m.splat(0), no_sign, m.splat(-1)));
    const Vec<M> wanted = m.select(is_nan, m.splat(1), m.bit_and(b, significant));
    return m.bit_and(a, significant) == wanted;
  }
};

template <class T>
using Equal = std::conditional_t<
    Half<T>, EqualHalves<T>,
    std::conditional_t<std::is_same_v<T, Bool>, EqualTruths,
                       EqualValues<std::conditional_t<std::is_integral_v<T>, UnsignedLike<T>, T>>>>;
