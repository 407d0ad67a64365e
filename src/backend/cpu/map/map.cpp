#include "backend/cpu/map/map.h"

#include <memory>
#include <vector>

#include "backend/cpu/map/tile_worker.h"
#include "backend/cpu/map/tiling.h"
#include "backend/cpu/parallel.h"
#include "core/float_mode.h"
#include "core/per_thread.h"

namespace foothill::cpu {
namespace {

// The launching thread keeps buffers for its whole team, so that no worker can fail to allocate.
using TeamBuffers = std::vector<std::unique_ptr<TileBuffers>>;

// Assigning a whole MapRows goes through the stack, where the wide loads stall on narrow stores.
void set_one_row(MapRows& rows, std::byte* data, bool repeats) {
  rows.data = data;
  rows.pitch = 0;
  rows.ahead = {};
  rows.repeats = repeats;
}

// Small operators are bound by overhead, so a short dense run goes straight to its kernel.
bool try_one_run(const Machine& machine, const MapStep& step, Addresses addresses) {
  const MapKernel& kernels = kernel_for(machine, step);
  const View& output = step.output;
  if (step.shape.size() != 1 || threads_worth_waking(step.count, kernels.cost) > 1 ||
      output.dtype != kernels.result || output.strides[0] != size_of(output.dtype)) {
    return false;
  }
  MapTile tile;  // set field by field: clearing it takes as long as a short kernel
  tile.rows = 1;
  tile.columns = step.count;
  tile.traffic = Traffic::kInCache;
  tile.kernel = &kernels;
  tile.parameters = step.parameters.begin();
  set_one_row(tile.output, address_of(output, step, addresses), false);
  auto* kernel = kernels.over_runs;
  for (size_t i = 0; i < step.inputs.size(); ++i) {
    const View& input = step.inputs[i];
    if (input.dtype != kernels.input_dtype(i)) return false;
    const bool repeats = input.strides[0] != size_of(input.dtype) && step.count > 1;
    if (repeats) {
      if (input.strides[0] != 0 || !kernels.can_repeat(i)) return false;
      kernel = kernels.over_run_and_scalar;
    }
    set_one_row(tile.inputs[i], address_of(input, step, addresses), repeats);
  }
  const StandardFloatMode mode;
  kernel(tile);
  return true;
}

[[gnu::noinline]] void run_tiled(const Machine& machine, const MapStep& step, Addresses addresses) {
  const Tiling tiling(machine, step, addresses);
  TeamBuffers& buffers = PerThread<TeamBuffers>::get();
  while (tiling.needs_buffers && buffers.size() < static_cast<size_t>(tiling.threads)) {
    buffers.push_back(std::make_unique_for_overwrite<TileBuffers>());
  }
  parallel_for(tiling.threads, tiling.tile_count, [&](int worker, int64_t begin, int64_t end) {
    TileBuffers* own = tiling.needs_buffers ? buffers[static_cast<size_t>(worker)].get() : nullptr;
    run_tiles(machine, step, tiling, own, begin, end);
  });
}

}  // namespace

void run_map(const Machine& machine, const MapStep& step, Addresses addresses) {
  if (!try_one_run(machine, step, addresses)) run_tiled(machine, step, addresses);
}

}  // namespace foothill::cpu
