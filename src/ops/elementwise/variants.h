// Values for Rule::choose, for operators whose arguments pick the function or need a check.
#pragma once

#include "ops/elementwise/lowering.h"

namespace foothill::elementwise {

// Whether a GELU's `approximate`, a number or a text, asks for the tanh form.
bool asks_for_tanh(const char* name, int64_t code);
bool asks_for_tanh(const char* name, const char* form);

void add_relu(Recipe& recipe, const Argument& output);
void bitwise_not(Recipe& recipe, const Argument& output);
void cast(Recipe& recipe, const Argument& output);
void celu(Recipe& recipe, const Argument& output);
void clamp(Recipe& recipe, const Argument& output);
void clamp_to_one_bound(Recipe& recipe, const Argument& output);
void divide_by_mode(Recipe& recipe, const Argument& output);
void elu_backward(Recipe& recipe, const Argument& output);
void gelu_by_form(Recipe& recipe, const Argument& output);
void leaky_relu_backward(Recipe& recipe, const Argument& output);
void masked_fill(Recipe& recipe, const Argument& output);
void ones(Recipe& recipe, const Argument& output);
void overwrite(Recipe& recipe, const Argument& output);
void power_by_scalar(Recipe& recipe, const Argument& output);
void replace_below(Recipe& recipe, const Argument& output);
void round_decimals(Recipe& recipe, const Argument& output);
void softshrink(Recipe& recipe, const Argument& output);
void zeros(Recipe& recipe, const Argument& output);

}  // namespace foothill::elementwise
