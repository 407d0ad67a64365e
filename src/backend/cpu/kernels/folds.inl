// From the lanes of a vector to one number, a product that need not be fused, and parts of vectors.

template <class T>
FOOTHILL_INLINE T sum_of_lanes(Plain<T> /*m*/, T x) {
  return x;
}

template <class T>
FOOTHILL_INLINE T largest_lane(Plain<T> /*m*/, T x) {
  return x;
}

// Without the instruction, std::fma takes a hundred times as long.
template <class T>
FOOTHILL_INLINE T add_product(Plain<T> /*m*/, T sum, T a, T b) {
  return sum + a * b;
}

#if FOOTHILL_HAS_VECTORS

template <class T>
FOOTHILL_INLINE T sum_of_lanes(Simd<T> /*m*/, Vec<Simd<T>> x) {
  return hn::GetLane(hn::SumOfLanes(typename Simd<T>::Tag(), x));
}

template <class T>
FOOTHILL_INLINE T largest_lane(Simd<T> /*m*/, Vec<Simd<T>> x) {
  return hn::GetLane(hn::MaxOfLanes(typename Simd<T>::Tag(), x));
}

template <class T>
FOOTHILL_INLINE Vec<Simd<T>> add_product(Simd<T> m, Vec<Simd<T>> sum, Vec<Simd<T>> a,
                                         Vec<Simd<T>> b) {
  return m.mul_add(a, b, sum);
}

#endif

template <class M>
FOOTHILL_INLINE Vec<M> load(M m, const Lane<M>* from) {
  return load_lanes<Lane<M>>(m, reinterpret_cast<const std::byte*>(from));
}

template <class M>
FOOTHILL_INLINE void store(M m, Vec<M> value, Lane<M>* to) {
  store_lanes<Lane<M>, true>(m, value, reinterpret_cast<std::byte*>(to));
}

// Fewer elements than a vector has. The other lanes get `rest`.
template <class M>
FOOTHILL_INLINE Vec<M> load_first(M m, const Lane<M>* from, int64_t count, Lane<M> rest) {
#if HWY_TARGET == HWY_AVX3
  if constexpr (M::kLanes > 1) {
    const auto mask = hn::FirstN(typename M::Tag(), static_cast<size_t>(count));
    return m.select(mask, hn::MaskedLoad(mask, typename M::Tag(), from), m.splat(rest));
  }
#endif
  std::array<Lane<M>, M::kLanes> lanes;
  for (int64_t i = 0; i < M::kLanes; ++i) lanes[i] = i < count ? from[i] : rest;
  return load(m, lanes.data());
}

template <class M>
FOOTHILL_INLINE void store_first(M m, Vec<M> value, Lane<M>* to, int64_t count) {
#if HWY_TARGET == HWY_AVX3
  if constexpr (M::kLanes > 1) {
    const typename M::Tag tag;
    return hn::BlendedStore(value, hn::FirstN(tag, static_cast<size_t>(count)), tag, to);
  }
#endif
  std::array<Lane<M>, M::kLanes> lanes;
  store(m, value, lanes.data());
  for (int64_t i = 0; i < M::kLanes; ++i) {
    if (i < count) to[i] = lanes[i];
  }
}
