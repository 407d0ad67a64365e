// Runs a grouped product as one plain product for each group.
#include <algorithm>

#include "backend/cpu/primitives.h"

namespace foothill::cpu {
namespace {

// One matrix of a view that has one, or one for each group.
ShapedView matrix_of_group(ShapedView view, int64_t group) {
  if (view.shape.size() == 2) return view;
  view.offset += group * view.strides[2];
  view.shape.pop_back();
  view.strides.pop_back();
  return view;
}

void narrow_to_group(ShapedView& view, size_t axis, int64_t begin, int64_t end) {
  view.offset += begin * view.strides[axis];
  view.shape[axis] = end - begin;
}

}  // namespace

void run_primitive(const Machine& machine, const GroupedMatmul& grouped, const PrimitiveStep& step,
                   Addresses addresses) {
  const ShapedView& bounds = step.inputs[2];
  const size_t axis = grouped.splits_depth ? 0 : 1;  // of a
  // An earlier step faults on bad bounds, but another stream could have changed them since.
  const auto bound = [&](int64_t i) {
    const std::byte* entry = addresses[bounds.slot] + bounds.offset + i * bounds.strides[0];
    return std::clamp<int64_t>(load_element<int64_t>(entry), 0, step.inputs[0].shape[axis]);
  };
  const Matmul matmul = {grouped.compute};
  PrimitiveStep part = {matmul, {}, {step.inputs[0], step.inputs[1]}, step.outputs};
  for (int64_t group = 0; group + 1 < bounds.shape[0]; ++group) {
    const int64_t begin = bound(group);
    const int64_t end = bound(group + 1);
    if (begin >= end) continue;
    ShapedView& a = part.inputs[0] = step.inputs[0];
    ShapedView& b = part.inputs[1] = matrix_of_group(step.inputs[1], group);
    ShapedView& out = part.outputs[0] = matrix_of_group(step.outputs[0], group);
    narrow_to_group(a, axis, begin, end);
    narrow_to_group(grouped.splits_depth ? b : out, 1, begin, end);
    run_primitive(machine, matmul, part, addresses);
  }
}

}  // namespace foothill::cpu
