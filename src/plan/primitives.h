// The primitives other than the map. Each works on blocks, once for every entry of a batch.
//
// A block's own axes come first, innermost first, as the comments below list them. The batch's axes
// follow, and are the same for all blocks of a step. Unless a comment says otherwise, a block may
// have any strides, and any dtype that converts to or from the one that is computed in.
#pragma once

#include <cstdint>
#include <variant>

#include "core/scalar.h"
#include "plan/view.h"

namespace foothill {

// Writes [count]: start + i * step, in the dtype of those two, DOUBLE or INT64.
struct Ramp {
  Scalar start;
  Scalar step;
};

// Reads [any axes], and writes one value. It accumulates in DOUBLE, INT64 or COMPLEX128.
struct Reduction {
  enum class Function : uint8_t { kSum, kSumOfSquares, kMaximum, kMinimum };

  Function function;
  DType compute;
};

// A function of whole rows. A row is all of a block's own axes, in order, and is never empty. The
// first output may be exactly the first input.
struct RowFunction {
  enum class Kind : uint8_t {
    kSoftmax,       // x -> y
    kCrossEntropy,  // x, labels -> gradient, loss
    kRmsNorm,       // x, gamma? -> y, rstd?
    kLayerNorm,     // x, gamma?, beta? -> y, rstd?, mean?
    kRotateHalves,  // x, cos, sin -> y
    kRotatePairs,   // x, cos, sin -> y
    kRunningSum,    // x -> y
    kSmallest,      // x -> values?, indices; as many as those hold, in order
    kLargest,       // the same
    kSolveLower,    // b [columns, n], a [n, n] -> x
    kSolveUpper,    // the same
  };
  static constexpr size_t kKinds = static_cast<size_t>(Kind::kSolveUpper) + 1;

  [[nodiscard]] bool sorts() const { return kind == Kind::kSmallest || kind == Kind::kLargest; }
  [[nodiscard]] bool solves() const {
    return kind == Kind::kSolveLower || kind == Kind::kSolveUpper;
  }

  Kind kind;
  DType compute;
  double epsilon = 0;          // of a norm
  bool unit_diagonal = false;  // of a solve
};

// Moves one element for each entry of the batch, between a block with no axes of its own and the
// position that an INT32 or INT64 index names in a block with one. Both have the same dtype.
//
//   gather:  indexed [extent], index -> element
//   scatter: element, index -> indexed [extent], in the batch's order
//
// An index out of range is a fault of the stream, and nothing is written.
struct Indexing {
  bool scatters;
  bool wraps;  // whether a negative index counts from the end
  const char* index_name;
};

// a [k, m], b [n, k] -> [n, m], computed in FLOAT, DOUBLE, INT64 or COMPLEX128. No extent is 0.
//
// If `group` is not 0, two more inputs follow: scales [n, groups] and offsets? [n, groups]. Then
// b stands for (b + offset) * scale, with one of each for `group` consecutive values of k.
struct Product {
  // Along which axis each byte of b holds two 4-bit integers. That extent of b counts bytes.
  enum class Packing : uint8_t { kNone, kAlongDepth, kAlongColumns };

  DType compute;
  int64_t group = 0;
  Packing packing = Packing::kNone;
};

// query [d, queries, heads], key [d, keys], value [e, keys], bias? and mask? [keys, queries, heads]
// -> result [e, queries, heads], log of each softmax's sum? [queries, heads], computed in float.
// Query i sees key j if j - i is from `first` to `last`, and the mask is 0 there. No extent is 0.
struct Attention {
  float scale;
  int64_t first;
  int64_t last;
};

// input [space..., channels, batch], weight [kernel..., inputs, outputs, groups]
// -> [space..., channels, batch], all FLOAT and dense. No extent is 0.
struct Convolution {
  using PerAxis = InlineVector<int64_t, 3>;  // outermost first

  PerAxis stride;
  PerAxis padding;
  PerAxis dilation;
  bool transposed;
};

using Primitive =
    std::variant<Ramp, Reduction, RowFunction, Indexing, Product, Attention, Convolution>;

struct BlockStep {  // NOLINT(bugprone-exception-escape): no alternative's move throws
  // How many axes of its own a block has.
  [[nodiscard]] size_t own_axes(const Block& block) const {
    return block.shape.size() - batch.size();
  }
  [[nodiscard]] int64_t own_count(const Block& block) const {
    return block.has_slot() ? block.count(own_axes(block)) : 0;
  }
  [[nodiscard]] int64_t batch_count() const {
    int64_t product = 1;
    for (const int64_t extent : batch) product *= extent;
    return product;
  }

  Primitive primitive;
  Axes batch;  // no extent is 0
  InlineVector<Block, 5> inputs;
  InlineVector<Block, 3> outputs;
};

}  // namespace foothill
