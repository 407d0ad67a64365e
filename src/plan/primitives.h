// The primitives other than the map. Each does its work once for every entry of a batch.
//
// A view's own axes come first, innermost first, as the comments below list them. The batch's axes
// follow, and are the same for all views of a step. Unless a comment says otherwise, a view may
// have any strides, and any dtype that converts to or from the one that is computed in. A question
// mark says that a view may be absent.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "core/scalar.h"
#include "plan/map_functions.h"
#include "plan/view.h"

namespace foothill {

// Writes [count]: start + i * step, in the dtype of those two, DOUBLE or INT64.
struct Arange {
  Scalar start;
  Scalar step;
};

// Writes [count]: numbers that phase one was given.
struct Constants {
  std::vector<int64_t> numbers;
};

// seed?, offset? -> [count], dense. Element i depends on i and on the key alone, which is the seed
// and the offset, each plus its input of one INT64 if that is there.
struct Random {
  enum class Distribution : uint8_t {
    kUniform,   // FLOAT or DOUBLE multiples of 2^-24 or 2^-53, in [0, 1)
    kIntegers,  // INT64, from `lowest` to below `lowest + range`, wrapping
    kBits,      // UINT8, lowest bit first: `bits` that are 1 with that chance, and then zeros
  };

  Distribution distribution;
  uint64_t seed;
  uint64_t offset;
  int64_t lowest = 0;
  uint64_t range = 0;
  int64_t bits = 0;
  double chance = 0;
};

// [count] of UINT8 -> [8 * count] of BOOL, lowest bit first. Both are dense.
struct UnpackBits {};

// Reads [any axes], and writes one value. It accumulates in DOUBLE, INT64 or COMPLEX128.
struct Reduction {
  // kNorm is the root of the sum of squares, even where that sum leaves the range of DOUBLE.
  // kSpread is the sum of the squared distances from a second input of one value. Its terms are
  // FLOAT or of a half type.
  enum class Function : uint8_t { kSum, kNorm, kMaximum, kMinimum, kSpread };
  static constexpr size_t kFunctions = static_cast<size_t>(Function::kSpread) + 1;

  Function function;
  DType compute;
  double divisor = 1;           // of a floating or complex result, which makes a sum a mean
  bool may_add_floats = false;  // in a sum, up to 64 FLOAT terms at a time before they are widened
};

// The next six work on rows. A row is all of a view's own axes, in order, and is never empty. The
// first output may be exactly the first input.

// A kernel written by hand, where that is faster or more careful than a formula would be.
struct RowFunction {
  enum class Kind : uint8_t {
    kSoftmax,          // x -> y
    kLogSoftmax,       // x -> y
    kCrossEntropy,     // x, labels -> gradient, loss
    kRmsNorm,          // x, gamma? -> y, rstd?
    kLayerNorm,        // x, gamma?, beta? -> y, rstd?, mean?
    kRotateHalves,     // x, cos, sin -> y
    kRotatePairs,      // x, cos, sin -> y
    kSoftmaxGradient,  // dy, y -> (dy - sum(dy * y)) * y
    kAffine,           // x, k [5], z? -> ((x - k[0]) * k[1] + k[2] + z * k[3]) * k[4]
    kMoments,          // dy, x, k [2] -> sum(dy), sum((x - k[0]) * k[1] * dy)
  };
  static constexpr size_t kKinds = static_cast<size_t>(Kind::kMoments) + 1;

  Kind kind;
  DType compute;
  double epsilon = 0;  // of a norm
};

// x -> its running totals, in DOUBLE, INT64 or COMPLEX128. An output of one element gets the last.
struct Scan {
  // The last two need a real dtype, and keep the latest NaN.
  enum class Function : uint8_t { kSum, kProduct, kMaximum, kMinimum };

  DType compute;
  Function function = Function::kSum;
};

// x -> values?, indices: the first in a stable order, as many as those hold.
struct Sort {
  DType compute;
  bool descending;
  bool puts_nan_first = false;  // in place of counting it as the largest
};

// values, sorted -> for each value, how many of `sorted` are below it, or with `counts_equal` are
// not above it. NaN counts as the largest.
struct Search {
  DType compute;
  bool counts_equal;
};

// b [columns, n], a [n, n] -> x
struct TriangularSolve {
  DType compute;
  bool upper;
  bool unit_diagonal;
};

// The recurrence of connectionist temporal classification, in DOUBLE. A path starts in one of the
// first two states and ends in one of the last two. From frame to frame it stays, moves to the next
// state, or skips that one if the labels on its two sides differ.
//
// scores [states, frames], labels [states], how many frames and states are in use [2] -> table
// [states, frames], and minus the log of the probability of all paths. Scores are
// log-probabilities. Unlike other rows, the table is apart from them.
struct CtcPaths {
  // Whether the table has the share of all paths that pass through each place. Otherwise it has the
  // log of the probability of reaching that place.
  bool gives_shares;
};

// a [n, m] -> factors and other results, in DOUBLE or COMPLEX128. Each is a matrix, even if it has
// only one column or element. No extent is 0, and k is the smaller of m and n.
struct MatrixFunction {
  enum class Kind : uint8_t {
    kSvd,             // -> values [1, k], and both or neither of u [k or m, m], v [k or n, n]; real
    kQr,              // -> r [n, k or m], q? [k or m, m]
    kInverse,         // -> inverse, whether a is singular
    kLogDeterminant,  // -> sign, log of the magnitude
    kCholesky,        // -> lower factor, whether a has none; it reads the lower triangle
  };

