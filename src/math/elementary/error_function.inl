// The error function, its complement and its inverse.

template <class M>
FOOTHILL_INLINE Vec<M> erf(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    // erf(a) = a + a P(a²) up to 15/16, within 2e-8; then 1 - 2^(a Q(a)) up to 4, within 1e-9.
    constexpr std::array kNear = {-5.9267035e-04F, 4.9809534e-03F, -2.6758704e-02F,
                                  1.128162e-01F,   -3.761248e-01F, 1.2837915e-01F};
    constexpr std::array kFar = {-1.7533059e-05F, 4.7898994e-04F, -5.3088437e-03F, 3.439511e-02F,
                                 -1.533991e-01F,  -9.162502e-01F, -1.6283151e+00F};
    const Vec<M> a = m.at_most(m.abs(x), m.splat(4));
    const Vec<M> near = m.mul_add(a, polynomial(m, a * a, kNear), a);
    const Vec<M> far = m.splat(1) - bounded_exp2(m, a * polynomial(m, a, kFar));
    return m.with_sign_of(m.select(a < m.splat(0.9375F), near, far), x);
  } else {
    return library::erf(x);
  }
}

// For a between 0 and 10.2.
template <class M>
FOOTHILL_INLINE Vec<M> rough_erfc(M m, Vec<M> a) {
  // erfc(a) exp(a²) = t P(t), within 8.4e-9.
  constexpr std::array kSeries = {
      -2.785286263421493e+02, 7.473112108016576e+02, -7.535545584215349e+02, 3.300893721077207e+02,
      -6.808200796746226e+01, 2.628058642620464e+01, 5.105472033216209e+00,  3.354695974658595e+00,
      1.406114401610811e+00,  5.642638966073259e-01};
  const Vec<M> t = m.splat(1) / (a + m.splat(2.5));
  return t * polynomial(m, t, kSeries) * rough_exp2(m, a * a * m.splat(-std::numbers::log2e));
}

template <class M>
FOOTHILL_INLINE Vec<M> erfc(M m, Vec<M> x) {
  if constexpr (FloatLanes<M>) {
    const Vec<M> tail = via_double<rough_erfc<Doubles<M>>>(m, m.at_most(m.abs(x), m.splat(10.2F)));
    return m.select(x < m.splat(0), m.splat(2) - tail, tail);
  } else {
    return library::erfc(x);
  }
}

// For any double a between 0 and 1, given log2(1 - a²).
template <class M>
FOOTHILL_INLINE Vec<M> rough_erfinv(M m, Vec<M> a, Vec<M> logarithm) {
  // With w = -logarithm, erfinv(a) / a is P(w) up to 7, within 3.6e-9; then Q(√w - 5), within
  // 2.8e-8.
  constexpr std::array kCentre = {
      -3.377846994849380e-10, 1.216917828296736e-08,  -1.567951841524393e-07, 4.740794429368982e-07,
      7.006007348928311e-06,  -2.914734229770040e-05, -7.777282932368054e-04, 5.548802247360287e-03,
      1.608196732679546e-01,  8.862269223101611e-01};
  constexpr std::array kTail = {
      -4.603140374212388e-08, 1.079390658336365e-07,  6.199259007128432e-07, -2.125553433431110e-06,
      1.049853374019790e-06,  -5.857747717810003e-07, 1.183926775759392e-05, -3.640180568384825e-05,
      1.147776475715959e-04,  -3.932628695985748e-04, 6.121264533454693e-04, 8.407459376324499e-01,
      4.004131889429540e+00};
  const Vec<M> w = m.neg(logarithm);
  const auto central = w < m.splat(7);
  const Vec<M> centre = polynomial(m, w, kCentre);
  if (m.all(central)) return a * centre;
  return a * m.select(central, centre, polynomial(m, m.sqrt(w) - m.splat(5), kTail));
}

template <class M>
FOOTHILL_INLINE Vec<M> erfinv(M m, Vec<M> x) {
  const Vec<M> a = m.abs(x);
  const Vec<M> rest = m.neg_mul_add(a, a, m.splat(1));
  if constexpr (FloatLanes<M>) {
    const Vec<M> logarithm = log2(m, rest);
    return within_poles(m, x, m.abs(via_double<rough_erfinv<Doubles<M>>>(m, a, logarithm)));
  } else {
    // One step of Halley's method triples the digits.
    const Vec<M> y = rough_erfinv(m, a, rough_log2(m, rest));
    const Vec<M> excess =
        m.select(a < m.splat(0.5), library::erf(y) - a, (m.splat(1) - a) - library::erfc(y));
    const Vec<M> step = excess * library::exp(y * y) * m.splat(0.5 / std::numbers::inv_sqrtpi);
    return within_poles(m, x, m.abs(y - step / m.mul_add(y, step, m.splat(1))));
  }
}
