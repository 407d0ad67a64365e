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

// A block of a reduction's terms, which need no alignment.
struct Terms {
  Rows data;
  int64_t rows;
  int64_t columns;
  const double* centers =
      nullptr;  // one for each total, if squares are of the distances from those
};

// The totals have the dtype that the reduction accumulates in.
struct ReduceKernel {
  void (*along)(std::byte* totals, const Terms& terms);   // a total for each row
  void (*across)(std::byte* totals, const Terms& terms);  // a total for each column
};

// By function, then by the terms' dtype: FLOAT, or one that is accumulated in.
using ReduceKernels = std::array<ByDType<ReduceKernel>, Reduction::kFunctions>;

// One entry of the batch of a primitive that works on rows. An absent operand is null.
struct Row {
  template <class T>
  [[nodiscard]] const T* input(size_t index) const {
    return reinterpret_cast<const T*>(inputs[index]);
  }
  template <class T>
  [[nodiscard]] T* output(size_t index) const {
    return reinterpret_cast<T*>(outputs[index]);
  }

  template <class Wanted>
  [[nodiscard]] const Wanted& settings() const {
    return *std::get_if<Wanted>(primitive);
  }

  const Primitive* primitive;
  std::array<const std::byte*, 3> inputs;
  std::array<std::byte*, 3> outputs;
  int64_t length;         // of the first input
  int64_t second_length;  // of the last output of a sort or a scan, or else of the second input
  std::byte* scratch;  // kSortScratch bytes for each element of a sort, or a DOUBLE for each label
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
  // Turns scores into factor * exp(score - reference).
  void (*weigh_scores)(float* scores, int64_t count, float reference, float factor);
  // A sort that takes one FLOAT, and puts NaN first. Null on a target without vectors.
  RowKernel first_extreme;
};

// Rows that will be read soon. A kernel asks for a line of them now and then, as it computes.
struct Lookahead {
  const std::byte* next = nullptr;
  const std::byte* row_end = nullptr;
  int64_t length = 0;  // of a row, in bytes
  int64_t pitch = 0;
  int64_t rows = 0;  // that are not done
};

// out = a @ b, or out += a @ b. The columns of b come in panels of PanelKernels::width, and the
// last may be read in full.
struct PanelProduct {
  Rows out;
  Rows a;
  Rows b;  // the first panel
  int64_t panel_distance;
  int64_t columns;
  int64_t depth;
  bool accumulates;
  Lookahead* lookahead;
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
struct MatmulKernels {
  static constexpr int64_t kMostPanelBytes = 384 << 10;

  ByDType<PanelKernels> panels;
  ByDType<DotKernels> dots;
  // Each row of a float panel becomes (row + offsets) * scales. The offsets may be null.
  void (*dequantize)(float* panel, int64_t rows, const float* scales, const float* offsets);

  // The rest is for AVX-512 alone. Each 32 bits of a and b hold two BFLOAT16 that are neighbours in
  // depth. The fast kernels lose whatever is subnormal.
  PanelKernels pairs;
  PanelKernels careful_pairs;
  // Makes a panel of pairs from dense rows.
  void (*pair_rows)(std::byte* panel, Rows from, int64_t rows, int64_t columns);
  // The least exponent field among the BFLOAT16 that are not 0, or 255. Rows fill whole lines.
  int (*least_exponent)(Rows numbers, int64_t rows, int64_t length);
};

// Copies of one flat plane of floats, each shifted by a tap's offset. They may be read to
// kShiftedSlack elements past `count`.
struct ShiftedPlanes {
  const float* plane;
  const int64_t* offsets;
  int64_t taps;
  int64_t count;
};

inline constexpr int64_t kShiftedSlack = 64;

// The largest elements of some windows so far, and their taps, which start as -1.
struct Contenders {
  Rows values;  // FLOAT
  Rows taps;    // the same
  Rows given;   // the same
  int64_t rows;
  int64_t columns;
  float tap;
};

struct WindowKernels {
  // out = start + the sum of each plane times its weight. It may write the slack too.
  void (*weigh_planes)(float* out, const ShiftedPlanes& planes, const float* weights, float start);
  // Adds each plane's dot product with `other` to its sum, less the places where `used` is 0.
  void (*dot_planes)(double* sums, const ShiftedPlanes& planes, const float* other,
                     const float* used);
  void (*keep_largest)(const Contenders& contenders);
};

const ReduceKernels& reduce_kernels(SimdTarget target);
const RowKernels& row_kernels(SimdTarget target);
const MatmulKernels& matmul_kernels(SimdTarget target);
const WindowKernels& window_kernels(SimdTarget target);

// These are the same on every target.
RowKernel scan_kernel(const Scan& scan);
RowKernel sort_kernel(DType compute);
RowKernel search_kernel(DType compute);
RowKernel solve_kernel(DType compute);
void follow_ctc_paths(const Row& row);

}  // namespace foothill::cpu
