#include "backend/cpu/map/tiling.h"

#include <algorithm>

namespace foothill::cpu {
namespace {

constexpr int64_t kShortRow = 32;
// Prefetching costs 10% while a thread's share fits its second-level cache.
constexpr int64_t kPrefetchFrom = 2 << 20;
// In bytes. Where streaming pays and there is little to compute, reading far ahead costs up to 20%.
constexpr int64_t kFarAhead = 2048;
constexpr int64_t kNearAhead = 512;

// The size is in bytes of the widest operand. These are the best of sweeps on Skylake and Zen 3.
struct TileLimits {
  int64_t size;
  int64_t columns = INT64_MAX;
  int64_t column_bytes = 0;  // the least of a transposed output
};
constexpr TileLimits kDirectTile = {.size = 128 << 10};
constexpr TileLimits kStagedTile = {.size = 8 << 10};
constexpr TileLimits kTransposedTile = {.size = 64 << 10, .columns = 256};
constexpr TileLimits kSquareTile = {.size = 64 << 10, .columns = 128};
constexpr TileLimits kTallTile = {.size = 128 << 10, .columns = 64};
constexpr TileLimits kWideTile = {.size = 128 << 10, .column_bytes = 128};

TiledOperand operand_for(const View& view, DType kernel_dtype, std::byte* data) {
  const int64_t pitch = view.strides.size() > 1 ? view.strides[1] : 0;
  return {.view = &view,
          .data = data,
          .stride = view.strides[0],
          .pitch = pitch,
          .size = size_of(view.dtype),
          .kernel_size = size_of(kernel_dtype),
          .convert = nullptr,
          .scattered = false,
          .one_column = false,
          .transposed = pitch != 0 && pitch < view.strides[0],
          .one_row = false};
}

bool is_dense(const TiledOperand& operand, const Tiling& tiling) {
  return operand.stride == operand.size &&
         (!tiling.joins_rows || operand.pitch == tiling.columns * operand.size);
}

// Whether the operand starts on a multiple of `alignment`, as does each piece that a tile holds.
bool pieces_are_aligned(const TiledOperand& operand, int64_t alignment) {
  auto bits = static_cast<int64_t>(reinterpret_cast<uintptr_t>(operand.data) % kCacheLine);
  for (const int64_t stride : operand.view->strides) bits |= stride == operand.size ? 0 : stride;
  return bits % alignment == 0;
}

bool is_worth_streaming(const Machine& machine, const Tiling& tiling, int64_t bytes_moved) {
  const TiledOperand& output = tiling.output;
  const bool in_pieces = tiling.down_first || output.transposed;
  const bool has_runs = !tiling.joins_rows && (!output.scattered || output.pitch == output.size);
  // A short piece that shares a line with the next one is slow to stream.
  return bytes_moved >= (in_pieces ? machine.stream_pieces_from : machine.stream_runs_from) &&
         has_runs && pieces_are_aligned(output, in_pieces ? kCacheLine : output.size);
}

TileLimits limits_for(const Tiling& tiling) {
  if (tiling.down_first && tiling.traffic == Traffic::kStreamed) {
    return tiling.prefetches_tile_below ? kSquareTile : kTallTile;
  }
  if (tiling.down_first) return kTransposedTile;
  if (tiling.output.transposed) return kWideTile;
  return tiling.needs_buffers ? kStagedTile : kDirectTile;
}

// What an operand adds to the kernel's cost.
int64_t staging_cost(const TiledOperand& operand) {
  if (operand.one_column) return 0;
  return (operand.scattered ? 3 * operand.size : 0) +
         (operand.convert != nullptr ? operand.size + operand.kernel_size : 0);
}

}  // namespace

Tiling::Tiling(const Machine& machine, const MapStep& step, Addresses addresses)
    : columns(step.shape[0]),
      rows(step.shape.size() > 1 ? step.shape[1] : 1),
      joins_rows(rows > 1 && columns < kShortRow) {
  kernel = &kernel_for(machine, step);
  output = operand_for(step.output, kernel->result, address_of(step.output, step, addresses));
  output.convert = (*machine.convert)[index_of(kernel->result)][index_of(step.output.dtype)];
  output.scattered = !is_dense(output, *this);

  int64_t cost = kernel->cost + staging_cost(output);
  int64_t bytes = output.size;  // that each element moves
  bool in_place = false;
  for (const View& view : step.inputs) {
    const TiledOperand& input = add_input(machine, view, address_of(view, step, addresses));
    cost += staging_cost(input);
    bytes += input.one_column ? 0 : input.size;
    in_place = in_place || input.data == output.data;
  }
  run = inputs.back().one_column ? kernel->over_run_and_scalar : kernel->over_runs;
  copy_bytes =
      (*machine.map)[index_of(MapFunction::kCopy)][index_of(DType::kUInt8)].natural->over_runs;
  down_first = std::ranges::any_of(inputs, &TiledOperand::transposed);

  // A team of one size only, because OpenMP ends and restarts threads when the size changes.
  const int64_t busy_threads =
      std::clamp<int64_t>(threads_worth_waking(step.count, cost), 1, machine.threads);
  threads = busy_threads > 1 ? machine.threads : 1;
  const int64_t share = divide_up(divide_up(step.count, busy_threads), kCacheLine) * kCacheLine;

  // In place, the output's lines are in the cache already.
  const int64_t bytes_moved = std::min(step.count, INT64_MAX / bytes) * bytes;
  if (!in_place && is_worth_streaming(machine, *this, bytes_moved)) {
    traffic = Traffic::kStreamed;
  } else {
    traffic = share >= kPrefetchFrom / bytes ? Traffic::kPrefetched : Traffic::kInCache;
  }
  only_converts = step.function == MapFunction::kCopy && traffic == Traffic::kInCache &&
                  inputs[0].convert != nullptr && !inputs[0].scattered && !inputs[0].one_column &&
                  !output.staged() && !in_place;
  needs_buffers =
      !only_converts && (output.staged() || std::ranges::any_of(inputs, &TiledOperand::staged));
  const bool streams = traffic == Traffic::kStreamed;
  const bool in_memory = streams || bytes_moved >= machine.stream_runs_from;
  prefetch_distance = in_memory && cost < 2 * bytes ? kNearAhead : kFarAhead;
  // Beside another input's short rows, a second tile would be evicted before its turn.
  prefetches_tile_below =
      streams && std::ranges::count(inputs, false, &TiledOperand::one_column) == 1;

  choose_tile(share);
  tiles_across = divide_up(columns, tile_columns);
  tiles_down = divide_up(rows, tile_rows);
  tile_count = tiles_across * tiles_down;
  for (size_t axis = 2; axis < step.shape.size(); ++axis) tile_count *= step.shape[axis];
}

const TiledOperand& Tiling::add_input(const Machine& machine, const View& view, std::byte* data) {
  const size_t index = inputs.size();
  const DType wanted = kernel->input_dtype(index);
  TiledOperand& input = inputs.append();
  input = operand_for(view, wanted, data);
  input.convert = (*machine.convert)[index_of(view.dtype)][index_of(wanted)];
  input.one_column =
      kernel->can_repeat(index) && input.stride == 0 && (!joins_rows || input.pitch == 0);
  input.one_row = input.pitch == 0 && (!joins_rows || input.one_column);
  input.scattered = !input.one_column && !is_dense(input, *this);
  return input;
}

void Tiling::choose_tile(int64_t elements_per_thread) {
  int64_t widest = std::max(output.size, output.kernel_size);
  for (const TiledOperand& input : inputs)
    widest = std::max({widest, input.size, input.kernel_size});

  const TileLimits limits = limits_for(*this);
  const int64_t elements = std::min(limits.size / widest, elements_per_thread);
  const int64_t wanted_rows = std::clamp<int64_t>(limits.column_bytes / output.size, 1, rows);
  tile_columns = std::min({columns, limits.columns, divide_up(elements, wanted_rows)});
  if (joins_rows) tile_columns = columns;  // only whole rows make one run
  tile_rows = std::min(rows, elements / tile_columns);
}

}  // namespace foothill::cpu
