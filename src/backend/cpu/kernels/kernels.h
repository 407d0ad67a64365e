// The inner loops, one set for each SIMD target. They know nothing of shapes or threads.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/dtype.h"
#include "plan/plan.h"

namespace foothill::cpu {

enum class SimdTarget : uint8_t { kAvx512, kAvx2, kNeon, kScalar };

const char* name_of(SimdTarget target);

// Those that this build and this machine both have, best first.
std::vector<SimdTarget> available_simd_targets();

inline constexpr int64_t kCacheLine = 64;

// Pads the end of a run. In every dtype it makes an ordinary number, which takes no slow path.
inline constexpr char kOrdinaryByte = 0x3C;

// For positive numbers.
constexpr int64_t divide_up(int64_t value, int64_t divisor) { return (value - 1) / divisor + 1; }
constexpr int64_t next_multiple(int64_t value, int64_t unit) {
  return divide_up(value, unit) * unit;
}

// The logarithm of a size that is a power of two.
inline size_t size_index(int64_t size) {
  return static_cast<size_t>(std::countr_zero(static_cast<uint64_t>(size)));
}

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
  [[nodiscard]] int64_t distance_ahead(int64_t row) const {
    return static_cast<int64_t>(reinterpret_cast<uintptr_t>(ahead[row]) -
                                reinterpret_cast<uintptr_t>((*this)[row]));
  }

  Rows ahead;    // prefetched in step with these rows, and never read
  bool repeats;  // each row of this input is one element
};

struct MapKernel;

struct MapTile {
  int64_t rows;
  int64_t columns;
  Traffic traffic;
  MapRows output;
  std::array<MapRows, kMaxMapInputs> inputs;
  const MapKernel* kernel;
  const Scalar* parameters;
};

// A whole number of a compact kernel's steps. Distances are in bytes.
struct Steps {
  struct Input {
    const std::byte* data;
    int64_t advance;  // from step to step
    int64_t ahead;    // to what is prefetched
  };

  int64_t count;
  Traffic traffic;
  std::byte* output;
  int64_t output_ahead;
  std::array<Input, kMaxMapInputs> inputs;
  const Scalar* parameters;
};

void map_by_steps(const MapTile& tile);

struct MapKernel {
  // Whether that input's rows may be one element each, for over_run_and_scalar.
  [[nodiscard]] bool can_repeat(size_t input) const {
    return over_steps != nullptr || (over_run_and_scalar != nullptr && input + 1 == inputs);
  }
  [[nodiscard]] DType input_dtype(size_t input) const {
    return takes_mask && input == 0 ? DType::kBool : compute;
  }

  void (*over_runs)(const MapTile&);
  void (*over_run_and_scalar)(const MapTile&) = nullptr;
  void (*over_steps)(const Steps&) = nullptr;  // of a compact kernel
  int cost;                                    // see Functor::kCost
  uint8_t step = 0;                            // the elements in one of its steps
  uint8_t inputs;
  DType compute;
  DType result;
  bool takes_mask = false;
};

// A core predicate can write bools, or ones and zeros of the dtype that it computes in.
struct MapKernelPair {
  const MapKernel* natural;
  const MapKernel* into_compute_dtype;
};

using MapKernels = std::array<std::array<MapKernelPair, kNumericDTypeCount>, kMapFunctionCount>;

struct FunctionKernels {
  MapFunction function;
  std::array<MapKernelPair, kNumericDTypeCount> by_dtype;
};

// The parts of map_kernels, one for each list in plan/map_functions.h.
void add_core_kernels(SimdTarget target, MapKernels& table);
std::span<const FunctionKernels> arithmetic_kernels(SimdTarget target);
std::span<const FunctionKernels> piecewise_kernels(SimdTarget target);
std::span<const FunctionKernels> elementary_kernels(SimdTarget target);
std::span<const FunctionKernels> activation_kernels(SimdTarget target);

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
  static constexpr size_t kSizes = 5;  // see size_index

  std::array<Gather, kSizes> gather;
  std::array<Scatter, kSizes> scatter;
  void (*finish_streaming)();
};

const MapKernels& map_kernels(SimdTarget target);
const ConvertKernels& convert_kernels(SimdTarget target);
const MoveKernels& move_kernels(SimdTarget target);

}  // namespace foothill::cpu
