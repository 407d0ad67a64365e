#include "ops/elementwise/lowering.h"

namespace foothill::elementwise {

void add_step_without_repeats(const Recipe& recipe, const Argument& output, Plan& plan) {
  Tensor distinct = *output.tensor;
  if (distinct.count == 0) return;
  for (size_t axis = 0; axis < distinct.shape.size(); ++axis) {
    if (distinct.strides[axis] != 0) continue;
    distinct.count /= distinct.shape[axis];
    distinct.shape[axis] = 1;
  }
  Argument narrowed = output;
  narrowed.tensor = &distinct;
  add_step(recipe, narrowed, plan);
}

}  // namespace foothill::elementwise
