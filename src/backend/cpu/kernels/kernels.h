// The inner loops, one set for each SIMD target. They know nothing of shapes or threads.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/dtype.h"
#include "plan/plan.h"

namespace foothill::cpu {

enum class SimdTarget : uint8_t { kAvx512, kAvx2, kNeon, kScalar };

const char* name_of(SimdTarget target);

// Those that this build and this machine both have, best first.
std::vector<SimdTarget> available_simd_targets();

inline constexpr int64_t kCacheLine = 64;

// Rows of adjacent elements, which need no alignment. A pitch is the bytes from one row to the
// next.
struct Rows {
  std::byte* data;
  int64_t pitch;
};

struct MapTile {
  int64_t rows;
  int64_t columns;
  Rows output;
  std::array<Rows, kMaxMapInputs> inputs;
};

struct MapKernel {
  void (*over_runs)(const MapTile&);
  // The last input has one element in each row. Null for a function of one input.
  void (*over_run_and_scalar)(const MapTile&);
  int cost;  // see Functor::kCost
};

using MapKernels = std::array<std::array<MapKernel, kNumericDTypeCount>, kMapFunctionCount>;

using ConvertKernel = void (*)(std::byte* to, const std::byte* from, int64_t count);
// By source dtype, then target.
using ConvertKernels =
    std::array<std::array<ConvertKernel, kNumericDTypeCount>, kNumericDTypeCount>;

// A block of elements with any strides, in bytes.
struct Strided {
  std::byte* data;
  int64_t stride;
  int64_t pitch;
};

struct MoveKernels {
  using Gather = void (*)(Rows to, Strided from, int64_t rows, int64_t columns);
  using Scatter = void (*)(Strided to, Rows from, int64_t rows, int64_t columns);
  static constexpr size_t kSizes = 5;  // indexed by the element size's logarithm

  std::array<Gather, kSizes> gather;
  std::array<Scatter, kSizes> scatter;
  // Copies around the cache. Call finish_streaming before another thread may read the result.
  void (*stream)(std::byte* to, const std::byte* from, int64_t size);
  void (*finish_streaming)();
};

const MapKernels& map_kernels(SimdTarget target);
const ConvertKernels& convert_kernels(SimdTarget target);
const MoveKernels& move_kernels(SimdTarget target);

}  // namespace foothill::cpu
