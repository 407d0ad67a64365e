// Copies between strided memory and the dense rows that the other kernels work on.
#include "backend/cpu/kernels/targets.h"

#include <hwy/cache_control.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "backend/cpu/kernels/kernels.h"
#include "math/functor.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/kernels/move_kernels.cpp"
#include <hwy/foreach_target.h>  // compiles the rest once for each target
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

#include "backend/cpu/kernels/vocabulary.inl"
// Needs the vocabulary.
#include "backend/cpu/kernels/lanes.inl"

template <int64_t kSize>
using Element = std::conditional_t<kSize <= 8, UnsignedOfSize<kSize>, Complex128>;

template <int64_t kSize>
FOOTHILL_INLINE void gather_rows(Rows to, Strided from, int64_t rows, int64_t columns) {
  for (int64_t row = 0; row < rows; ++row) {
    std::byte* __restrict target = to.data + row * to.pitch;
    const std::byte* __restrict source = from.data + row * from.pitch;
    for (int64_t column = 0; column < columns; ++column) {
      store_element(target + column * kSize,
                    load_element<Element<kSize>>(source + column * from.stride));
    }
  }
}

template <int64_t kBytes>
FOOTHILL_INLINE void copy_chunk(std::byte* to, const std::byte* from) {
#if FOOTHILL_HAS_VECTORS
  if constexpr (kBytes > 16) {
    const hn::CappedTag<uint8_t, kBytes> tag;
    return store_vector(tag, load_vector(tag, from), to);
  }
#endif
  std::memcpy(to, from, kBytes);
}

// A row's last chunk is moved back to end with it, so that there is no loop over what is left.
template <int64_t kChunk = std::max<int64_t>(Vocabulary<uint8_t>::kLanes, 16)>
void copy_short_rows(Rows to, Rows from, int64_t rows, int64_t length) {
  if constexpr (kChunk > 1) {
    if (length < kChunk) return copy_short_rows<kChunk / 2>(to, from, rows, length);
  }
  const int64_t last = length - kChunk;
  for (int64_t row = 0; row < rows && last >= 0; ++row) {
    std::byte* target = to[row];
    const std::byte* source = from[row];
    for (int64_t i = 0; i < last; i += kChunk) copy_chunk<kChunk>(target + i, source + i);
    copy_chunk<kChunk>(target + last, source + last);
  }
}

void copy_dense_rows(Rows to, Rows from, int64_t rows, int64_t length) {
  constexpr int64_t kWorthCall = 4096;
  if (length < kWorthCall) return copy_short_rows(to, from, rows, length);
  for (int64_t row = 0; row < rows; ++row)
    std::memcpy(to[row], from[row], static_cast<size_t>(length));
}

#if FOOTHILL_HAS_VECTORS

// For a source with one element for each row, whose length is a vector or more.
template <int64_t kSize>
void repeat_along_rows(Rows to, Strided from, int64_t rows, int64_t columns) {
  using M = Simd<Element<kSize>>;
  const int64_t last = columns - M::kLanes;
  for (int64_t row = 0; row < rows; ++row) {
    const auto vector = M::splat(load_element<Element<kSize>>(from.data + row * from.pitch));
    for (int64_t column = 0; column < last; column += M::kLanes)
      store_vector(typename M::Tag(), vector, to[row] + column * kSize);
    store_vector(typename M::Tag(), vector, to[row] + last * kSize);
  }
}

// For a source with every second element.
template <int64_t kSize, int64_t kLanes = Simd<Element<kSize>>::kLanes>
void gather_evens(Rows to, Strided from, int64_t rows, int64_t columns) {
  if (columns <= kLanes) {
    if constexpr (kLanes * kSize > 16)
      return gather_evens<kSize, kLanes / 2>(to, from, rows, columns);
    return gather_rows<kSize>(to, from, rows, columns);
  }
  const hn::CappedTag<Element<kSize>, kLanes> tag;
  // A vector ends with a gap, and there may be none after the last element.
  const int64_t whole = (columns - 1) / kLanes * kLanes;
  for (int64_t row = 0; row < rows; ++row) {
    const std::byte* source = from.data + row * from.pitch;
    std::byte* target = to[row];
    for (int64_t column = 0; column < whole; column += kLanes) {
      const std::byte* pair = source + 2 * column * kSize;
      const auto evens =
          hn::ConcatEven(tag, load_vector(tag, pair + kLanes * kSize), load_vector(tag, pair));
      store_vector(tag, evens, target + column * kSize);
    }
    const std::byte* pair = source + (2 * (columns - kLanes) - 1) * kSize;
    const auto odds =
        hn::ConcatOdd(tag, load_vector(tag, pair + kLanes * kSize), load_vector(tag, pair));
    store_vector(tag, odds, target + (columns - kLanes) * kSize);
  }
}