  Kind kind;
  DType compute;
};

// Moves one element for each entry of the batch, between a view with no axes of its own and the
// position that an INT32 or INT64 index names in a view with one. Both have the same dtype.
//
//   gather:  indexed [extent], index -> element
//   scatter: element, index -> indexed [extent], in the batch's order
//
// An index out of range is a fault of the stream, and nothing is written.
struct Indexing {
  // What a scatter does with the element that is there. All but the first need a dtype of FLOAT,
  // DOUBLE, INT64 or COMPLEX128, and the last two one that is real.
  enum class Combiner : uint8_t { kReplace, kAdd, kMultiply, kMaximum, kMinimum };

  bool scatters;
  bool wraps;  // whether a negative index counts from the end
  const char* index_name;
  Combiner combiner = Combiner::kReplace;
  const char* complaint = nullptr;  // follows the name in a fault's message, in place of the range
};

// mask [any axes], dense and BOOL -> coordinates? [rank, most] of its true elements in order, and
// how many those are. Both results are INT64, and there is no batch.
struct Nonzero {
  bool is_by_axis = false;  // the coordinates are dense, and packed as [found, rank] instead
};

// a [k, m], b [n, k] -> [n, m], computed in FLOAT, DOUBLE, INT64 or COMPLEX128. No extent is 0.
//
// If `group` is 0 and there is no batch, a third input [n, m] may be added to the product.
//
// If `group` is not 0, two more inputs follow: scales [n, groups] and offsets? [n, groups]. Then
// b stands for (b + offset) * scale, with one of each for `group` consecutive values of k.
struct Matmul {
  // Along which axis each byte of b holds two 4-bit integers. That extent of b counts bytes.
  enum class Packing : uint8_t { kNone, kAlongDepth, kAlongColumns };

  DType compute;
  int64_t group = 0;
  Packing packing = Packing::kNone;
};

// Products of parts that are chosen as it runs. Group g has the rows, or the depth, from bounds[g]
// to below bounds[g + 1]. Like a scatter it writes only what the groups reach, and so nothing for
// an empty one. The bounds are INT64, no extent is 0, and there is no batch.
//
//   rows:  a [k, m], b [n, k, groups], bounds [groups + 1] -> [n, m]
//   depth: a [k, m], b [n, k], bounds [groups + 1] -> [n, m, groups]
struct GroupedMatmul {
  DType compute;
  bool splits_depth;
};

// query [d, queries, heads], key [d, keys], value [e, keys], bias? and mask? [keys, queries,
// heads], kept? -> result [e, queries, heads], and of each softmax the log of its sum?, its largest
// score? and its sum after that is subtracted? [queries, heads]. It computes in float. No extent is
// 0.
//
// Query i sees key j if j - i is from `first` to `last`, and the mask is 0 there. `kept` is dense,
// with a bit for each score of the whole batch in order; the others' weights are dropped.
struct Attention {
  float scale;
  int64_t first;
  int64_t last;
  float kept_factor = 1;  // for the weights that are not dropped
};

// The inputs of Attention, the result's gradient, and three FLOAT [queries, heads]: each softmax's
// largest score, the reciprocal of its sum, and the result's dot product with its gradient
// -> the gradients of query, key, value and bias?. The first and the last are FLOAT, and that of
// the bias is added to what is there.
struct AttentionGradient {
  Attention forward;
};

// How a window moves over one to three axes. Each number is below 2^31.
struct WindowGeometry {
  using PerAxis = InlineVector<int64_t, 3>;  // outermost first

  // From its first element to its last.
  [[nodiscard]] int64_t span(size_t axis) const { return dilation[axis] * (kernel[axis] - 1) + 1; }

  PerAxis kernel;
  PerAxis stride;
  PerAxis padding;
  PerAxis dilation;
};

// input [space...] -> [places...], or for kTaps [places..., kernel...] in the input's dtype. The
// padding is never stored: it counts as 0, or for kMaximum as the dtype's lowest value.
struct Window {
  enum class Function : uint8_t { kMean, kMaximum, kTaps };

