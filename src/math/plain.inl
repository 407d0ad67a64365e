// The vocabulary of one lane.

// Each factor is a normal number, so only the last product can round.
template <class M>
FOOTHILL_INLINE Vec<M> scale_in_two_steps(M m, Vec<M> x, Vec<M> n) {
  const typename M::template With<uint32_t> mu;
  const auto sum = mu.from_bits(n + m.splat(kRounder<float> + 2 * kExponentBias<float>));
  const auto half = mu.shift_right(sum, 1);
  return x * m.from_bits(mu.shift_left(half, kFractionBits<float>)) *
         m.from_bits(mu.shift_left(sum - half, kFractionBits<float>));
}

// It serves a GPU's threads, the CPU's fallback target, and complex numbers on every target.
template <class T>
struct Plain {
  using Lane = T;
  using Vec = T;
  using Mask = bool;
  template <class U>
  using With = Plain<U>;
  static constexpr int64_t kLanes = 1;
  // Whether one instruction multiplies these lanes, and one converts them to floating point.
  static constexpr bool kFullArithmetic = true;
  // Whether there are the instructions that only AVX-512 has: see Simd.
  static constexpr bool kShortcuts = false;

  FOOTHILL_PORTABLE static T splat(T value) { return value; }
  // The same bits, from a lane of the same width.
  template <class U>
  FOOTHILL_PORTABLE static T from_bits(U x) {
    return std::bit_cast<T>(x);
  }
  // The same value, between an integer and a float of one width. It truncates, and must be in
  // range.
  template <class U>
  FOOTHILL_PORTABLE static T convert(U x) {
    return static_cast<T>(x);
  }
  // The same, but only for whole numbers below 2^(fraction bits - 1).
  template <class U>
  FOOTHILL_PORTABLE static T convert_small(U x) {
    return static_cast<T>(x);
  }

  // Between the lower or upper half of some float lanes, and as many doubles.
  FOOTHILL_PORTABLE static double lower_doubles(T x) { return x; }
  FOOTHILL_PORTABLE static double upper_doubles(T x) { return x; }
  FOOTHILL_PORTABLE static T from_doubles(double lower, double /*upper*/) {
    return static_cast<T>(lower);
  }

  // Here and below, integers wrap.
  FOOTHILL_PORTABLE static T mul(T a, T b) {
    if constexpr (std::is_integral_v<T>) {
      return wrapping_product(a, b);
    } else {
      return a * b;
    }
  }
  FOOTHILL_PORTABLE static T mul_add(T a, T b, T c) {
    if constexpr (Complex<T>) {
      return (a.imag() == 0 ? a.real() * b : a * b) + c;  // 0 × ∞ must not spoil the other part
    } else if constexpr (std::is_integral_v<T>) {
      return static_cast<T>(static_cast<UnsignedLike<T>>(mul(a, b)) +
                            static_cast<UnsignedLike<T>>(c));
    } else {
      return std::fma(a, b, c);
    }
  }
  FOOTHILL_PORTABLE static T neg_mul_add(T a, T b, T c) { return std::fma(-a, b, c); }
  FOOTHILL_PORTABLE static T ceil(T x) { return std::ceil(x); }
  FOOTHILL_PORTABLE static T trunc(T x) { return std::trunc(x); }
  FOOTHILL_PORTABLE static T floor(T x) { return std::floor(x); }
  FOOTHILL_PORTABLE static T round(T x) { return std::nearbyint(x); }  // halves go to the even side
  FOOTHILL_PORTABLE static T sqrt(T x) {
    using std::sqrt;
    return sqrt(x);
  }
  FOOTHILL_PORTABLE static T neg(T x) {
    if constexpr (std::is_integral_v<T>) {
      return mul(x, static_cast<T>(-1));
    } else {
      return -x;
    }
  }
  FOOTHILL_PORTABLE static T conjugate(T x) {
    if constexpr (Complex<T>) return conj(x);
    return x;
  }
  // x 2^n in float, for a whole n with |n| <= 250.
  FOOTHILL_PORTABLE static T scale(T x, T n) { return scale_in_two_steps(Plain(), x, n); }
  // Where either is NaN, these give x.
  FOOTHILL_PORTABLE static T at_most(T x, T limit) { return limit < x ? limit : x; }
  FOOTHILL_PORTABLE static T at_least(T x, T limit) { return x < limit ? limit : x; }
  // Neither is for NaN.
  FOOTHILL_PORTABLE static T min(T a, T b) { return b < a ? b : a; }
  FOOTHILL_PORTABLE static T max(T a, T b) { return a < b ? b : a; }
  // The lowest integer stays as it is.
  FOOTHILL_PORTABLE static T abs(T x) {
    if constexpr (std::is_integral_v<T>) {
      return x < 0 ? neg(x) : x;
    } else {
      using std::abs;
      return abs(x);
    }
  }
  // `magnitude` has no sign of its own. An integer one must be 0 where `sign` is.
  FOOTHILL_PORTABLE static T with_sign_of(T magnitude, T sign) {
    if constexpr (std::is_integral_v<T>) {
      return sign < 0 ? neg(magnitude) : magnitude;
    } else {
      return std::copysign(magnitude, sign);
    }
  }
  // Negates x where `sign` has its sign bit.
  FOOTHILL_PORTABLE static T flip_sign(T x, T sign) { return std::signbit(sign) ? -x : x; }
  FOOTHILL_PORTABLE static bool sign_bit(T x) {
    if constexpr (std::is_integral_v<T>) {
      return x < 0;
    } else {
      return std::signbit(x);
    }
  }
  // NOLINTNEXTLINE(misc-redundant-expression)
  FOOTHILL_PORTABLE static bool is_nan(T x) { return !(x == x); }

  FOOTHILL_PORTABLE static T bit_and(T a, T b) { return a & b; }
  FOOTHILL_PORTABLE static T bit_xor(T a, T b) { return a ^ b; }
  FOOTHILL_PORTABLE static T bit_or(T a, T b) { return a | b; }
  FOOTHILL_PORTABLE static T shift_left(T x, int count) { return x << count; }
  FOOTHILL_PORTABLE static T shift_right(T x, int count) { return x >> count; }
  FOOTHILL_PORTABLE static T shift_each_left(T x, T count) { return x << count; }
  FOOTHILL_PORTABLE static T shift_each_right(T x, T count) { return x >> count; }

  FOOTHILL_PORTABLE static T select(bool condition, T yes, T no) { return condition ? yes : no; }
  FOOTHILL_PORTABLE static bool both(bool a, bool b) { return a && b; }
  FOOTHILL_PORTABLE static bool either(bool a, bool b) { return a || b; }
  FOOTHILL_PORTABLE static bool negate(bool condition) { return !condition; }
  FOOTHILL_PORTABLE static bool all(bool condition) { return condition; }

  template <class Function>
  FOOTHILL_PORTABLE static T each_lane(T a, T b, Function function) {
    return function(a, b);
  }
};
