#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "core/tensor.h"
#include "plan/plan.h"

namespace foothill {

// Fills in a step's shape and views. The output is not empty, and the inputs broadcast to it.
//
// The axes come out as few and as long as they can be, in the order of the output's strides. If an
// input is denser along another axis than the first, that axis comes second, ready for tiling; or
// first, if that input is wider than the rest together.
class MapBuilder {
 public:
  using Inputs = std::array<const Tensor*, kMaxMapInputs>;  // null for the constant

  // The step starts as one run, the commonest layout, since small operators are bound by overhead.
  MapBuilder(MapStep& step, MapFunction function, DType compute, SlotId slot, const Tensor& output)
      : step_(step), output_(output), one_run_(output.contiguous) {
    step.function = function;
    step.compute = compute;
    step.count = output.count;
    step.constant = {};
    step.shape.push_back(output.count);
    start_view(step.output, slot, output, true);
  }

  void add_input(SlotId slot, const Tensor& input) {
    start_view(step_.inputs.append(), slot, input, input.count > 1);
    inputs_[step_.inputs.size() - 1] = &input;
    one_run_ = one_run_ && (input.count == 1 || (input.contiguous && input.count == output_.count));
  }

  void add_constant(const Scalar& value) {
    if (std::exchange(has_constant_, true)) refuse_to_overrun();  // a step holds only one constant
    step_.constant = value;
    View& view = step_.inputs.append();
    view.slot = View::kNoSlot;
    view.dtype = step_.compute;
    view.offset = 0;
    view.strides.push_back(0);
  }

  void add_parameter(const Scalar& value) { step_.parameters.push_back(value); }

  void finish() {
    // One element is a run whatever its strides, and has no axis to lay out.
    if (!one_run_ && step_.count > 1) lay_out_axes(output_, inputs_, step_);
  }

 private:
  static void start_view(View& view, SlotId slot, const Tensor& tensor, bool advances) {
    const int64_t size = size_of(tensor.dtype);
    view.slot = slot;
    view.dtype = tensor.dtype;
    view.offset = tensor.offset * size;
    view.strides.push_back(advances ? size : 0);
  }

  static void lay_out_axes(const Tensor& output, Inputs inputs, MapStep& step);

  MapStep& step_;
  const Tensor& output_;
  Inputs inputs_{};
  bool one_run_;
  bool has_constant_ = false;
};

}  // namespace foothill
