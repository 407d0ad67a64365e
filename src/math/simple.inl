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

// A predicate's answer as 1 or 0 of type T, in the predicate's own lanes.
template <class Predicate, class T>
struct AsValue : Predicate {
  template <class M, class... Inputs>
  FOOTHILL_INLINE Vec<M> operator()(M m, Inputs... inputs) const {
    math::Lane<M> one = 1;
    if constexpr (Half<T> && IntegerLanes<M>) one = T::kOne;
    return m.select(Predicate::operator()(m, inputs...), m.splat(one), m.splat(0));
  }
};
