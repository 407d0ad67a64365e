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
  [[nodiscard]] std::byte* operator[](int64_t row) const { return data + row * pitch; }

  std::byte* data;
  int64_t pitch;
};

// How a kernel treats the memory behind its rows.
enum class Traffic : uint8_t {
  kInCache,
  kPrefetched,
  // Prefetches the inputs and writes around the cache. The output's elements must be aligned, and
  // finish_streaming must be called before another thread reads them.
  kStreamed,
};

struct MapRows : Rows {
  Rows ahead;  // prefetched in step with these rows, and never read
};

struct MapTile {
  int64_t rows;
  int64_t columns;
  Traffic traffic;
  MapRows output;
  std::array<MapRows, kMaxMapInputs> inputs;
};

struct MapKernel {
  void (*over_runs)(const MapTile&);
  // The last input has one element in each row. Null unless the functor has kScalarForm.
  void (*over_run_and_scalar)(const MapTile&);
  int cost;  // see Functor::kCost
  DType result;
};

// A predicate can write bools, or ones and zeros of the dtype that it computes in.
struct MapKernelPair {
  MapKernel natural;
  MapKernel into_compute_dtype;
};

using MapKernels = std::array<std::array<MapKernelPair, kNumericDTypeCount>, kMapFunctionCount>;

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
  void (*finish_streaming)();
};

const MapKernels& map_kernels(SimdTarget target);
const ConvertKernels& convert_kernels(SimdTarget target);
const MoveKernels& move_kernels(SimdTarget target);

}  // namespace foothill::cpu
