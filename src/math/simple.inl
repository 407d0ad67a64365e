// Functors of one operation.

template <class T>
struct CopyBits : Functor<T, 1, T> {
  static constexpr bool kScalarForm = true;  // a fill

  template <class M>
  FOOTHILL_INLINE Vec<M> operator()(M /*m*/, Vec<M> x) const {
    return x;
  }
};

template <class T>
using Copy = CopyBits<std::conditional_t<sizeof(T) <= 8, UnsignedLike<T>, T>>;

template <class T>
struct Ceil : Functor<T, 1> {
  template <class M>
  FOOTHILL_INLINE Vec<M> operator()(M m, Vec<M> x) const {
    return m.ceil(x);
  }
};
