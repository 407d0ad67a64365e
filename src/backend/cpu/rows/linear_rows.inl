// Row functions that are only sums and products. A fused formula would do, but takes two to four
// times as long on rows of some hundred elements.

// A whole vector of a row, or what is left at its end.
template <class T, bool kIsWhole>
struct RowPart {
  using M = Vocabulary<T>;

  FOOTHILL_INLINE Vec<M> of(const T* row, T rest = 0) const {
    return kIsWhole ? load(M(), row + first) : load_first(M(), row + first, count, rest);
  }
  FOOTHILL_INLINE void write(T* row, Vec<M> value) const {
    kIsWhole ? store(M(), value, row + first) : store_first(M(), value, row + first, count);
  }

  int64_t first;
  int64_t count;
};

template <class T, class Body>
FOOTHILL_INLINE void for_each_part(int64_t begin, int64_t end, Body body) {
  constexpr int64_t kLanes = Vocabulary<T>::kLanes;
#pragma GCC unroll 2
  for (; begin + kLanes <= end; begin += kLanes) body(RowPart<T, true>{begin, kLanes});
  if (begin < end) body(RowPart<T, false>{begin, end - begin});
}

// The sums of a, and of (b - center) * scale * a. Short stretches are added in T, and their sums in
// double.
template <class T>
FOOTHILL_INLINE std::pair<double, double> moments_about(const T* a, const T* b, T center, T scale,
                                                        int64_t length) {
  using M = Vocabulary<T>;
  constexpr int64_t kStretch = 64 * M::kLanes;
  std::pair<double, double> totals = {0, 0};
  for (int64_t first = 0; first < length; first += kStretch) {
    Vec<M> sums = M::splat(0);
    Vec<M> products = M::splat(0);
    for_each_part<T>(first, std::min(first + kStretch, length), [&](auto part) HWY_ATTR {
      sums = sums + part.of(a);
      products = products + (part.of(b, center) - M::splat(center)) * M::splat(scale) * part.of(a);
    });
    totals.first += sum_of_lanes(M(), sums);
    totals.second += sum_of_lanes(M(), products);
  }
  return totals;
}

template <class T>
void gradient_moments(const Row& row) {
  const auto [sum, moment] = moments_about(row.input<T>(0), row.input<T>(1), row.input<T>(2)[0],
                                           row.input<T>(2)[1], row.length);
  *row.output<T>(0) = static_cast<T>(sum);
  *row.output<T>(1) = static_cast<T>(moment);
}

template <class T>
void softmax_gradient(const Row& row) {
  const T* dy = row.input<T>(0);
  const T* y = row.input<T>(1);
  T* dx = row.output<T>(0);
  const auto dot = static_cast<T>(moments_about(dy, y, T{0}, T{1}, row.length).second);
  for_each_part<T>(0, row.length, [=](auto part) HWY_ATTR {
    part.write(dx, (part.of(dy) - Vocabulary<T>::splat(dot)) * part.of(y));
  });
}

template <class T>
void affine(const Row& row) {
  using M = Vocabulary<T>;
  const T* x = row.input<T>(0);
  const T* k = row.input<T>(1);
  const T* z = row.input<T>(2);
  T* y = row.output<T>(0);
  const std::array<T, 5> factors = {k[0], k[1], k[2], k[3], k[4]};
  for_each_part<T>(0, row.length, [=](auto part) HWY_ATTR {
    Vec<M> sum = M::splat(factors[2]);
    if (z != nullptr) sum = add_product(M(), sum, part.of(z), M::splat(factors[3]));
    sum = add_product(M(), sum, part.of(x) - M::splat(factors[0]), M::splat(factors[1]));
    part.write(y, sum * M::splat(factors[4]));
  });
}
