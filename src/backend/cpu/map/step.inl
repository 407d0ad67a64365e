// One step of a map kernel: it loads the inputs, applies a functor and stores a vector of results.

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

// kRuns inputs come from memory, and the functor's kFixed last arguments are the same throughout.
template <class F, MapResult kResult, size_t kRuns, size_t kFixed>
struct Step {
  using Stored = typename F::Stored;
  using M = std::conditional_t<F::kVectors, Vocabulary<typename F::Lane>, Plain<typename F::Lane>>;
  static constexpr bool kWritesBools = kResult == MapResult::kBool;
  static constexpr bool kMasked = kResult == MapResult::kChoice;
  static constexpr bool kParts = kResult == MapResult::kComplex;
  static constexpr bool kExact = kResult == MapResult::kExact || kMasked;
  static constexpr int64_t kInputSize = sizeof(Stored);
  static constexpr int64_t kOutputSize = kWritesBools ? 1 : kParts ? 2 * kInputSize : kInputSize;
  // A bfloat16 is the top of a float, so a lane can take two in turn, with no shuffle.
  static constexpr bool kPairs =
      std::is_same_v<Stored, BFloat16> && M::kLanes > 1 && !kWritesBools && !kMasked;
  static constexpr int64_t kElements = M::kLanes * (kWritesBools ? kBoolVectors<M>
                                                    : kPairs     ? 2
                                                                 : 1);

  static constexpr int64_t size_of_input(size_t run) {
    return kMasked && run == 0 ? 1 : kInputSize;
  }

  struct Operands {
    std::array<const std::byte*, kRuns> data;
    std::array<Vec<M>, kFixed> fixed;
  };

  FOOTHILL_INLINE static void run(const F& functor, const Operands& operands, int64_t index,
                                  std::byte* results) {
    if constexpr (kWritesBools) {
      typename M::Mask bools[kBoolVectors<M>];
#pragma GCC unroll 8
      for (size_t i = 0; i < kBoolVectors<M>; ++i) {
        bools[i] = apply<Stored>(functor, operands, index + static_cast<int64_t>(i) * M::kLanes);
      }
      store_bools(M(), bools, results);
    } else if constexpr (kParts) {
      store_parts(M(), apply<Stored>(functor, operands, index), results);
    } else if constexpr (kPairs) {
      store_pairs<kExact>(M(), apply<EvenOfPair>(functor, operands, index),
                          apply<OddOfPair>(functor, operands, index), results);
    } else {
      store_lanes<Stored, kExact>(M(), apply<Stored>(functor, operands, index), results);
    }
  }

 private:
  template <class Loaded, size_t kRun>
  FOOTHILL_INLINE static auto load(const Operands& operands, int64_t index) {
    const std::byte* address = operands.data[kRun] + index * size_of_input(kRun);
    if constexpr (kMasked && kRun == 0) {
      return load_mask(M(), address);
    } else {
      return load_lanes<Loaded>(M(), address);
    }
  }

  template <class Loaded>
  FOOTHILL_INLINE static auto apply(const F& functor, const Operands& operands, int64_t index) {
    return apply<Loaded>(functor, operands, index, std::make_index_sequence<kRuns>(),
                         std::make_index_sequence<kFixed>());
  }

  template <class Loaded, size_t... kRun, size_t... kValue>
  FOOTHILL_INLINE static auto apply(const F& functor, const Operands& operands,
                                    [[maybe_unused]] int64_t index,
                                    std::index_sequence<kRun...> /*each_run*/,
                                    std::index_sequence<kValue...> /*each_fixed_value*/) {
    return functor(M(), load<Loaded, kRun>(operands, index)..., operands.fixed[kValue]...);
  }
};
