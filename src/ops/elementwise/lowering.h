// Checks an element-wise operator's arguments against its rule, and lowers it to one map step.
#pragma once

#include "ops/call.h"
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

void lower(const Rule& rule, const Call& call, Plan& plan);

}  // namespace foothill::elementwise
