#include "backend/cuda/grid.h"

#include <algorithm>
#include <climits>
#include <cstring>

#include "backend/cuda/kernels.h"
#include "core/error.h"

namespace foothill::cuda {
namespace {

static_assert(kMaxAxes == kMaxOperatorRank &&
              std::tuple_size_v<decltype(Job::inputs)> == kMaxMapInputs &&
              std::tuple_size_v<decltype(Job::parameters)> == kMaxMapParameters);

// With a shorter side, most of a rectangle would be empty.
constexpr int64_t kLeastSide = 16;

const Kernel& kernel_for(const MapStep& step) {
  static const auto by_function = [] {
    std::array<const FunctionKernels*, kMapFunctionCount> table = {};
    for (const auto list : {core_kernels(), arithmetic_kernels(), piecewise_kernels(),
                            elementary_kernels(), activation_kernels()}) {
      for (const FunctionKernels& row : list) table[index_of(row.function)] = &row;
    }
    return table;
  }();
  return by_function[index_of(step.function)]->by_dtype[index_of(step.compute)];
}

bool is_transposed(const View& view, const Axes& shape) {
  return shape.size() > 1 && std::min(shape[0], shape[1]) >= kLeastSide && view.strides[1] != 0 &&
         view.strides[1] < view.strides[0];
}

bool needs_wide_offsets(const View& view, const Axes& shape) {
  int64_t last = 0;
  for (size_t axis = 0; axis < shape.size(); ++axis) last += (shape[axis] - 1) * view.strides[axis];
  return last > INT32_MAX;
}

bool is_dense(const View& view, const Axes& shape) {
  int64_t next = size_of(view.dtype);
  for (size_t axis = 0; axis < shape.size(); next *= shape[axis++]) {
    if (view.strides[axis] != next) return false;
  }
  return true;
}

Operand::Grain grain_of(const View& view, const Axes& shape, const std::byte* data) {
  const int64_t size = size_of(view.dtype);
  auto alignment = reinterpret_cast<uintptr_t>(data);
  for (size_t axis = 1; axis < shape.size(); ++axis)
    alignment |= static_cast<uintptr_t>(view.strides[axis]);
  if (view.strides[0] == size && alignment % kAccess == 0 &&
      (shape.size() == 1 || shape[0] * size % kAccess == 0)) {
    return Operand::Grain::kAccesses;
  }
  alignment |= static_cast<uintptr_t>(view.strides[0]);
  return alignment % static_cast<uintptr_t>(size) == 0 ? Operand::Grain::kElements
                                                       : Operand::Grain::kBytes;
}

void describe(Operand& operand, const View& view, DType used, const MapStep& step,
              Addresses addresses, Job& job) {
  operand.stored = view.dtype;
  operand.used = used;
  operand.stored_size = static_cast<uint8_t>(size_of(view.dtype));
  operand.used_size = static_cast<uint8_t>(size_of(used));
  if (!view.has_slot()) {
    operand.route = Operand::Route::kConstant;
    for (size_t at = 0; at < kAccess; at += operand.used_size) {
      std::memcpy(&job.constant.bytes[at], step.constant.bytes.data(), operand.used_size);
    }
    return;
  }
  operand.data = addresses[view.slot] + view.offset;
  std::ranges::copy(view.strides, operand.strides.begin());
  operand.grain = grain_of(view, step.shape, operand.data);
  operand.is_transposed = is_transposed(view, step.shape);
  const bool is_direct = !job.is_rectangular() && view.dtype == used &&
                         is_dense(view, step.shape) &&
                         reinterpret_cast<uintptr_t>(operand.data) % kAccess == 0;
  operand.route = is_direct ? Operand::Route::kDirect : Operand::Route::kStaged;
  job.always_stages = job.always_stages || !is_direct;
  job.is_wide = job.is_wide || needs_wide_offsets(view, step.shape);
}

// Returns the number of tiles.
uint64_t cut_into_tiles(const MapStep& step, Job& job) {
  const auto tiles_along = [](int64_t extent, uint32_t bits) { return ((extent - 1) >> bits) + 1; };
  Axes extents = step.shape;
  int64_t tiles = tiles_along(step.count, job.tile_bits);
  job.whole_tiles = static_cast<uint32_t>(step.count >> job.tile_bits);
  if (job.is_rectangular()) {
    job.columns = static_cast<uint64_t>(extents[0]);
    job.rows = static_cast<uint64_t>(extents[1]);
    extents[0] = tiles_along(extents[0], job.column_bits);
    extents[1] = tiles_along(extents[1], job.tile_bits - job.column_bits);
    tiles = 1;
    for (const int64_t extent : extents) tiles *= extent;
    job.whole_tiles = UINT32_MAX;
  }
  // The last axis is what remains after the others.
  for (size_t axis = 0; axis + 1 < extents.size(); ++axis) {
    const auto extent = static_cast<uint64_t>(extents[axis]);
    job.axes[axis] = job.is_wide ? Divider::by<uint64_t>(extent) : Divider::by<uint32_t>(extent);
  }
  return static_cast<uint64_t>(tiles);
}

}  // namespace

Grid::Grid(const MapStep& step, Addresses addresses) {
  const Kernel& kernel = kernel_for(step);
  entry = kernel.entry;
  job.count = static_cast<uint64_t>(step.count);
  job.rank = static_cast<uint32_t>(step.shape.size());
  job.input_count = static_cast<uint32_t>(step.inputs.size());
  job.tile_bits = kernel.tile_bits;
  job.is_wide = step.count > INT32_MAX;
  const auto transposes = [&](const View& view) { return is_transposed(view, step.shape); };
  const bool is_rectangular =
      transposes(step.output) || std::ranges::any_of(step.inputs, transposes);
  job.column_bits = is_rectangular ? job.tile_bits / 2 : Job::kOneRow;

  describe(job.output, step.output, kernel.result, step, addresses, job);
  const bool takes_mask = signature_of(step.function).result == MapResult::kChoice;
  for (size_t i = 0; i < step.inputs.size(); ++i) {
    describe(job.inputs[i], step.inputs[i], takes_mask && i == 0 ? DType::kBool : step.compute,
             step, addresses, job);
  }
  for (size_t i = 0; i < step.parameters.size(); ++i)
    job.parameters[i].bytes = step.parameters[i].bytes;

  const uint64_t tiles = cut_into_tiles(step, job);
  if (tiles > INT32_MAX) {
    fail(Status::kInvalidArgument,
         "the output has {} elements, which is more than a CUDA grid can cover", step.count);
  }
  blocks = static_cast<uint32_t>(tiles);
  const auto make_room = [&](Operand& operand) {
    if (!job.is_staged(operand, blocks - 1)) return;
    const uint32_t tile = 1U << job.tile_bits;
    operand.staged_at = shared_bytes;
    shared_bytes += tile * operand.used_size + (tile >> job.column_bits) * kAccess;
  };
  make_room(job.output);
  for (size_t i = 0; i < step.inputs.size(); ++i) make_room(job.inputs[i]);
}

}  // namespace foothill::cuda
