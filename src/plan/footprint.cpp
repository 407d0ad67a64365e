#include "plan/footprint.h"

#include <algorithm>
#include <utility>

namespace foothill {
namespace {

bool reads_all_of(const Attention& attention, size_t input, int64_t queries, int64_t keys) {
  const auto [scale, first, last] = attention;
  if (first > last) return false;
  if (input == 0) return last >= 0 && first <= keys - queries;  // each query sees a key
  if (input <= 2) return first <= 0 && last >= keys - queries;  // each key is seen
  return first <= 1 - queries && last >= keys - 1;
}

bool reads_all_of(const BlockStep& step, size_t input) {
  if (const auto* indexing = std::get_if<Indexing>(&step.primitive)) {
    return indexing->scatters || input != 0;
  }
  if (const auto* function = std::get_if<RowFunction>(&step.primitive)) {
    return !function->solves() || input != 1;
  }
  if (const auto* attention = std::get_if<Attention>(&step.primitive)) {
    return reads_all_of(*attention, input, step.inputs[0].shape[1], step.inputs[1].shape[1]);
  }
  // A stride may step over elements of the input.
  if (const auto* convolution = std::get_if<Convolution>(&step.primitive)) {
    return input != 0 || std::ranges::all_of(convolution->stride, [](int64_t s) { return s == 1; });
  }
  return true;
}

bool writes_all(const BlockStep& step) {
  const auto* indexing = std::get_if<Indexing>(&step.primitive);
  return indexing == nullptr || !indexing->scatters;
}

}  // namespace

Region Footprint::region(const std::byte* address) const {
  int64_t run = size_of(view->dtype);
  std::vector<Region::Axis> axes;
  for (size_t i = 0; i < shape->size(); ++i) {
    const Region::Axis axis = {view->strides[i], (*shape)[i]};
    if (axis.extent == 1 || axis.stride == 0) continue;
    // Region would do this too, but a dense view then takes no heap memory.
    if (axis.stride == run) {
      run *= axis.extent;
    } else {
      axes.push_back(axis);
    }
  }
  return {reinterpret_cast<uintptr_t>(address) + static_cast<uintptr_t>(view->offset), run,
          std::move(axes)};
}

InlineVector<Footprint, 8> footprints_of(const Step& step) {
  InlineVector<Footprint, 8> footprints;
  const auto add = [&](const View& view, const Axes& shape, bool writes, bool is_exact,
                       bool may_be_ignored = false) {
    if (!view.has_slot() || std::ranges::count(shape, 0) > 0) return;
    footprints.emplace_back(&view, &shape, writes, is_exact, may_be_ignored);
  };
  if (const auto* map = std::get_if<MapStep>(&step)) {
    const bool chooses = signature_of(map->function).result == MapResult::kChoice;
    for (size_t i = 0; i < map->inputs.size(); ++i)
      add(map->inputs[i], map->shape, false, true, chooses && i > 0);
    add(map->output, map->shape, true, true);
    return footprints;
  }
  const auto& blocks = std::get<BlockStep>(step);
  for (size_t i = 0; const Block& input : blocks.inputs) {
    add(input, input.shape, false, reads_all_of(blocks, i++));
  }
  for (const Block& output : blocks.outputs) add(output, output.shape, true, writes_all(blocks));
  return footprints;
}

}  // namespace foothill
