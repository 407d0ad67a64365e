#include "plan/map_builder.h"

#include <algorithm>
#include <array>

namespace foothill {
namespace {

struct Axis {
  int64_t extent;
  std::array<int64_t, 1 + kMaxMapInputs> strides;  // in bytes; the output's comes first
};

using AxisList = InlineVector<Axis, kMaxStepRank>;

// `depth` counts from the last axis, where broadcasting aligns shapes.
int64_t broadcast_stride(const Tensor* tensor, size_t depth) {
  if (tensor == nullptr || depth >= tensor->shape.size()) return 0;
  const size_t axis = tensor->shape.size() - 1 - depth;
  return tensor->shape[axis] == 1 ? 0 : tensor->strides[axis] * size_of(tensor->dtype);
}

AxisList sorted_axes(const Tensor& output, const MapBuilder::Inputs& inputs) {
  AxisList axes;
  for (size_t depth = 0; depth < output.shape.size(); ++depth) {
    Axis axis{output.shape[output.shape.size() - 1 - depth], {broadcast_stride(&output, depth)}};
    if (axis.extent == 1) continue;
    for (size_t i = 0; i < inputs.size(); ++i) {
      axis.strides[1 + i] = broadcast_stride(inputs[i], depth);
    }
    Axis* place = &axes.append();
    for (; place != axes.begin() && place[-1].strides[0] > axis.strides[0]; --place) {
      *place = place[-1];
    }
    *place = axis;
  }
  return axes;
}

bool continues(const Axis& inner, const Axis& outer) {
  for (size_t i = 0; i < inner.strides.size(); ++i) {
    int64_t next = 0;
    if (__builtin_mul_overflow(inner.strides[i], inner.extent, &next) || next != outer.strides[i]) {
      return false;
    }
  }
  return true;
}

AxisList merged(const AxisList& axes) {
  AxisList result;
  for (const Axis& axis : axes) {
    if (!result.empty() && continues(result.back(), axis)) {
      result.back().extent *= axis.extent;
    } else {
      result.push_back(axis);
    }
  }
  return result;
}

void bring_transposed_axis_second(AxisList& axes) {
  for (size_t operand = 1; operand <= kMaxMapInputs; ++operand) {
    Axis* densest = axes.begin();
    for (Axis& axis : axes) {
      const int64_t stride = axis.strides[operand];
      if (stride != 0 && stride < densest->strides[operand]) densest = &axis;
    }
    if (densest != axes.begin()) {
      std::rotate(axes.begin() + 1, densest, densest + 1);
      return;
    }
  }
}

// Transposing costs by the byte, so if the output is the narrower side, it is the one transposed.
bool is_better_read_in_order(const AxisList& axes, const MapStep& step) {
  if (axes.size() < 2) return false;
  int64_t saving = -size_of(step.output.dtype);
  for (size_t i = 0; i < step.inputs.size(); ++i) {
    const int64_t size = size_of(step.inputs[i].dtype);
    if (axes[1].strides[1 + i] == size && axes[0].strides[1 + i] > size) saving += size;
    if (axes[0].strides[1 + i] == size) saving -= size;
  }
  return saving > 0;
}

}  // namespace

void MapBuilder::lay_out_axes(const Tensor& output, Inputs inputs, MapStep& step) {
  AxisList axes = merged(sorted_axes(output, inputs));
  bring_transposed_axis_second(axes);
  if (is_better_read_in_order(axes, step)) std::swap(axes[0], axes[1]);
  step.shape.clear();
  step.output.strides.clear();
  for (View& input : step.inputs) input.strides.clear();
  for (const Axis& axis : axes) {
    step.shape.push_back(axis.extent);
    step.output.strides.push_back(axis.strides[0]);
    for (size_t i = 0; i < step.inputs.size(); ++i) {
      step.inputs[i].strides.push_back(axis.strides[1 + i]);
    }
  }
}

}  // namespace foothill
