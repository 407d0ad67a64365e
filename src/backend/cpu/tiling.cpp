#include "backend/cpu/tiling.h"

#include <algorithm>

namespace foothill::cpu {
namespace {

constexpr int64_t kShortRow = 32;
// In bytes of the widest operand. A staged tile should stay in the first-level cache.
constexpr int64_t kStagedTile = 4 << 10;
constexpr int64_t kDirectTile = 128 << 10;
// A transposed tile is long on both sides instead, since memory is slow in short pieces.
constexpr int64_t kTransposedTile = 128 << 10;
constexpr int64_t kTransposedColumns = 256;

int64_t divide_up(int64_t value, int64_t divisor) { return (value - 1) / divisor + 1; }

TiledOperand operand_for(const View& view, DType kernel_dtype, std::byte* data) {
  return {.view = &view,
          .data = data,
          .stride = view.strides[0],
          .pitch = view.strides.size() > 1 ? view.strides[1] : 0,
          .size = size_of(view.dtype),
          .kernel_size = size_of(kernel_dtype),
          .convert = nullptr,
          .scattered = false,
          .one_column = false,
          .one_row = false};
}

bool is_dense(const TiledOperand& operand, const Tiling& tiling) {
  return operand.stride == operand.size &&
         (!tiling.joins_rows || operand.pitch == tiling.columns * operand.size);
}

bool is_transposed(const TiledOperand& input) {
  return input.pitch != 0 && input.pitch < input.stride;
}

}  // namespace

Tiling::Tiling(const Machine& machine, const MapStep& step, const Addresses& addresses)
    : columns(step.shape[0]),
      rows(step.shape.size() > 1 ? step.shape[1] : 1),
      joins_rows(rows > 1 && columns < kShortRow) {
  const MapKernel& kernels = kernel_for(machine, step);
  const DType result = result_dtype(step.function, step.compute);
  output = operand_for(step.output, result, address_of(step.output, step, addresses));
  output.convert = (*machine.convert)[index_of(result)][index_of(step.output.dtype)];
  output.scattered = !is_dense(output, *this);
  streams = !output.scattered && step.count * output.size >= machine.stream_from;

  int64_t widest = std::max(output.size, output.kernel_size);
  bool transposed = false;
  needs_buffers = output.staged();
  for (const View& view : step.inputs) {
    TiledOperand& input = inputs.append();
    input = operand_for(view, step.compute, address_of(view, step, addresses));
    input.convert = (*machine.convert)[index_of(view.dtype)][index_of(step.compute)];
    input.one_column = &view == &step.inputs.back() && kernels.over_run_and_scalar != nullptr &&
                       input.stride == 0 && (!joins_rows || input.pitch == 0);
    input.one_row = input.pitch == 0 && (!joins_rows || input.one_column);
    input.scattered = !input.one_column && !is_dense(input, *this);
    needs_buffers = needs_buffers || input.staged();
    transposed = transposed || is_transposed(input);
    widest = std::max({widest, input.size, input.kernel_size});
    // In place, the lines are in the cache already.
    streams = streams && input.data != output.data;
  }
  needs_buffers = needs_buffers || streams;
  kernel = inputs.back().one_column ? kernels.over_run_and_scalar : kernels.over_runs;

  // A team of one size only, because OpenMP ends and restarts threads when the size changes.
  const int64_t busy_threads =
      std::clamp<int64_t>(threads_worth_waking(kernels, step), 1, machine.threads);
  threads = busy_threads > 1 ? machine.threads : 1;

  const int64_t bytes = transposed ? kTransposedTile : needs_buffers ? kStagedTile : kDirectTile;
  const int64_t share = divide_up(divide_up(step.count, busy_threads), kCacheLine) * kCacheLine;
  const int64_t elements = std::min(bytes / widest, share);
  tile_columns = std::min(columns, transposed ? std::min(kTransposedColumns, elements) : elements);
  tile_rows = std::min(rows, elements / tile_columns);
  tiles_across = divide_up(columns, tile_columns);
  tiles_down = divide_up(rows, tile_rows);
  tile_count = tiles_across * tiles_down;
  for (size_t axis = 2; axis < step.shape.size(); ++axis) tile_count *= step.shape[axis];
}

}  // namespace foothill::cpu
