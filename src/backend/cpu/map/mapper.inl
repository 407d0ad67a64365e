// The loop that applies a core functor to the rows of a tile. Unlike stepper.inl, it has the
// functor inlined for each case, which saves nanoseconds and costs build time.

// The end of a run, copied out so that whole vectors can work on it. Its results are then the same
// as anywhere else, and nothing past the run is touched.
template <int64_t kBytes>
class Tail {
 public:
  std::byte* data() { return bytes_.data(); }

  FOOTHILL_INLINE const std::byte* read(const std::byte* from, int64_t size) {
#if HWY_TARGET == HWY_AVX3
    for (int64_t i = 0; i < kBytes; i += 64) {
      const __m512i padding = _mm512_set1_epi8(kOrdinaryByte);
      _mm512_store_si512(
          data() + i,
          i < size ? _mm512_mask_loadu_epi8(padding, first(size - i), from + i) : padding);
    }
#else
    bytes_.fill(std::byte{kOrdinaryByte});
    copy_few(data(), from, size);
#endif
    return data();
  }

  FOOTHILL_INLINE void write(std::byte* to, int64_t size) {
#if HWY_TARGET == HWY_AVX3
    static_assert(kBytes <= 64);
    // Read back at the width that was stored, so that the store is forwarded.
    if constexpr (kBytes == 64) {
      _mm512_mask_storeu_epi8(to, first(size), _mm512_load_si512(data()));
    } else if constexpr (kBytes == 32) {
      _mm256_mask_storeu_epi8(to, static_cast<__mmask32>(first(size)), _mm256_loadu_epi8(data()));
    } else {
      _mm_mask_storeu_epi8(to, static_cast<__mmask16>(first(size)), _mm_loadu_epi8(data()));
    }
#else
    copy_few(to, data(), size);
#endif
  }

 private:
  // Two overlapping moves of the widest size that fits cost less than a call to memcpy.
  template <int64_t kWidth = kBytes / 2>
  FOOTHILL_INLINE static void copy_few(std::byte* to, const std::byte* from, int64_t size) {
    if constexpr (kWidth > 0) {
      if (size < kWidth) return copy_few<kWidth / 2>(to, from, size);
      std::memcpy(to, from, kWidth);
      std::memcpy(to + size - kWidth, from + size - kWidth, kWidth);
    }
  }

  static uint64_t first(int64_t count) {
    return count >= 64 ? ~uint64_t{0} : (uint64_t{1} << count) - 1;
  }

  alignas(64) std::array<std::byte, (kBytes + 63) / 64 * 64> bytes_;
};

template <class F, MapResult kResult, bool kLastIsScalar>
class Mapper {
  static constexpr size_t kRuns = F::kArity - (kLastIsScalar ? 1 : 0);
  using One = Step<F, kResult, kRuns, kLastIsScalar ? 1 : 0>;
  using M = typename One::M;
  using Runs = typename One::Operands;  // one row's inputs
  using Stored = typename F::Stored;
  static constexpr int64_t kInputSize = One::kInputSize;
  static constexpr int64_t kOutputSize = One::kOutputSize;
  // A step stores one vector, and a block one cache line.
  static constexpr int64_t kStep = One::kElements;
  static constexpr int64_t kBlock = kCacheLine / kOutputSize;
  static constexpr bool kCanStream = FOOTHILL_HAS_VECTORS && !Complex<Stored>;

 public:
  static void map(const MapTile& tile) {
    if (tile.rows > 1 || tile.columns > kBlock) return map_rows(tile);
    edge(F(), runs_of(tile, 0), tile.output.data, 0, tile.columns);
  }

 private:
  FOOTHILL_INLINE static Runs runs_of(const MapTile& tile, int64_t row) {
    Runs runs{};
    for (size_t i = 0; i != kRuns; ++i) runs.data[i] = tile.inputs[i][row];
    if constexpr (kLastIsScalar) {
      runs.fixed[0] = M::splat(load_one<Lane<M>, Stored>(tile.inputs[kRuns][row]));
    }
    return runs;
  }

