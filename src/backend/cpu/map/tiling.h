// How a map step is cut into tiles, and how each operand reaches the kernel.
//
// A tile is a block of the step's first two axes: columns along the first, rows along the second.
// A kernel wants dense rows of its own dtype. An operand that is not so is staged through a buffer.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "backend/cpu/machine.h"
#include "backend/cpu/parallel.h"
#include "plan/plan.h"

namespace foothill::cpu {

// The most that a staged tile takes, with its padding.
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
  bool transposed;        // it is denser from row to row than along a row
  bool one_row;           // all rows of a tile are the same
};

struct Tiling {
  Tiling(const Machine& machine, const MapStep& step, Addresses addresses);

  const MapKernel* kernel;
  void (*run)(const MapTile&);
  void (*copy_bytes)(const MapTile&);
  TiledOperand output;
  InlineVector<TiledOperand, kMaxMapInputs> inputs;

  int64_t columns;  // of the step
  int64_t rows;
  int64_t tile_columns;
  int64_t tile_rows;
  int64_t tiles_across;
  int64_t tiles_down;
  int64_t tile_count;  // over the outer axes too

  bool joins_rows;     // rows are too short for vectors, so a tile goes to the kernel as one run
  bool only_converts;  // the input goes straight to the output, past the kernel
  bool needs_buffers;
  bool down_first;  // the next tile lies below, and not to the right
  Traffic traffic;
  int64_t prefetch_distance;   // in bytes
  bool prefetches_tile_below;  // of a transposed input
  int threads;

 private:
  const TiledOperand& add_input(const Machine& machine, const View& view, std::byte* data);
  void choose_tile(int64_t elements_per_thread);
};

inline const MapKernel& kernel_for(const Machine& machine, const MapStep& step) {
  const MapKernelPair& pair = (*machine.map)[index_of(step.function)][index_of(step.compute)];
  return step.output.dtype == step.compute ? *pair.into_compute_dtype : *pair.natural;
}

inline std::byte* address_of(const View& view, const MapStep& step, Addresses addresses) {
  if (view.has_slot()) return addresses[view.slot] + view.offset;
  return const_cast<std::byte*>(step.constant.bytes.data());  // inputs are only read
}

inline int64_t threads_worth_waking(int64_t count, int64_t cost) {
  return std::min(count, int64_t{1} << 40) * cost / kWorkPerThread;
}

}  // namespace foothill::cpu
