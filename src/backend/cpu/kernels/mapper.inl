// The loop that applies a functor to the rows of a tile.

template <class F, MapResult kResult, bool kLastIsScalar>
class Mapper {
  using Lane = typename F::Lane;
  using M = std::conditional_t<F::kVectors, Vocabulary<Lane>, Plain<Lane>>;
  using Stored = typename F::Stored;
  static constexpr bool kTruths = kResult == MapResult::kTruth;
  static constexpr size_t kRuns = F::kArity - (kLastIsScalar ? 1 : 0);
  static constexpr int64_t kInputSize = sizeof(Stored);
  static constexpr int64_t kOutputSize = kTruths ? 1 : kInputSize;
  // A bfloat16 is the top of a float, so a lane can take two in turn, with no shuffle.
  static constexpr bool kPairs = std::is_same_v<Stored, BFloat16> && M::kLanes > 1 && !kTruths;
  // A step stores one vector, and a block one cache line.
  static constexpr int64_t kStep = M::kLanes * (kTruths ? kTruthVectors<M> : kPairs ? 2 : 1);
  static constexpr int64_t kBlock = kCacheLine / kOutputSize;
  static constexpr bool kCanStream = FOOTHILL_HAS_VECTORS && !Complex<Stored>;

  // One row's inputs.
  struct Runs {
    std::array<const std::byte*, kRuns> data;
    Vec<M> scalar;
  };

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
      runs.scalar = M::splat(load_one<Lane, Stored>(tile.inputs[kRuns][row]));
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
        stream_line<F::kVectors ? kStep * kOutputSize : HWY_LANES(uint8_t)>(
            output + index * kOutputSize, results);
    }
    return index;
  }

  FOOTHILL_INLINE static void block(const F& functor, const Runs& runs, int64_t index,
                                    std::byte* results) {
    if constexpr (F::kVectors) {
#pragma GCC unroll 2
      for (int64_t i = 0; i < kBlock; i += kStep) {
        step(functor, runs, index + i, results + i * kOutputSize);
      }
    } else {
#pragma GCC unroll 32
      for (int64_t i = 0; i < kBlock; ++i)
        step(functor, runs, index + i, results + i * kOutputSize);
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
      step(functor, padded, 0, partial ? results.data() : target);
      if (partial) results.write(target, count * kOutputSize);
    }
  }

  FOOTHILL_INLINE static void step(const F& functor, const Runs& runs, int64_t index,
                                   std::byte* results) {
    if constexpr (kTruths) {
      decltype(apply<Stored>(functor, runs, index)) truths[kTruthVectors<M>];
#pragma GCC unroll 8
      for (size_t i = 0; i < kTruthVectors<M>; ++i) {
        truths[i] = apply<Stored>(functor, runs, index + static_cast<int64_t>(i) * M::kLanes);
      }
      store_truths(M(), truths, results);
    } else if constexpr (kPairs) {
      store_pairs<F::kExact>(M(), apply<EvenOfPair>(functor, runs, index),
                             apply<OddOfPair>(functor, runs, index), results);
    } else {
      store_lanes<Stored, F::kExact>(M(), apply<Stored>(functor, runs, index), results);
    }
  }

  template <class Loaded>
  FOOTHILL_INLINE static auto apply(const F& functor, const Runs& runs, int64_t index) {
    return apply<Loaded>(functor, runs, index, std::make_index_sequence<kRuns>());
  }

  template <class Loaded, size_t... kRun>
  FOOTHILL_INLINE static auto apply(const F& functor, const Runs& runs,
                                    [[maybe_unused]] int64_t index,
                                    std::index_sequence<kRun...> /*each_run*/) {
    if constexpr (kLastIsScalar) {
      return functor(M(), load_lanes<Loaded>(M(), runs.data[kRun] + index * kInputSize)...,
                     runs.scalar);
    } else {
      return functor(M(), load_lanes<Loaded>(M(), runs.data[kRun] + index * kInputSize)...);
    }
  }
};
