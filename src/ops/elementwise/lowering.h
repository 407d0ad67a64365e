// Checks an element-wise operator's arguments against its rule, and lowers it to one map step.
#pragma once

#include <array>

#include "ops/call.h"
#include "plan/map_builder.h"
#include "plan/plan.h"

namespace foothill::elementwise {

using Inputs = InlineVector<const Argument*, kMaxMapInputs>;

// How one call is computed. It starts as the rule's function over the call's inputs, in the first
// input's dtype; the rule's `choose` then changes what it must.
struct Recipe {
  // Appends an input that has this value everywhere. Its dtype is `compute`.
  void add_constant(const Scalar& value) {
    inputs.push_back(nullptr);
    constant = value;
  }

  MapFunction function;
  DType compute;
  Inputs inputs;  // null stands for the constant
  Scalar constant;
};

struct Rule {
  MapFunction function;
  DTypesByLine inputs;
  DTypesByLine outputs;  // for `out`; an in-place `selfRef` counts as an input
  // Fails on a combination of dtypes that is not allowed. It leaves no scalar among the inputs.
  void (*choose)(Recipe& recipe, const Argument& output);
};

// The arguments are in the prototype's order.
template <size_t kCount>
void lower(const Rule& rule, const Chip& chip, const std::array<Argument, kCount>& arguments,
           Plan& plan) {
  Recipe recipe;
  const Argument* output = arguments.data();
#pragma GCC unroll 8
  for (const Argument& argument : arguments) {
    check_supported(chip, argument, reads(argument.access) ? rule.inputs : rule.outputs);
    if (reads(argument.access)) recipe.inputs.push_back(&argument);
    if (writes(argument.access)) output = &argument;
    if (argument.tensor != nullptr) add_slot(argument, plan);
  }
  check_broadcast(recipe.inputs, *output);
  check_no_self_overlap(*output);

  recipe.function = rule.function;
  recipe.compute = recipe.inputs[0]->dtype;
  recipe.constant = {};
  rule.choose(recipe, *output);
  if (output->tensor->count == 0) return;

  MapBuilder map(plan.steps.append(), recipe.function, recipe.compute, output->slot,
                 *output->tensor);
  for (const Argument* input : recipe.inputs) {
    if (input != nullptr) {
      map.add_input(input->slot, *input->tensor);
    } else {
      map.add_constant(recipe.constant);
    }
  }
  map.finish();
}

}  // namespace foothill::elementwise
