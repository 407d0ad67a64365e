// A fused step as the calls that one block makes: which kernel, and where each operand lies.
//
// A block is a rectangle of the step's first two axes: columns along the first, rows along the
// second. Values between the calls lie in a thread's buffers, which stay in its cache.
#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "backend/cpu/fusion/chain.h"
#include "backend/cpu/machine.h"

namespace foothill::cpu {

// Memory that is strided over the step's axes.
struct Area {
  std::byte* data;  // null for totals, which lie at `offset` in each thread's scratch
  int64_t offset;
  Axes strides;
};

// Where a value lies while a block runs.
struct Place {
  enum class Kind : uint8_t { kArea, kBuffer, kConstant };

  // Whether one element stands for a whole row, or one row for all.
  [[nodiscard]] bool has_one_column() const { return stride == 0; }
  [[nodiscard]] bool has_one_row() const { return pitch == 0; }

  Kind kind;
  DType dtype;
  uint32_t index;  // of an area, a buffer or a constant
  int64_t stride;  // in bytes, from column to column
  int64_t pitch;   // from row to row
};

struct Call {
  enum class Kind : uint8_t {
    kCopy,        // it converts, gathers or scatters
    kMap,         // `kernel`
    kReduceRows,  // `reduction` of each row, whole
    kAccumulate,  // `reduction` into a thread's totals
  };

  Kind kind;
  Place output;
  InlineVector<Place, kMaxMapInputs> inputs;
  const MapKernel* kernel = nullptr;
  const MapCall* map = nullptr;
  const Reduction* reduction = nullptr;
  bool streams = false;  // its output goes around the cache
};

// Calls that run as one chain, a row at a time.
struct Chain {
  // What a link's operand stands for.
  struct Binding {
    enum class Kind : uint8_t {
      kRow,        // the place's row
      kSpread,     // a strip at `offset`, full of the row's one value
      kSumAlong,   // doubles at `offset`, which are added to the place after each row
      kSumAcross,  // floats at `offset`, which are added to the place after some rows
    };

    Kind kind;
    uint8_t operand;
    uint32_t link;
    Place place;
    int64_t offset;  // in a thread's scratch
  };

  // Of the program's.
  size_t first_call;
  size_t call_count;
  size_t first_link;
  size_t first_binding;
  size_t binding_count;
};

// A reduction whose result is complete only when every block has run.
struct Totals {
  const Reduction* reduction;
  const ShapedView* output;
  int64_t offset;  // in a thread's scratch, where they are dense
  int64_t count;
};

struct Program {
  // Keeps the memory of the vectors, so that a warm launch takes none from the heap.
  void build(const Machine& machine, const Fusion& fusion, const PrimitiveStep& step,
             Addresses addresses);

  // Returns its offset in a thread's scratch.
  int64_t reserve(int64_t size) {
    return std::exchange(scratch_size, scratch_size + next_multiple(size, kCacheLine));
  }

  struct Buffer {
    int64_t size;
    int64_t offset = 0;        // in a thread's scratch
    size_t last_read = 0;      // by which call
    bool is_replaced = false;  // a later buffer has taken its bytes
  };

  Axes shape;  // at least two axes
  int64_t block_columns;
  int64_t block_rows;
  bool packs_rows;          // every map sees a block as one run, since its rows are short
  int64_t scratch_size;     // of each thread
  int64_t cost;             // of each element; see kWorkPerThread
  std::vector<Area> areas;  // the step's inputs, its outputs, and then the totals
  std::vector<Buffer> buffers;
  std::vector<Scalar> constants;
  std::vector<Call> calls;
  std::vector<Totals> totals;
  std::vector<Chain> chains;  // in the order of their calls
  std::vector<Link> links;
  std::vector<Chain::Binding> bindings;
};

// It may change the order of the calls.
void find_chains(const ChainKernel& kernel, Program& program);

}  // namespace foothill::cpu
