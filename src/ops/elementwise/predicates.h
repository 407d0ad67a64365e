// Values for Rule::choose, for operators that give a bool. It goes to any dtype as 0 or 1.
#pragma once

#include "ops/elementwise/lowering.h"

namespace foothill::elementwise {

// Tensors are compared in their common type.
void comparison(Recipe& recipe, const Argument& output);

// The operands are converted to BOOL.
void logical(Recipe& recipe, const Argument& output);

// A floating tensor meets the scalar rounded to its dtype, and an integer one its exact value.
void equality_with_scalar(Recipe& recipe, const Argument& output);
void order_with_scalar(Recipe& recipe, const Argument& output);

void equality_with_negative_infinity(Recipe& recipe, const Argument& output);
void equality_with_positive_infinity(Recipe& recipe, const Argument& output);
void finiteness(Recipe& recipe, const Argument& output);
void closeness(Recipe& recipe, const Argument& output);

}  // namespace foothill::elementwise
