#pragma once

#include <cstdint>
#include <span>

#include "core/tensor.h"
#include "plan/plan.h"

namespace foothill {

struct MapOperand {
  uint8_t slot;
  const Tensor* tensor;  // null for the step's constant
};

// Fills in a step's shape and views. The output is not empty, and the inputs broadcast to it.
//
// The axes come out as few and as long as they can be, in the order of the output's strides. If an
// input is denser along another axis than the first, that axis comes second, ready for tiling.
void lay_out_map(MapOperand output, std::span<const MapOperand> inputs, MapStep& step);

}  // namespace foothill
