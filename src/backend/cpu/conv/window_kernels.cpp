// The inner loops of depthwise convolution and of max pooling.
#include "backend/cpu/kernels/prelude.h"
#include "backend/cpu/kernels/primitive_kernels.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "backend/cpu/conv/window_kernels.cpp"
#include <hwy/foreach_target.h>  // compiles the rest once for each target
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// clang-format off
#include "backend/cpu/kernels/vocabulary.inl"
#include "backend/cpu/kernels/lanes.inl"
#include "backend/cpu/kernels/folds.inl"
// clang-format on

using M = Vocabulary<float>;
constexpr int64_t kVectors = 4;  // that are summed at once, which hides each sum's latency
static_assert(kVectors * M::kLanes <= kShiftedSlack);

void weigh_planes(float* out, const ShiftedPlanes& shared, const float* weights, float start) {
  const auto [plane, offsets, taps, count] = shared;
  const M m;
  for (int64_t i = 0; i < count; i += kVectors * M::kLanes) {
    Vec<M> sums[kVectors];
#pragma GCC unroll 4
    for (Vec<M>& sum : sums) sum = M::splat(start);
    for (int64_t tap = 0; tap < taps; ++tap) {
      const float* terms = plane + offsets[tap] + i;
#pragma GCC unroll 4
      for (int64_t v = 0; v < kVectors; ++v)
        sums[v] = add_product(m, sums[v], M::splat(weights[tap]), load(m, terms + v * M::kLanes));
    }
#pragma GCC unroll 4
    for (int64_t v = 0; v < kVectors; ++v) store(m, sums[v], out + i + v * M::kLanes);
  }
}

void dot_planes(double* sums, const ShiftedPlanes& shared, const float* other, const float* used) {
  const auto [plane, offsets, taps, count] = shared;
  const M m;
  for (int64_t first = 0; first < taps; first += kVectors) {
    Vec<M> parts[kVectors];
    const float* terms[kVectors];
#pragma GCC unroll 4
    for (int64_t v = 0; v < kVectors; ++v) {
      parts[v] = M::splat(0);
      terms[v] = plane + offsets[std::min(first + v, taps - 1)];
    }
    for (int64_t i = 0; i < count; i += M::kLanes) {
      // A factor of 0 would not keep out an infinity.
      const auto is_used = M::splat(0) < load(m, used + i);
      const Vec<M> factor = load(m, other + i);
#pragma GCC unroll 4
      for (int64_t v = 0; v < kVectors; ++v) {
        parts[v] = add_product(m, parts[v], factor,
                               M::select(is_used, load(m, terms[v] + i), M::splat(0)));
      }
    }
#pragma GCC unroll 4
    for (int64_t v = 0; v < kVectors; ++v) {
      if (first + v < taps) sums[first + v] += sum_of_lanes(m, parts[v]);
    }
  }
}

// It may read a vector past the end of each row, and write it back as it was.
void keep_largest(const Contenders& shared) {
  const Contenders it = shared;
  const M m;
  std::array<float, M::kLanes> lanes;
  for (int64_t i = 0; i < M::kLanes; ++i) lanes[i] = static_cast<float>(i);
  for (int64_t i = 0; i < it.columns; i += M::kLanes) {
    const auto is_inside = load(m, lanes.data()) < M::splat(static_cast<float>(it.columns - i));
    for (int64_t row = 0; row < it.rows; ++row) {
      float* values = reinterpret_cast<float*>(it.values[row]) + i;
      float* taps = reinterpret_cast<float*>(it.taps[row]) + i;
      const Vec<M> given = load(m, reinterpret_cast<const float*>(it.given[row]) + i);
      const auto is_better = M::either(load(m, values) < given, M::is_nan(given));
      const auto wins = M::both(is_inside, M::either(is_better, load(m, taps) < M::splat(0)));
      store(m, M::select(wins, given, load(m, values)), values);
      store(m, M::select(wins, M::splat(it.tap), load(m, taps)), taps);
    }
  }
}

const WindowKernels& kernels() {
  static constexpr WindowKernels kKernels = {weigh_planes, dot_planes, keep_largest};
  return kKernels;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
const foothill::cpu::WindowKernels& foothill::cpu::window_kernels(SimdTarget target) {
  return FOOTHILL_CALL_FOR_TARGET(target, kernels);
}
#endif