  Function function;
  DType compute;  // as for a reduction
  WindowGeometry geometry;
  bool counts_padding = false;  // in the divisor of a mean
  int64_t divisor = 0;          // replaces that count, unless it is 0
};

// input [space...] -> the largest of each window, and the number of the first tap that has it, or
// of the last NaN [places...]. All are dense; the first two are FLOAT or DOUBLE, and the last
// INT64.
struct WindowArgMax {
  WindowGeometry geometry;
};

// input [space..., channels, batch], weight [kernel..., inputs, outputs, groups], bias? [channels]
// -> [space..., channels, batch]. A transposed one has its weight as [inputs, kernel..., outputs,
// groups]. All are dense, and no extent is 0. The sums and the bias are FLOAT; the other
// inputs may also be of a half type.
struct Convolution {
  WindowGeometry geometry;
  bool transposed;
};

// The input of a plain Convolution, and the gradient of its result -> that of its weight.
struct FilterGradient {
  WindowGeometry geometry;
};

// Maps and reductions that run together, one cache-sized block at a time, so that the values
// between them never reach memory. Every view is [row], with a stride of 0 where it repeats or is
// reduced. An input is exactly an output, or apart from all; it gives what it held before the step.
struct Fusion {
  // What an operation gives a value for.
  enum class Extent : uint8_t {
    kElements,
    kRows,
    kTotals,  // the elements of its output, which are complete only when the step ends
  };

  struct Operand {
    enum class Source : uint8_t { kInput, kOperation, kConstant };

    Source source;
    uint8_t index;  // of an input, or of an earlier operation
  };

  struct Operation {
    std::variant<MapCall, Reduction> work;
    Extent extent;
    InlineVector<Operand, kMaxMapInputs> operands;
    std::optional<uint8_t> output;  // that its result is written to
  };

  static constexpr size_t kMaxOperations = 32;
  static constexpr size_t kMaxInputs = 32;

  std::vector<Operation> operations;
};

struct Plan;

// Runs a plan once for each place on the outermost axis of its sequences. All views are dense, any
// may be absent, and there is no batch. The body's slots are the inputs and then the outputs.
//
// first states..., sequences..., constants... -> states..., other sequences..., the body's scratch
//
// In place of each first state, the later turns see what the turn before wrote to that output.
struct Loop {
  std::shared_ptr<const Plan> body;
  int64_t turns;
  bool is_reversed;
  size_t states;
  size_t sequences;  // among the inputs
};

inline constexpr size_t kMaxStepViews = Fusion::kMaxInputs + Fusion::kMaxOperations;

using Primitive = std::variant<Arange, Constants, Random, UnpackBits, Reduction, RowFunction, Scan,
                               Sort, Search, TriangularSolve, CtcPaths, MatrixFunction, Indexing,
                               Nonzero, Matmul, GroupedMatmul, Attention, AttentionGradient, Window,
                               WindowArgMax, Convolution, FilterGradient, Fusion, Loop>;

template <class Any, class... Listed>
concept OneOf = (std::is_same_v<Any, Listed> || ...);

template <class Any>
concept WorksOnRows = OneOf<Any, RowFunction, Scan, Sort, Search, TriangularSolve, CtcPaths>;

template <class Any>
concept NeedsDenseInputs =
    OneOf<Any, UnpackBits, Nonzero, WindowArgMax, Convolution, FilterGradient, Loop>;

inline bool works_on_rows(const Primitive& primitive) {
  return std::visit([]<class Any>(const Any&) { return WorksOnRows<Any>; }, primitive);
}

// Whether it changes some elements of an output that already has a value.
inline bool scatters(const Primitive& primitive) {
  const auto* indexing = std::get_if<Indexing>(&primitive);
  return indexing != nullptr ? indexing->scatters
                             : std::holds_alternative<GroupedMatmul>(primitive);
}

struct PrimitiveStep {  // NOLINT(bugprone-exception-escape): no alternative's move throws
  // How many axes of its own a view has.
  [[nodiscard]] size_t own_axes(const ShapedView& view) const {
    return view.shape.size() - batch.size();
  }
  [[nodiscard]] int64_t own_count(const ShapedView& view) const {
    return view.has_slot() ? view.count(own_axes(view)) : 0;
  }
  [[nodiscard]] int64_t batch_count() const {
    int64_t product = 1;
    for (const int64_t extent : batch) product *= extent;
    return product;
  }

  Primitive primitive;
  Axes batch;  // no extent is 0
  std::vector<ShapedView> inputs;
  std::vector<ShapedView> outputs;
};

}  // namespace foothill
