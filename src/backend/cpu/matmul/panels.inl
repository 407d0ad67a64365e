// The kernels that multiply a few rows by panels of columns.

// Six rows of sums, a row of the panel and one element of a must fit the registers.
constexpr int64_t kPanelVectors = HWY_TARGET == HWY_AVX2 ? 2 : 4;

// Two BFLOAT16 that are neighbours in depth, as one element of a factor. See MatmulKernels::pairs.
template <bool kIsCareful>
struct Pair {
  uint32_t bits;
};

template <class Stored>
constexpr bool kIsPair = OneOf<Stored, Pair<true>, Pair<false>>;

template <class Stored>
using SumOf = std::conditional_t<kIsPair<Stored>, float, Widened<Stored>>;

template <class T>
using PanelLanes = std::conditional_t<std::is_floating_point_v<T>, Vocabulary<T>, Plain<T>>;

template <class T>
constexpr int64_t kPanelWidth = kPanelVectors* PanelLanes<T>::kLanes;

template <class Stored, class M>
FOOTHILL_INLINE Vec<M> add_term(M m, Vec<M> sum, Vec<M> a, Vec<M> b) {
  if constexpr (std::is_same_v<Stored, Pair<false>>) {
    // Highway's target for this instruction would compile every kernel once more.
    asm("vdpbf16ps %2, %1, %0" : "+v"(sum.raw) : "v"(a.raw), "v"(b.raw));
    return sum;
  } else if constexpr (kIsPair<Stored>) {
    using Bits = typename M::template With<uint32_t>;
    const auto top = m.from_bits(Bits::splat(0xFFFF0000));
    sum = add_product(m, sum, m.bit_and(a, top), m.bit_and(b, top));
    return add_product(m, sum, m.from_bits(Bits::shift_left(Bits::from_bits(a), 16)),
                       m.from_bits(Bits::shift_left(Bits::from_bits(b), 16)));
  } else {
    return add_product(m, sum, a, b);
  }
}

// A Lookahead's position, in registers.
class Prefetcher {
 public:
  FOOTHILL_INLINE explicit Prefetcher(Lookahead& shared)
      : shared_(shared), next_(shared.next), end_(shared.row_end) {}

  FOOTHILL_INLINE void step() {
    if (next_ >= end_) return;
    __builtin_prefetch(next_, 0, 2);
    next_ += kCacheLine;
    if (next_ < end_ || --shared_.rows == 0) return;
    end_ += shared_.pitch;
    next_ = end_ - shared_.length;
  }

  FOOTHILL_INLINE void save() const {
    shared_.next = next_;
    shared_.row_end = end_;
  }

 private:
  Lookahead& shared_;
  const std::byte* next_;
  const std::byte* end_;
};

// The sums of some rows with the first vectors of one panel.
template <class Stored, int64_t kRows, int64_t kVectors>
struct PanelSums {
  using T = SumOf<Stored>;
  using M = PanelLanes<T>;
  using Loaded = std::conditional_t<kIsPair<Stored>, float, Stored>;

  FOOTHILL_INLINE PanelSums() {
#pragma GCC unroll 24
    for (int64_t i = 0; i < kRows * kVectors; ++i) sums[i / kVectors][i % kVectors] = M::splat(0);
  }

  FOOTHILL_INLINE void add_terms(const T* const* a, int64_t k, const std::byte* b) {
    const M m;
    Vec<M> columns[kVectors];
#pragma GCC unroll 4
    for (int64_t v = 0; v < kVectors; ++v)
      columns[v] = load_lanes<Loaded>(m, b + v * M::kLanes * int64_t{sizeof(Stored)});
#pragma GCC unroll 6
    for (int64_t row = 0; row < kRows; ++row) {
      const Vec<M> factor = m.splat(a[row][k]);
#pragma GCC unroll 4
      for (int64_t v = 0; v < kVectors; ++v)
        sums[row][v] = add_term<Stored>(m, sums[row][v], factor, columns[v]);
    }
  }

  FOOTHILL_INLINE void store_to(Rows out, bool accumulates) const {
    const M m;
#pragma GCC unroll 24
    for (int64_t i = 0; i < kRows * kVectors; ++i) {
      T* to = reinterpret_cast<T*>(out[i / kVectors]) + i % kVectors * M::kLanes;
      const Vec<M> sum = sums[i / kVectors][i % kVectors];
      store(m, accumulates ? sum + load(m, to) : sum, to);
    }
  }

  Vec<M> sums[kRows][kVectors];
};

// For columns that end within a vector, or short of their kernel's width.
template <class T>
[[gnu::noinline]] void store_last_columns(Rows out, Rows sums, int64_t rows, int64_t columns,
                                          bool accumulates) {
  using M = PanelLanes<T>;
  const M m;
  for (int64_t row = 0; row < rows; ++row) {
    const T* from = reinterpret_cast<const T*>(sums[row]);
    T* to = reinterpret_cast<T*>(out[row]);
    int64_t i = 0;
    for (; i + M::kLanes <= columns; i += M::kLanes)
      store(m, accumulates ? load(m, from + i) + load(m, to + i) : load(m, from + i), to + i);
    if (i == columns) continue;
    const Vec<M> sum = load(m, from + i);
    store_first(m, accumulates ? sum + load_first(m, to + i, columns - i, T{}) : sum, to + i,
                columns - i);
  }
}

