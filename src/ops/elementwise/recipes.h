// The ways in which element-wise operators choose the dtype to compute in: values for Rule::choose.
#pragma once

#include "ops/elementwise/lowering.h"

namespace foothill::elementwise {

// No cast: the output has the input's dtype and format.
void same_as_input(Recipe& recipe, const Argument& output);

// The inputs' common type, which must cast to the output.
void promoted(Recipe& recipe, const Argument& output);

// A floating or complex type that is precise enough for both the input and the output.
void floating(Recipe& recipe, const Argument& output);

// The tensor's own dtype, with the scalar brought to it.
void equality_with_scalar(Recipe& recipe, const Argument& output);

// The same, for a scalar that is negative infinity.
void equality_with_negative_infinity(Recipe& recipe, const Argument& output);

}  // namespace foothill::elementwise