// A vector made of 16 bytes from each of several places, `distance` apart.
template <class D>
FOOTHILL_INLINE hn::Vec<D> load_pieces(D d, const std::byte* from, int64_t distance) {
  constexpr int64_t kPieces = hn::MaxLanes(D()) * sizeof(hn::TFromD<D>) / 16;
  if constexpr (kPieces == 1) {
    return load_vector(d, from);
  } else {
    const hn::Half<D> half;
    return hn::Combine(d, load_pieces(half, from + kPieces / 2 * distance, distance),
                       load_pieces(half, from, distance));
  }
}

// Writes 16 / kSize rows of one vector each, by transposing within every 16 bytes of the vectors.
template <int64_t kSize>
FOOTHILL_INLINE void transpose_block(std::byte* to, int64_t pitch, const std::byte* from,
                                     int64_t stride) {
  using Tag = typename Simd<Element<kSize>>::Tag;
  constexpr int64_t kSide = 16 / kSize;
  hn::Vec<Tag> vectors[kSide];
#pragma GCC unroll 16
  for (int64_t i = 0; i < kSide; ++i)
    vectors[i] = load_pieces(Tag(), from + i * stride, kSide * stride);
#pragma GCC unroll 4
  for (int64_t round = 1; round < kSide; round *= 2) {
    hn::Vec<Tag> shuffled[kSide];
#pragma GCC unroll 8
    for (int64_t i = 0; i < kSide / 2; ++i) {
      shuffled[2 * i] = hn::InterleaveLower(Tag(), vectors[i], vectors[i + kSide / 2]);
      shuffled[2 * i + 1] = hn::InterleaveUpper(Tag(), vectors[i], vectors[i + kSide / 2]);
    }
#pragma GCC unroll 16
    for (int64_t i = 0; i < kSide; ++i) vectors[i] = shuffled[i];
  }
#pragma GCC unroll 16
  for (int64_t i = 0; i < kSide; ++i) store_vector(Tag(), vectors[i], to + i * pitch);
}

// For a source whose adjacent elements go to adjacent rows.
template <int64_t kSize>
void transpose(Rows to, Strided from, int64_t rows, int64_t columns) {
  constexpr int64_t kSide = 16 / kSize;
  constexpr int64_t kLanes = Simd<Element<kSize>>::kLanes;
  // A last block that does not fit is moved back, and repeats some of its neighbour's work.
  for (int64_t next_column = 0; next_column < columns; next_column += kLanes) {
    const int64_t column = std::min(next_column, columns - kLanes);
    for (int64_t next_row = 0; next_row < rows; next_row += kSide) {
      const int64_t row = std::min(next_row, rows - kSide);
      transpose_block<kSize>(to.data + row * to.pitch + column * kSize, to.pitch,
                             from.data + column * from.stride + row * kSize, from.stride);
    }
  }
}

#endif

template <int64_t kSize>
void gather(Rows to, Strided from, int64_t rows, int64_t columns) {
  if (from.stride == kSize)
    return copy_dense_rows(to, {from.data, from.pitch}, rows, columns * kSize);
#if FOOTHILL_HAS_VECTORS
  if constexpr (kSize < 16) {
    constexpr int64_t kLanes = Simd<Element<kSize>>::kLanes;
    if (from.stride == 0 && columns >= kLanes)
      return repeat_along_rows<kSize>(to, from, rows, columns);
    if (from.pitch == kSize && rows * kSize >= 16 && columns >= kLanes)
      return transpose<kSize>(to, from, rows, columns);
    if (from.stride == 2 * kSize) return gather_evens<kSize>(to, from, rows, columns);
  }
#endif
  gather_rows<kSize>(to, from, rows, columns);
}

template <int64_t kSize>
void scatter(Strided to, Rows from, int64_t rows, int64_t columns) {
  if (to.pitch == kSize && rows > 1) {
    return gather<kSize>({to.data, to.stride}, {from.data, from.pitch, kSize}, columns, rows);
  }
  for (int64_t row = 0; row < rows; ++row) {
    std::byte* target = to.data + row * to.pitch;
    const std::byte* source = from.data + row * from.pitch;
    for (int64_t column = 0; column < columns; ++column) {
      std::memcpy(target + column * to.stride, source + column * kSize, kSize);
    }
  }
}

void finish_streaming() { hwy::FlushStream(); }

const MoveKernels& kernels() {
  static constexpr MoveKernels kKernels = {
      .gather = {gather<1>, gather<2>, gather<4>, gather<8>, gather<16>},
      .scatter = {scatter<1>, scatter<2>, scatter<4>, scatter<8>, scatter<16>},
      .finish_streaming = finish_streaming};
  return kKernels;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

const MoveKernels& move_kernels(SimdTarget target) {
  return FOOTHILL_CALL_FOR_TARGET(target, kernels);
}

}  // namespace foothill::cpu
#endif
