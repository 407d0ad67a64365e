// The inner loops of the primitives other than the map. They see dense, aligned data of one dtype.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "backend/cpu/kernels/kernels.h"
#include "plan/primitives.h"

namespace foothill::cpu {

template <class Kernel>
using ByDType = std::array<Kernel, kDTypes.size()>;

// The totals have the dtype that the reduction accumulates in.
struct ReduceKernel {
  void (*along)(std::byte* total, const std::byte* terms, int64_t count);
  void (*across)(std::byte* totals, const std::byte* terms, int64_t count);  // one term each
};

// By function, then by the terms' dtype: FLOAT, or one that is accumulated in.
using ReduceKernels = std::array<ByDType<ReduceKernel>, 4>;

// One entry of a RowFunction's batch. An absent operand is null.
struct Row {
  template <class T>
  [[nodiscard]] const T* input(size_t index) const {
    return reinterpret_cast<const T*>(inputs[index]);
  }
  template <class T>
  [[nodiscard]] T* output(size_t index) const {
    return reinterpret_cast<T*>(outputs[index]);
  }

  const RowFunction* function;
  std::array<const std::byte*, 3> inputs;
  std::array<std::byte*, 3> outputs;
  int64_t length;         // of the first input
  int64_t second_length;  // of a sort's indices, or of a solve's matrix
  std::byte* scratch;     // for a sort: kSortScratch bytes for each element
};

inline constexpr int64_t kSortScratch = 16;

using RowKernel = void (*)(const Row&);

// What a softmax knows of the scores that it has seen.
struct RunningSoftmax {
  float maximum;
  float sum;  // of exp(score - maximum)
};

struct RowKernels {
  std::array<ByDType<RowKernel>, RowFunction::kKinds> by_kind;
  // Turns more scores into their exp(score - maximum), and rescales the weighted sums so far.
  void (*absorb_scores)(RunningSoftmax& softmax, float* scores, int64_t count, float* sums,
                        int64_t width);
};

// out = a @ b, or out += a @ b. The columns come in panels of PanelKernels::width.
struct PanelProduct {
  Rows out;
  Rows a;
  Rows b;  // the first panel
  int64_t panel_distance;
  int64_t panels;
  int64_t depth;
  bool accumulates;
};

struct PanelKernels {
  static constexpr int64_t kMostRows = 6;
  static constexpr int64_t kMostWidth = 64;

  int64_t width;
  std::array<void (*)(const PanelProduct&), kMostRows> by_rows;  // from one row on
};

// out += a @ b in float, where each column of b is dense. It may write to a row of out up to the
// next multiple of kMostColumns.
struct DotProducts {
  static constexpr int64_t kMostRows = 3;
  static constexpr int64_t kMostColumns = 8;
  // Integer weights have a scale for each block of this many, and fill whole blocks. For INT4, each
  // block of a has its even elements first.
  static constexpr int64_t kBlock = 32;

  Rows out;
  Rows a;
  Rows b;       // a column in each
  Rows scales;  // the same
  int64_t columns;
  int64_t depth;
};

using DotKernels = std::array<void (*)(const DotProducts&), DotProducts::kMostRows>;

// By the dtype of b. Half types are multiplied in float; a width of 0 means no kernel.
struct ProductKernels {
  ByDType<PanelKernels> panels;
  ByDType<DotKernels> dots;
  // Each row of a float panel becomes (row + offsets) * scales. The offsets may be null.
  void (*dequantize)(float* panel, int64_t rows, const float* scales, const float* offsets);
};

const ReduceKernels& reduce_kernels(SimdTarget target);
const RowKernels& row_kernels(SimdTarget target);
const ProductKernels& product_kernels(SimdTarget target);

// For the functions that are the same on every target: sorts, running sums and solves. Or null.
RowKernel serial_row_kernel(const RowFunction& function);

}  // namespace foothill::cpu
