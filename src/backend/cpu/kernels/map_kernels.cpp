// A kernel for each functor, dtype and SIMD target.
#include "backend/cpu/kernels/targets.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "backend/cpu/kernels/kernels.h"
#include "math/functor.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/kernels/map_kernels.cpp"
#include <hwy/foreach_target.h>  // compiles the rest once for each target
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

#include "backend/cpu/kernels/vocabulary.inl"
// Needs the vocabulary.
#include "backend/cpu/kernels/lanes.inl"
#include "math/functors.inl"

// Applies a functor along one run.
template <class F, MapResult kResult, bool kLastIsScalar>
class Mapper {
  using M = Vocabulary<typename F::Lane>;
  using Stored = typename F::Stored;
  static constexpr bool kTruths = kResult == MapResult::kTruth;
  static constexpr size_t kRuns = F::kArity - (kLastIsScalar ? 1 : 0);
  static constexpr int64_t kInputSize = sizeof(Stored);
  static constexpr int64_t kOutputSize = kTruths ? 1 : kInputSize;
  // A step stores one vector. A block is whole cache lines, each of which is prefetched once.
  static constexpr int64_t kStep = M::kLanes * (kTruths ? kTruthVectors<M> : 1);
  static constexpr int64_t kBlock = std::max(kStep, kCacheLine / kInputSize);
  using Runs = std::array<const std::byte*, kRuns>;

 public:
  static void map(const MapTile& tile_in_memory) {
    const MapTile tile = tile_in_memory;  // a copy that the stores cannot alias
    const F functor;
    for (int64_t row = 0; row < tile.rows; ++row) {
      Runs runs;
      for (size_t i = 0; i < kRuns; ++i) runs[i] = tile.inputs[i].data + row * tile.inputs[i].pitch;
      Vec<M> scalar = M::splat({});
      if constexpr (kLastIsScalar) {
        const Rows& last = tile.inputs[kRuns];
        scalar = M::splat(load_one<typename F::Lane, Stored>(last.data + row * last.pitch));
      }
      map_run(functor, runs, scalar, tile.output.data + row * tile.output.pitch, tile.columns);
    }
  }

 private:
  FOOTHILL_INLINE static void map_run(const F& functor, const Runs& runs, Vec<M> scalar,
                                      std::byte* output, int64_t count) {
    int64_t done = 0;
    for (; done + kBlock <= count; done += kBlock) {
      for (const std::byte* run : runs)
        prefetch_ahead<kBlock * kInputSize>(run + done * kInputSize);
      prefetch_ahead<kBlock * kOutputSize>(output + done * kOutputSize);
#pragma GCC unroll 2
      for (int64_t i = 0; i < kBlock; i += kStep) step(functor, runs, scalar, output, done + i);
    }
    for (; done < count; done += kStep) {
      const int64_t left = std::min(kStep, count - done);
      std::array<Tail<kStep * kInputSize>, kRuns> inputs;
      Runs padded;
      for (size_t i = 0; i < kRuns; ++i) {
        inputs[i].read(runs[i] + done * kInputSize, left * kInputSize);
        padded[i] = inputs[i].data();
      }
      Tail<kStep * kOutputSize> results;
      step(functor, padded, scalar, results.data(), 0);
      results.write(output + done * kOutputSize, left * kOutputSize);
    }
  }

  FOOTHILL_INLINE static void step(const F& functor, const Runs& runs, Vec<M> scalar,
                                   std::byte* output, int64_t index) {
    constexpr auto kEachRun = std::make_index_sequence<kRuns>();
    if constexpr (kTruths) {
      decltype(apply(functor, runs, scalar, index, kEachRun)) truths[kTruthVectors<M>];
#pragma GCC unroll 8
      for (size_t i = 0; i < kTruthVectors<M>; ++i) {
        truths[i] =
            apply(functor, runs, scalar, index + static_cast<int64_t>(i) * M::kLanes, kEachRun);
      }
      store_truths(M(), truths, output + index);
    } else {
      store_lanes<Stored, F::kExact>(M(), apply(functor, runs, scalar, index, kEachRun),
                                     output + index * kOutputSize);
    }
  }

  template <size_t... kRun>
  FOOTHILL_INLINE static auto apply(const F& functor, const Runs& runs, Vec<M> scalar,
                                    int64_t index, std::index_sequence<kRun...> /*each_run*/) {
    if constexpr (kLastIsScalar) {
      return functor(M(), load_lanes<Stored>(M(), runs[kRun] + index * kInputSize)..., scalar);
    } else {
      return functor(M(), load_lanes<Stored>(M(), runs[kRun] + index * kInputSize)...);
    }
  }
};

template <class F, MapResult kResult>
constexpr MapKernel kernel_for() {
  MapKernel kernel = {Mapper<F, kResult, false>::map, nullptr, F::kCost};
  if constexpr (F::kArity > 1) kernel.over_run_and_scalar = Mapper<F, kResult, true>::map;
  return kernel;
}

const MapKernels& kernels() {
  static constexpr MapKernels kKernels = [] {
    MapKernels table{};
#define FOOTHILL_ROW(functor, result, dtypes)                           \
  for_each_dtype([&]<class T>(T) {                                      \
    if constexpr ((dtypes).contains(kDTypeOf<T>)) {                     \
      table[index_of(MapFunction::k##functor)][index_of(kDTypeOf<T>)] = \
          kernel_for<functor<T>, MapResult::result>();                  \
    }                                                                   \
  });
    FOOTHILL_MAP_FUNCTIONS(FOOTHILL_ROW)
#undef FOOTHILL_ROW
    return table;
  }();
  return kKernels;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

const MapKernels& map_kernels(SimdTarget target) {
  return FOOTHILL_CALL_FOR_TARGET(target, kernels);
}

}  // namespace foothill::cpu
#endif