  [[gnu::noinline]] static void map_rows(const MapTile& tile) {
    const F functor;
    const int64_t columns = tile.columns;
    for (int64_t row = 0; row < tile.rows; ++row) {
      const Runs runs = runs_of(tile, row);
      std::byte* output = tile.output[row];
      int64_t done = 0;
      if (kCanStream && tile.traffic == Traffic::kStreamed) {
        const auto to_line = -reinterpret_cast<uintptr_t>(output) % kCacheLine;
        done = std::min(columns, static_cast<int64_t>(to_line) / kOutputSize);
        if (done > 0) edge(functor, runs_of(tile, row), output, 0, done);
        done = blocks<kCanStream>(functor, tile, row, runs, done);
      } else {
        done = blocks<false>(functor, tile, row, runs, 0);
      }
      if (done < columns) edge(functor, runs_of(tile, row), output, done, columns);
    }
  }

  // Returns where the last whole block ends.
  template <bool kStreams>
  FOOTHILL_INLINE static int64_t blocks(const F functor, const MapTile& tile, int64_t row,
                                        const Runs runs, int64_t index) {
    // Copies, which the stores cannot alias.
    const bool prefetches = kStreams || tile.traffic == Traffic::kPrefetched;
    std::byte* output = tile.output[row];
    const std::byte* output_ahead = tile.output.ahead[row];
    std::array<const std::byte*, kRuns> ahead;
    for (size_t i = 0; i != kRuns; ++i) ahead[i] = tile.inputs[i].ahead[row];

    for (const int64_t last = tile.columns - kBlock; index <= last; index += kBlock) {
      if (prefetches) {
        for (const std::byte* run : ahead) prefetch<kBlock * kInputSize>(run + index * kInputSize);
        if (!kStreams) prefetch<kCacheLine>(output_ahead + index * kOutputSize);
      }
      alignas(kCacheLine) std::array<std::byte, kCacheLine> line;
      std::byte* results = kStreams ? line.data() : output + index * kOutputSize;
      block(functor, runs, index, results);
      if constexpr (kStreams)
        stream_bytes<kCacheLine, F::kVectors ? kStep * kOutputSize : HWY_LANES(uint8_t)>(
            output + index * kOutputSize, results);
    }
    return index;
  }

  FOOTHILL_INLINE static void block(const F& functor, const Runs& runs, int64_t index,
                                    std::byte* results) {
    if constexpr (F::kVectors) {
#pragma GCC unroll 2
      for (int64_t i = 0; i < kBlock; i += kStep) {
        One::run(functor, runs, index + i, results + i * kOutputSize);
      }
    } else {
#pragma GCC unroll 32
      for (int64_t i = 0; i < kBlock; ++i)
        One::run(functor, runs, index + i, results + i * kOutputSize);
    }
  }

  // Elements [begin, end) of a row, a step at a time.
  [[gnu::noinline]] static void edge(const F functor, const Runs& runs, std::byte* output,
                                     int64_t begin, int64_t end) {
    for (int64_t index = begin; index < end; index += kStep) {
      const int64_t count = std::min(kStep, end - index);
      const bool partial = kStep > 1 && count < kStep;
      std::array<Tail<kStep * kInputSize>, kRuns> inputs;
      Tail<kStep * kOutputSize> results;
      Runs padded = runs;
      for (size_t i = 0; i != kRuns; ++i) {
        padded.data[i] += index * kInputSize;
        if (partial) padded.data[i] = inputs[i].read(padded.data[i], count * kInputSize);
      }
      std::byte* target = output + index * kOutputSize;
      One::run(functor, padded, 0, partial ? results.data() : target);
      if (partial) results.write(target, count * kOutputSize);
    }
  }
};
