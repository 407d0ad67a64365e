#include "plan/cost.h"

#include <algorithm>

namespace foothill {
namespace {

double elements_in(const ShapedView& view, size_t axes = kMaxStepRank) {
  double count = view.has_slot() ? 1 : 0;
  for (size_t axis = 0; axis < std::min(axes, view.shape.size()); ++axis)
    count *= static_cast<double>(view.shape[axis]);
  return count;
}

double extent(const ShapedView& view, size_t axis) { return static_cast<double>(view.shape[axis]); }

// Each weight meets each place of each image once. `places` is [space..., channels, batch].
double convolution_products(const WindowGeometry& geometry, const ShapedView& places,
                            const ShapedView& weight) {
  return elements_in(places) / extent(places, geometry.kernel.size()) * elements_in(weight);
}

// Multiply-adds, for each primitive that has any.
template <class Any>
double products_in(const Any& primitive, const PrimitiveStep& step) {
  const auto& in = step.inputs;
  if constexpr (std::is_same_v<Any, Matmul>) {
    return elements_in(step.outputs[0]) * extent(in[0], 0);
  } else if constexpr (std::is_same_v<Any, GroupedMatmul>) {
    return elements_in(in[0]) * extent(in[1], 0);
  } else if constexpr (std::is_same_v<Any, Convolution>) {
    return convolution_products(primitive.geometry, primitive.transposed ? in[0] : step.outputs[0],
                                in[1]);
  } else if constexpr (std::is_same_v<Any, FilterGradient>) {
    return convolution_products(primitive.geometry, in[1], step.outputs[0]);
  } else if constexpr (OneOf<Any, Attention, AttentionGradient>) {
    const double scores = elements_in(in[0]) / extent(in[0], 0) * extent(in[1], 1);
    const double depth = extent(in[0], 0);
    const double width = extent(in[2], 0);
    // The gradient computes the scores again, and then four products of its own.
    return scores * (std::is_same_v<Any, Attention> ? depth + width : 3 * depth + 2 * width);
  } else {
    return 0;
  }
}

}  // namespace

// NOLINTNEXTLINE(misc-no-recursion): a loop's body holds no loop
Operations operations_of(const Step& step) {
  if (const auto* map = std::get_if<MapStep>(&step))
    return {0, map->function == MapFunction::kCopy ? 0 : static_cast<double>(map->count)};
  const auto& other = std::get<PrimitiveStep>(step);
  if (const auto* loop = std::get_if<Loop>(&other.primitive)) {
    Operations turn;
    for (const Step& inner : loop->body->steps) turn += operations_of(inner);
    const auto turns = static_cast<double>(loop->turns);
    return {turn.in_products * turns, turn.others * turns};
  }
  const double products = std::visit(
      [&](const auto& primitive) { return products_in(primitive, other); }, other.primitive);
  if (products > 0) return {2 * products, 0};
  if (std::holds_alternative<Indexing>(other.primitive)) return {};
  double largest = 0;
  for (const auto* views : {&other.inputs, &other.outputs}) {
    for (const ShapedView& view : *views) largest = std::max(largest, elements_in(view));
  }
  const auto* fusion = std::get_if<Fusion>(&other.primitive);
  return {0, largest * static_cast<double>(fusion != nullptr ? fusion->operations.size() : 1)};
}

}  // namespace foothill
