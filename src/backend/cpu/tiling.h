// How a map step is cut into tiles, and how each operand reaches the kernel.
//
// A tile is a block of the step's first two axes: columns along the first, rows along the second.
// A kernel wants dense rows of its own dtype. An operand that is not so is staged through a buffer.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "backend/cpu/machine.h"
#include "plan/plan.h"

namespace foothill::cpu {

// The most that a staged tile takes.
inline constexpr int64_t kTileBufferSize = 192 << 10;

struct TiledOperand {
  [[nodiscard]] bool staged() const { return scattered || convert != nullptr; }

  const View* view;
  std::byte* data;
  int64_t stride;  // from column to column
  int64_t pitch;   // from row to row
  int64_t size;    // of an element in memory
  int64_t kernel_size;
  ConvertKernel convert;  // null if the kernel takes its dtype
  bool scattered;         // its elements have to be gathered or scattered
  bool one_column;        // the kernel takes one element for each row
  bool one_row;           // all rows of a tile are the same
};

struct Tiling {
  Tiling(const Machine& machine, const MapStep& step, const Addresses& addresses);

  void (*kernel)(const MapTile&);
  TiledOperand output;
  InlineVector<TiledOperand, kMaxMapInputs> inputs;

  int64_t columns;  // of the step
  int64_t rows;
  int64_t tile_columns;
  int64_t tile_rows;
  int64_t tiles_across;
  int64_t tiles_down;
  int64_t tile_count;  // over the outer axes too

  bool joins_rows;  // rows are too short for vectors, so a tile goes to the kernel as one run
  bool streams;     // the output is written around the cache
  bool needs_buffers;
  int threads;
};

inline const MapKernel& kernel_for(const Machine& machine, const MapStep& step) {
  return (*machine.map)[index_of(step.function)][index_of(step.compute)];
}

inline std::byte* address_of(const View& view, const MapStep& step, const Addresses& addresses) {
  if (view.slot != View::kConstant) return addresses[view.slot] + view.offset;
  return const_cast<std::byte*>(step.constant.bytes.data());  // inputs are only read
}

// Waking another thread costs a microsecond or two, so it should get several times that much work.
inline int64_t threads_worth_waking(const MapKernel& kernel, const MapStep& step) {
  constexpr int64_t kWorkPerThread = 64 << 10;
  return std::min(step.count, int64_t{1} << 40) * kernel.cost / kWorkPerThread;
}

}  // namespace foothill::cpu
