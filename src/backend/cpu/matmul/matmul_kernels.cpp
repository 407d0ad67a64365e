// Matrix products that convert the right factor as they read it.
#include "backend/cpu/kernels/prelude.h"
#include "backend/cpu/kernels/primitive_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/matmul/matmul_kernels.cpp"
#include <hwy/foreach_target.h>  // compiles the rest once for each target
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// clang-format off
#include "backend/cpu/kernels/vocabulary.inl"
#include "backend/cpu/kernels/lanes.inl"
#include "backend/cpu/kernels/folds.inl"
#include "backend/cpu/matmul/panels.inl"
// clang-format on

using Floats = Vocabulary<float>;
using Words = Vocabulary<int32_t>;
constexpr int64_t kBlock = DotProducts::kBlock;

struct Nibbles {};

// The sums of one group of columns, each spread over the lanes of a vector.
//
// A group's columns lie far apart, and the next group has their neighbours. Memory then delivers
// several long streams at once, which on Zen 3 is half as fast again as one.
template <int64_t kRows>
struct Dots {
  static constexpr int64_t kColumns = kRows == 1 && FOOTHILL_HAS_VECTORS ? 8 : 4;

  static int64_t groups_in(const DotProducts& product) {
    return divide_up(product.columns, kColumns);
  }

  FOOTHILL_INLINE Dots(const DotProducts& product, int64_t group) {
#pragma GCC unroll 8
    for (int64_t c = 0; c < kColumns; ++c) {
      column[c] = std::min(group + c * groups_in(product), product.columns - 1);
      b[c] = product.b[column[c]];
#pragma GCC unroll 3
      for (int64_t row = 0; row < kRows; ++row) sums[row][c] = Floats::splat(0);
    }
#pragma GCC unroll 3
    for (int64_t row = 0; row < kRows; ++row)
      a[row] = reinterpret_cast<const float*>(product.a[row]);
  }

  FOOTHILL_INLINE void add_terms(int64_t c, Vec<Floats> weights, int64_t k) {
#pragma GCC unroll 3
    for (int64_t row = 0; row < kRows; ++row) {
      sums[row][c] = add_product(Floats(), sums[row][c], weights, load(Floats(), a[row] + k));
    }
  }

  FOOTHILL_INLINE void add_to(const DotProducts& product, int64_t group) const {
#pragma GCC unroll 12
    for (int64_t i = 0; i < kRows * kColumns; ++i) {
      const int64_t own = group + i % kColumns * groups_in(product);
      reinterpret_cast<float*>(product.out[i / kColumns])[own] +=
          sum_of_lanes(Floats(), sums[i / kColumns][i % kColumns]);
    }
  }

  Vec<Floats> sums[kRows][kColumns];
  int64_t column[kColumns];
  const std::byte* b[kColumns];
  const float* a[kRows];
};

// The terms from `first` on, which fill no vector.
template <class Stored>
[[gnu::noinline]] void add_last_terms(const DotProducts& product, int64_t rows, int64_t first) {
  for (int64_t row = 0; row < rows; ++row) {
    const auto* a = reinterpret_cast<const float*>(product.a[row]);
    auto* out = reinterpret_cast<float*>(product.out[row]);
    for (int64_t column = 0; column < product.columns; ++column) {
      for (int64_t k = first; k < product.depth; ++k) {
        out[column] +=
            a[k] * load_one<float, Stored>(product.b[column] + k * int64_t{sizeof(Stored)});
      }
    }
  }
}

template <class Stored, int64_t kRows>
void dot_floats(const DotProducts& shared) {
  const DotProducts product = shared;  // the sums may alias anything else
  constexpr int64_t kSize = sizeof(Stored);
  const int64_t whole = product.depth / Floats::kLanes * Floats::kLanes;
  for (int64_t group = 0; group < Dots<kRows>::groups_in(product); ++group) {
    Dots<kRows> dots(product, group);
    for (int64_t k = 0; k < whole; k += Floats::kLanes) {
#pragma GCC unroll 8
      for (int64_t c = 0; c < Dots<kRows>::kColumns; ++c) {
        dots.add_terms(c, load_lanes<Stored>(Floats(), dots.b[c] + k * kSize), k);
      }
    }
    dots.add_to(product, group);
  }
  if (whole < product.depth) add_last_terms<Stored>(product, kRows, whole);
}

