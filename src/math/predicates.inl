// Functors that give a bool. See also equal.inl, and less_equal in piecewise.inl.

FOOTHILL_INLINE auto less(auto /*m*/, auto a, auto b) { return a < b; }
FOOTHILL_INLINE auto not_equal(auto m, auto a, auto b) { return m.negate(a == b); }

FOOTHILL_INLINE auto logical_not(auto m, auto x) { return x == m.splat(0); }
FOOTHILL_INLINE auto logical_and(auto m, auto a, auto b) {
  return m.negate(logical_not(m, m.bit_and(a, b)));
}
FOOTHILL_INLINE auto logical_or(auto m, auto a, auto b) {
  return m.negate(logical_not(m, m.bit_or(a, b)));
}

FOOTHILL_INLINE auto sign_bit(auto m, auto x) { return m.sign_bit(x); }

// Only a finite number less itself is 0.
FOOTHILL_INLINE auto is_finite(auto m, auto x) { return x + m.neg(x) == m.splat(0); }

template <class M>
FOOTHILL_INLINE auto is_close(M m, Vec<M> a, Vec<M> b, Vec<M> relative, Vec<M> absolute,
                              Vec<M> nan_equals_nan) {
  const Vec<M> error = m.abs(a - b);
  const Vec<M> allowed = absolute + relative * m.abs(b);
  typename M::Mask near;
  if constexpr (ComplexLanes<M>) {
    near = error.real() <= allowed.real();
  } else {
    near = error <= allowed;
  }
  const auto both_nan = m.both(m.both(m.is_nan(a), m.is_nan(b)), nan_equals_nan == m.splat(1));
  return m.either(m.either(a == b, both_nan), m.both(near, is_finite(m, error)));
}
