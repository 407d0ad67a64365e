// Square roots. Refining an estimate takes less time than the instruction.

// Correctly rounded either way.
template <class M>
FOOTHILL_INLINE Vec<M> sqrt(M m, Vec<M> x) {
  if constexpr (M::kShortcuts) {
    const Vec<M> estimate = m.estimate_rsqrt(x);
    const Vec<M> rough = x * estimate;
    const Vec<M> half = estimate * m.splat(0.5F);
    const Vec<M> error = m.neg_mul_add(rough, half, m.splat(0.5F));
    const Vec<M> root = m.mul_add(rough, error, rough);
    // For a smaller x, the last step could underflow.
    if (m.all(rough > m.splat(0x1p-50F))) [[likely]] {
      return m.mul_add(m.neg_mul_add(root, root, x), m.mul_add(half, error, half), root);
    }
  }
  return m.sqrt(x);
}

template <class M>
FOOTHILL_INLINE Vec<M> rsqrt(M m, Vec<M> x) {
  if constexpr (M::kShortcuts) {
    const Vec<M> estimate = m.estimate_rsqrt(x);
    const Vec<M> error = m.neg_mul_add(x * estimate, estimate, m.splat(1));
    const Vec<M> refined = m.mul_add(estimate * m.splat(0.5F), error, estimate);
    // At 0 and infinity the estimate is exact, and refining it gives NaN.
    return m.select(m.is_nan(refined), estimate, refined);
  } else {
    return m.splat(1) / m.sqrt(x);
  }
}
