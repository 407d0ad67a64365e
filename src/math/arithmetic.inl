// Functors of plain arithmetic. Integers wrap.

FOOTHILL_INLINE auto add(auto m, auto a, auto b, auto alpha) { return m.mul_add(alpha, b, a); }
FOOTHILL_INLINE auto subtract(auto m, auto a, auto b, auto alpha) {
  return m.mul_add(m.neg(alpha), b, a);
}
FOOTHILL_INLINE auto add_to(auto m, auto b, auto a, auto alpha) { return add(m, a, b, alpha); }
FOOTHILL_INLINE auto subtract_from(auto m, auto b, auto a, auto alpha) {
  return subtract(m, a, b, alpha);
}
FOOTHILL_INLINE auto add_relu(auto m, auto a, auto b, auto alpha) {
  return m.at_least(add(m, a, b, alpha), m.splat(0));
}
// The sum wraps first, and its lanes are wider than its type.
FOOTHILL_INLINE auto narrow_add_relu(auto m, auto a, auto b, auto alpha, auto spare_bits) {
  const auto sum = m.shift_each_left(add(m, a, b, alpha), spare_bits);
  return m.at_least(m.shift_each_right(sum, spare_bits), m.splat(0));
}

FOOTHILL_INLINE auto multiply(auto m, auto a, auto b) { return m.mul(a, b); }
FOOTHILL_INLINE auto divide(auto /*m*/, auto a, auto b) { return a / b; }
FOOTHILL_INLINE auto reciprocal(auto m, auto x) { return m.splat(1) / x; }
FOOTHILL_INLINE auto square(auto /*m*/, auto x) { return x * x; }
FOOTHILL_INLINE auto cube(auto /*m*/, auto x) { return x * x * x; }
FOOTHILL_INLINE auto negative(auto m, auto x) { return m.neg(x); }
FOOTHILL_INLINE auto absolute(auto m, auto x) { return m.abs(x); }
FOOTHILL_INLINE auto flip_sign_bit(auto m, auto half) { return m.bit_xor(half, m.splat(0x8000)); }
FOOTHILL_INLINE auto clear_sign_bit(auto m, auto half) { return m.bit_and(half, m.splat(0x7FFF)); }

FOOTHILL_INLINE auto add_product(auto m, auto x, auto a, auto b, auto factor) {
  return m.mul_add(m.mul(factor, a), b, x);
}
FOOTHILL_INLINE auto add_quotient(auto /*m*/, auto x, auto a, auto b, auto factor) {
  return x + factor * a / b;
}

// Starts from the nearer end, so that weights of 0 and 1 give the ends exactly.
template <class M>
FOOTHILL_INLINE Vec<M> lerp(M m, Vec<M> start, Vec<M> end, Vec<M> weight) {
  typename M::Mask early;
  if constexpr (ComplexLanes<M>) {
    early = m.abs(weight).real() < 0.5;
  } else {
    early = m.abs(weight) < m.splat(0.5);
  }
  return m.mul_add(m.select(early, weight, weight - m.splat(1)), end - start,
                   m.select(early, start, end));
}

FOOTHILL_INLINE auto floor(auto m, auto x) { return m.floor(x); }
FOOTHILL_INLINE auto trunc(auto m, auto x) { return m.trunc(x); }
FOOTHILL_INLINE auto round(auto m, auto x) { return m.round(x); }
FOOTHILL_INLINE auto fraction(auto m, auto x) { return x - m.trunc(x); }

// Rounds to a multiple of 1 / ten_power. A number that has no digit so small stays as it is.
template <class M>
FOOTHILL_INLINE Vec<M> round_to_fraction(M m, Vec<M> x, Vec<M> ten_power) {
  const Vec<M> scaled = x * ten_power;
  const Vec<M> all_whole = m.splat(power_of_two<Lane<M>>(LimitsOf<M>::digits));
  return m.select(m.abs(scaled) < all_whole, m.round(scaled) / ten_power, x);
}

FOOTHILL_INLINE auto round_to_multiple(auto m, auto x, auto ten_power) {
  return m.round(x / ten_power) * ten_power;
}

