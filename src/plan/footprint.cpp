#include "plan/footprint.h"

#include <algorithm>
#include <utility>

namespace foothill {
namespace {

bool reads_all_of(const Attention& attention, size_t input, int64_t queries, int64_t keys) {
  const auto [scale, first, last, kept_factor] = attention;
  constexpr size_t kKept = 5;
  if (first > last || input >= kKept) return false;
  if (input == 0) return last >= 0 && first <= keys - queries;  // each query sees a key
  if (input <= 2) return first <= 0 && last >= keys - queries;  // each key is seen
  return first <= 1 - queries && last >= keys - 1;
}

// Whether the windows leave no gap, and reach the end of each axis.
bool reads_all_of(const WindowGeometry& window, const Axes& extents, const Axes& places) {
  for (size_t inner = 0; inner < window.kernel.size(); ++inner) {
    const size_t axis = window.kernel.size() - 1 - inner;
    const int64_t last_start = (places[inner] - 1) * window.stride[axis] - window.padding[axis];
    if (window.dilation[axis] > 1 || window.stride[axis] > window.kernel[axis] ||
        last_start + window.kernel[axis] < extents[inner]) {
      return false;
    }
  }
  return true;
}

bool reads_all_of(const PrimitiveStep& step, size_t input) {
  if (const auto* indexing = std::get_if<Indexing>(&step.primitive)) {
    return indexing->scatters || input != 0;
  }
  if (std::holds_alternative<TriangularSolve>(step.primitive)) return input != 1;
  // A body need not read all that it is given, such as the padding of a sequence.
  if (std::holds_alternative<Loop>(step.primitive)) return false;
  if (std::holds_alternative<CtcPaths>(step.primitive)) return input == 2;
  if (std::holds_alternative<GroupedMatmul>(step.primitive)) return input == 2;
  if (const auto* function = std::get_if<MatrixFunction>(&step.primitive)) {
    return function->kind != MatrixFunction::Kind::kCholesky;
  }
  if (const auto* window = std::get_if<Window>(&step.primitive)) {
    return reads_all_of(window->geometry, step.inputs[0].shape, step.outputs[0].shape);
  }
  if (const auto* attention = std::get_if<Attention>(&step.primitive)) {
    return reads_all_of(*attention, input, step.inputs[0].shape[1], step.inputs[1].shape[1]);
  }
  if (const auto* gradient = std::get_if<AttentionGradient>(&step.primitive)) {
    return reads_all_of(gradient->forward, input, step.inputs[0].shape[1], step.inputs[1].shape[1]);
  }
  if (const auto* window = std::get_if<WindowArgMax>(&step.primitive)) {
    return reads_all_of(window->geometry, step.inputs[0].shape, step.outputs[0].shape);
  }
  if (const auto* gradient = std::get_if<FilterGradient>(&step.primitive)) {
    return input != 0 ||
           reads_all_of(gradient->geometry, step.inputs[0].shape, step.inputs[1].shape);
  }
  // A stride may step over elements of the input.
  if (const auto* convolution = std::get_if<Convolution>(&step.primitive)) {
    const auto& strides = convolution->geometry.stride;
    return input != 0 || std::ranges::all_of(strides, [](int64_t s) { return s == 1; });
  }
  return true;
}

bool writes_all(const PrimitiveStep& step) {
  return !scatters(step.primitive) && !std::holds_alternative<Nonzero>(step.primitive);
}

bool chooses(const MapCall& map) { return signature_of(map.function).result == MapResult::kChoice; }

bool chooses(const PrimitiveStep& step, size_t input) {
  constexpr size_t kMask = 4;
  const bool attends = std::holds_alternative<Attention>(step.primitive) ||
                       std::holds_alternative<AttentionGradient>(step.primitive);
  // A cache of keys and values is mostly empty, and the mask hides those rows.
  if (attends) return (input == 1 || input == 2) && step.inputs[kMask].has_slot();
  const auto* fusion = std::get_if<Fusion>(&step.primitive);
  return fusion != nullptr && std::ranges::any_of(fusion->operations, [](const auto& operation) {
           const auto* map = std::get_if<MapCall>(&operation.work);
           return map != nullptr && chooses(*map);
         });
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

InlineVector<Footprint, kMaxStepViews> footprints_of(const Step& step) {
  InlineVector<Footprint, kMaxStepViews> footprints;
  const auto add = [&](const View& view, const Axes& shape, bool writes, bool is_exact,
                       bool may_be_ignored = false) {
    if (!view.has_slot() || std::ranges::count(shape, 0) > 0) return;
    footprints.emplace_back(&view, &shape, writes, is_exact, may_be_ignored);
  };
  if (const auto* map = std::get_if<MapStep>(&step)) {
    for (size_t i = 0; i < map->inputs.size(); ++i)
      add(map->inputs[i], map->shape, false, true, i > 0 && chooses(*map));
    add(map->output, map->shape, true, true);
    return footprints;
  }
  const auto& other = std::get<PrimitiveStep>(step);
  for (size_t i = 0; i < other.inputs.size(); ++i)
    add(other.inputs[i], other.inputs[i].shape, false, reads_all_of(other, i), chooses(other, i));
  for (const ShapedView& output : other.outputs) add(output, output.shape, true, writes_all(other));
  return footprints;
}

}  // namespace foothill