template <class Stored, int64_t kRows, int64_t kVectors>
[[gnu::noinline]] void multiply_panel(const PanelProduct& product, int64_t panel) {
  using T = SumOf<Stored>;
  using M = PanelLanes<T>;
  constexpr int64_t kColumns = kVectors * M::kLanes;
  const Rows out = {product.out.data + panel * kPanelWidth<T> * int64_t{sizeof(T)},
                    product.out.pitch};
  PanelSums<Stored, kRows, kVectors> tile;
  const T* a[kRows];
#pragma GCC unroll 6
  for (int64_t row = 0; row < kRows; ++row) {
    a[row] = reinterpret_cast<const T*>(product.a[row]);
    prefetch<kColumns * sizeof(T)>(out[row]);
  }

  const std::byte* b = product.b.data + panel * product.panel_distance;
  const int64_t pitch = product.b.pitch;
  const int64_t depth = product.depth;
  Prefetcher prefetcher(*product.lookahead);
  int64_t k = 0;
  for (; k + 2 <= depth; k += 2, b += 2 * pitch) {
    tile.add_terms(a, k, b);
    tile.add_terms(a, k + 1, b + pitch);
    if (k % 4 == 0) prefetcher.step();
  }
  if (k < depth) tile.add_terms(a, k, b);
  prefetcher.save();

  const int64_t columns = product.columns - panel * kPanelWidth<T>;
  if (columns >= kColumns) return tile.store_to(out, product.accumulates);
  T spare[kRows][kColumns];
  const Rows sums = {reinterpret_cast<std::byte*>(spare), sizeof spare[0]};
  tile.store_to(sums, false);
  store_last_columns<T>(out, sums, kRows, columns, product.accumulates);
}

template <class Stored, int64_t kRows, int64_t kVectors = kPanelVectors>
FOOTHILL_INLINE void multiply_last_panel(const PanelProduct& product, int64_t panel) {
  using T = SumOf<Stored>;
  // Only the kernels that do most of the work are compiled for each width.
  if constexpr (FOOTHILL_HAS_VECTORS && OneOf<Stored, float, Pair<false>> && kVectors > 1) {
    if (product.columns - panel * kPanelWidth<T> <= (kVectors - 1) * PanelLanes<T>::kLanes)
      return multiply_last_panel<Stored, kRows, kVectors - 1>(product, panel);
  }
  multiply_panel<Stored, kRows, kVectors>(product, panel);
}

template <class Stored, int64_t kRows>
void multiply_panels(const PanelProduct& product) {
  const int64_t last = (product.columns - 1) / kPanelWidth<SumOf<Stored>>;
  for (int64_t panel = 0; panel < last; ++panel)
    multiply_panel<Stored, kRows, kPanelVectors>(product, panel);
  multiply_last_panel<Stored, kRows>(product, last);
}

// For the dtypes that are too rare for a kernel of each height.
template <class Stored, int64_t kRows>
void multiply_row_by_row(const PanelProduct& product) {
  PanelProduct one = product;
  for (int64_t row = 0; row < kRows; ++row) {
    one.out.data = product.out[row];
    one.a.data = product.a[row];
    multiply_panels<Stored, 1>(one);
  }
}

template <class Stored, int64_t... kIndex>
constexpr PanelKernels panel_kernels(std::integer_sequence<int64_t, kIndex...> /*heights*/) {
  using T = SumOf<Stored>;
  if constexpr (std::is_floating_point_v<T> && !std::is_same_v<Stored, Pair<true>>) {
    return {kPanelWidth<T>, {multiply_panels<Stored, kIndex + 1>...}};
  } else {
    return {kPanelWidth<T>, {multiply_row_by_row<Stored, kIndex + 1>...}};
  }
}

template <class Stored>
constexpr PanelKernels kPanelKernels =
    panel_kernels<Stored>(std::make_integer_sequence<int64_t, PanelKernels::kMostRows>());

#if HWY_TARGET == HWY_AVX3

void pair_rows(std::byte* panel, Rows from, int64_t rows, int64_t columns) {
  using Bits = Simd<uint32_t>;
  const hn::Rebind<uint16_t, Bits::Tag> halves;
  for (int64_t column = 0; column < columns; column += Bits::kLanes) {
    const auto mask =
        hn::FirstN(halves, static_cast<size_t>(std::min(Bits::kLanes, columns - column)));
    const auto part_of_row = [&](int64_t row) HWY_ATTR {
      const auto* numbers = reinterpret_cast<const uint16_t*>(from[row]) + column;
      return hn::PromoteTo(Bits::Tag(), hn::MaskedLoad(mask, halves, numbers));
    };
    auto* to = reinterpret_cast<uint32_t*>(panel) + column;
    for (int64_t row = 0; row + 1 < rows; row += 2, to += kPanelWidth<float>)
      store(Bits(), hn::Or(part_of_row(row), hn::ShiftLeft<16>(part_of_row(row + 1))), to);
    if (rows % 2 != 0) store(Bits(), part_of_row(rows - 1), to);
  }
}

int least_exponent(Rows numbers, int64_t rows, int64_t length) {
  using Bits = Simd<uint16_t>;
  // Doubling drops the sign, and subtracting 1 then wraps a zero to the largest number.
  auto least = Bits::splat(UINT16_MAX);
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t i = 0; i < length; i += kCacheLine) {
      const auto bits = load_vector(Bits::Tag(), numbers[row] + i);
      least = hn::Min(least, bits + bits - Bits::splat(1));
    }
  }
  std::array<uint16_t, Bits::kLanes> lanes;
  store(Bits(), least, lanes.data());
  return std::min((std::ranges::min(lanes) + 1) >> 8, 255);
}

#endif