// The weights that go with elements [k, k + lanes) of a block of a.
template <class Stored>
FOOTHILL_INLINE Vec<Floats> integers_at(const std::byte* block, int64_t k) {
  const Words w;
  if constexpr (std::is_same_v<Stored, Nibbles>) {
    const auto bytes = load_lanes<int8_t>(w, block + k % (kBlock / 2));
    return Floats::convert(k < kBlock / 2 ? Words::shift_right(Words::shift_left(bytes, 28), 28)
                                          : Words::shift_right(bytes, 4));
  } else {
    return Floats::convert(load_lanes<int8_t>(w, block + k));
  }
}

template <class Stored, int64_t kRows>
FOOTHILL_INLINE void add_block(Dots<kRows>& dots, int64_t c, int64_t block, float factor) {
  constexpr int64_t kBlockBytes = std::is_same_v<Stored, Nibbles> ? kBlock / 2 : kBlock;
  const Floats m;
  const std::byte* weights = dots.b[c] + block * kBlockBytes;
  if constexpr (kRows == 1) {
    const float* a = dots.a[0] + block * kBlock;
    auto sum = integers_at<Stored>(weights, 0) * load(m, a);
#pragma GCC unroll 3
    for (int64_t k = Floats::kLanes; k < kBlock; k += Floats::kLanes) {
      sum = add_product(m, sum, integers_at<Stored>(weights, k), load(m, a + k));
    }
    dots.sums[0][c] = add_product(m, dots.sums[0][c], sum, Floats::splat(factor));
  } else {
#pragma GCC unroll 4
    for (int64_t k = 0; k < kBlock; k += Floats::kLanes) {
      dots.add_terms(c, integers_at<Stored>(weights, k) * Floats::splat(factor),
                     block * kBlock + k);
    }
  }
}

template <class Stored, int64_t kRows>
void dot_integers(const DotProducts& shared) {
  const DotProducts product = shared;
  for (int64_t group = 0; group < Dots<kRows>::groups_in(product); ++group) {
    Dots<kRows> dots(product, group);
    for (int64_t block = 0; block < product.depth / kBlock; ++block) {
#pragma GCC unroll 8
      for (int64_t c = 0; c < Dots<kRows>::kColumns; ++c) {
        add_block<Stored>(dots, c, block,
                          reinterpret_cast<const float*>(product.scales[dots.column[c]])[block]);
      }
    }
    dots.add_to(product, group);
  }
}

void dequantize(float* panel, int64_t rows, const float* scales, const float* offsets) {
  const Floats m;
  for (int64_t column = 0; column < kPanelWidth<float>; column += Floats::kLanes) {
    const auto scale = load(m, scales + column);
    const auto offset = offsets != nullptr ? load(m, offsets + column) : Floats::splat(0);
    for (int64_t row = 0; row < rows; ++row) {
      float* weights = panel + row * kPanelWidth<float> + column;
      store(m, (load(m, weights) + offset) * scale, weights);
    }
  }
}

template <class... Stored>
constexpr void add_panels(MatmulKernels& table) {
  ((table.panels[index_of(kDTypeOf<Stored>)] = kPanelKernels<Stored>), ...);
}

template <class Stored>
constexpr DotKernels kFloatDots = {dot_floats<Stored, 1>, dot_floats<Stored, 2>,
                                   dot_floats<Stored, 3>};
template <class Stored>
constexpr DotKernels kIntegerDots = {dot_integers<Stored, 1>, dot_integers<Stored, 2>,
                                     dot_integers<Stored, 3>};

const MatmulKernels& kernels() {
  static constexpr MatmulKernels kKernels = [] {
    MatmulKernels table{};
    add_panels<Float16, BFloat16, float, double, int64_t, Complex128>(table);
    table.dots[index_of(DType::kFloat16)] = kFloatDots<Float16>;
    table.dots[index_of(DType::kBFloat16)] = kFloatDots<BFloat16>;
    table.dots[index_of(DType::kFloat)] = kFloatDots<float>;
    table.dots[index_of(DType::kInt8)] = kIntegerDots<int8_t>;
    table.dots[index_of(DType::kInt4)] = kIntegerDots<Nibbles>;
    table.dequantize = dequantize;
#if HWY_TARGET == HWY_AVX3
    table.pairs = kPanelKernels<Pair<false>>;
    table.careful_pairs = kPanelKernels<Pair<true>>;
    table.pair_rows = pair_rows;
    table.least_exponent = least_exponent;
#endif
    return table;
  }();
  return kKernels;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const foothill::cpu::MatmulKernels& foothill::cpu::matmul_kernels(SimdTarget target) {
  return FOOTHILL_CALL_FOR_TARGET(target, kernels);
}
#endif
