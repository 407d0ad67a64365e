#include "plan/map_builder.h"

#include <algorithm>
#include <array>

namespace foothill {
namespace {

struct Axis {
  int64_t extent;
  std::array<int64_t, 1 + kMaxMapInputs> strides;  // in bytes; the output's comes first
};

using AxisList = InlineVector<Axis, kMaxOperatorRank>;

// `depth` counts from the last axis, where broadcasting aligns shapes.
int64_t broadcast_stride(const Tensor* tensor, size_t depth) {
  if (tensor == nullptr || depth >= tensor->shape.size()) return 0;
  const size_t axis = tensor->shape.size() - 1 - depth;
  return tensor->shape[axis] == 1 ? 0 : tensor->strides[axis] * size_of(tensor->dtype);
}

AxisList sorted_axes(const Tensor& output, std::span<const MapOperand> inputs) {
  AxisList axes;
  for (size_t depth = 0; depth < output.shape.size(); ++depth) {
    Axis axis{output.shape[output.shape.size() - 1 - depth], {broadcast_stride(&output, depth)}};
    if (axis.extent == 1) continue;
    for (size_t i = 0; i < inputs.size(); ++i) {
      axis.strides[1 + i] = broadcast_stride(inputs[i].tensor, depth);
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

void start_view(MapOperand operand, DType constant_dtype, View& view) {
  const Tensor* tensor = operand.tensor;
  view.slot = operand.slot;
  view.dtype = tensor != nullptr ? tensor->dtype : constant_dtype;
  view.offset = tensor != nullptr ? tensor->offset * size_of(tensor->dtype) : 0;
}

bool is_single(const Tensor* tensor) { return tensor == nullptr || tensor->count == 1; }

// The commonest layout, recognised early because small operators are bound by overhead.
bool is_one_run(const Tensor& output, std::span<const MapOperand> inputs) {
  bool one_run = output.contiguous;
  for (const MapOperand& input : inputs) {
    one_run = one_run && (is_single(input.tensor) ||
                          (input.tensor->contiguous && input.tensor->count == output.count));
  }
  return one_run;
}

[[gnu::noinline]] void lay_out_axes(const Tensor& output, std::span<const MapOperand> inputs,
                                    MapStep& step) {
  AxisList axes = merged(sorted_axes(output, inputs));
  bring_transposed_axis_second(axes);
  for (const Axis& axis : axes) {
    step.shape.push_back(axis.extent);
    step.output.strides.push_back(axis.strides[0]);
    for (size_t i = 0; i < inputs.size(); ++i)
      step.inputs[i].strides.push_back(axis.strides[1 + i]);
  }
}

}  // namespace

void lay_out_map(MapOperand output, std::span<const MapOperand> inputs, MapStep& step) {
  step.count = output.tensor->count;
  start_view(output, step.compute, step.output);
  for (const MapOperand& input : inputs) start_view(input, step.compute, step.inputs.append());
  if (!is_one_run(*output.tensor, inputs)) {
    lay_out_axes(*output.tensor, inputs, step);
    return;
  }
  step.shape.push_back(step.count);
  step.output.strides.push_back(size_of(step.output.dtype));
  for (size_t i = 0; i < inputs.size(); ++i) {
    View& view = step.inputs[i];
    view.strides.push_back(is_single(inputs[i].tensor) ? 0 : size_of(view.dtype));
  }
}

}  // namespace foothill
