// From the lanes of a vector to one number, and a product that need not be fused.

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