// A real NaN has the sign 0.
template <class M>
FOOTHILL_INLINE Vec<M> sign(M m, Vec<M> x) {
  const auto zero = m.splat(0);
  if constexpr (ComplexLanes<M>) {
    return x == zero ? zero : x / abs(x);
  } else {
    return m.select(zero < x, m.splat(1), m.select(x < zero, m.splat(-1), zero));
  }
}

template <class M>
FOOTHILL_INLINE Vec<M> angle(M m, Vec<M> x) {
  if constexpr (ComplexLanes<M>) {
    return arg(x);
  } else {
    const Vec<M> half_turn = m.splat(std::numbers::pi_v<Lane<M>>);
    return m.select(m.is_nan(x), x, m.select(m.sign_bit(x), half_turn, m.splat(0)));
  }
}

template <class M>
FOOTHILL_INLINE Parts<M> from_parts(M /*m*/, Vec<M> real, Vec<M> imaginary) {
  return {real, imaginary};
}

// By zero it gives 0, and the lowest integer by -1 wraps.
template <bool kFloors, class T>
FOOTHILL_NOT_INLINE T whole_quotient(T a, T b) {
  if (b == 0 || b == -1) return wrapping_product(a, b);
  return a / b - (kFloors && a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

template <class M>
FOOTHILL_INLINE Vec<M> trunc_divide(M m, Vec<M> a, Vec<M> b) {
  if constexpr (IntegerLanes<M>) {
    return m.each_lane(a, b, whole_quotient<false, Lane<M>>);
  } else {
    return m.trunc(a / b);
  }
}

// Floors the exact quotient, of which the rounded one may be the next whole number.
template <class M>
FOOTHILL_INLINE Vec<M> floor_divide(M m, Vec<M> a, Vec<M> b) {
  if constexpr (IntegerLanes<M>) {
    return m.each_lane(a, b, whole_quotient<true, Lane<M>>);
  } else {
    const Vec<M> zero = m.splat(0);
    const Vec<M> q = m.floor(a / b);
    const Vec<M> rest = m.select(q == zero, a, m.neg_mul_add(q, b, a));
    const Vec<M> all_whole = m.splat(power_of_two<Lane<M>>(LimitsOf<M>::digits));
    return m.select(m.both(m.flip_sign(rest, b) < zero, m.abs(q) < all_whole), q - m.splat(1), q);
  }
}

template <class T>
FOOTHILL_NOT_INLINE T whole_gcd(T a, T b) {
  auto x = static_cast<UnsignedLike<T>>(Plain<T>::abs(a));
  auto y = static_cast<UnsignedLike<T>>(Plain<T>::abs(b));
#ifdef __CUDA_ARCH__
  // std::gcd uses a built-in of the host's compiler.
  while (y != 0) x = std::exchange(y, x % y);
  return static_cast<T>(x);
#else
  return static_cast<T>(std::gcd(x, y));
#endif
}

template <class M>
FOOTHILL_INLINE Vec<M> gcd(M m, Vec<M> a, Vec<M> b) {
  return m.each_lane(a, b, whole_gcd<Lane<M>>);
}

FOOTHILL_INLINE auto bitwise_and(auto m, auto a, auto b) { return m.bit_and(a, b); }
FOOTHILL_INLINE auto bitwise_or(auto m, auto a, auto b) { return m.bit_or(a, b); }
FOOTHILL_INLINE auto bitwise_xor(auto m, auto a, auto b) { return m.bit_xor(a, b); }
FOOTHILL_INLINE auto bitwise_not(auto m, auto x) { return m.bit_xor(x, m.splat(-1)); }

// A count that is negative, or as large as the width, shifts every bit out.
template <class M>
FOOTHILL_INLINE Vec<M> shift_left(M m, Vec<M> x, Vec<M> count) {
  const Vec<M> kept = m.bit_and(count, m.splat(LimitsOf<M>::digits));
  return m.select(kept == count, m.shift_each_left(x, kept), m.splat(0));
}

template <class M>
FOOTHILL_INLINE Vec<M> shift_right(M m, Vec<M> x, Vec<M> count) {
  const Vec<M> most = m.splat(LimitsOf<M>::digits);
  return m.shift_each_right(x, m.select(m.bit_and(count, most) == count, count, most));
}
