// Checks an element-wise operator's arguments against its rule, and lowers it to one map step.
#pragma once

#include <algorithm>
#include <array>

#include "ops/argument.h"
#include "plan/map_builder.h"
#include "plan/plan.h"

namespace foothill::elementwise {

using Terms = InlineVector<const Argument*, 7>;

// How one step is computed. It starts as the rule's function over all that the call reads, in the
// prototype's order and the first one's dtype; the rule's `choose` then changes what it must.
struct Recipe {
  // Appends a term that has this value everywhere.
  void add_constant(const Scalar& value) {
    terms.push_back(nullptr);
    constant = value;
  }

  const Argument& take(size_t index) {
    std::rotate(terms.begin() + index, terms.begin() + index + 1, terms.end());
    return take_last();
  }

  const Argument& take_last() {
    const Argument* last = terms.back();
    terms.pop_back();
    return *last;
  }

  MapFunction function;
  DType compute;
  // The functor's arguments; null stands for the constant. At most one of its inputs is no tensor.
  Terms terms;
  Scalar constant;
  bool drops_fractions;  // of the scalars, if the result is an integer
};

// Fails on a combination of dtypes or values that is not allowed.
using Choose = void (*)(Recipe& recipe, const Argument& output);

struct Rule {
  MapFunction function;
  Contract contract;
  Choose choose;
};

// Checks the terms against each other and the output, and settles how they are computed.
inline void complete(Recipe& recipe, const Rule& rule, const Argument& output) {
  check_broadcast(recipe.terms, output);
  recipe.function = rule.function;
  recipe.compute = recipe.terms[0]->dtype;
  recipe.constant = {};
  recipe.drops_fractions = false;
  rule.choose(recipe, output);
}

// The tensors among the terms broadcast to the output.
inline void add_step(const Recipe& recipe, const Argument& output, Plan& plan) {
  if (output.tensor->count == 0) return;
  MapBuilder map(plan.add_map(), recipe.function, recipe.compute, output.slot, *output.tensor);
  const size_t inputs = signature_of(recipe.function).inputs;
  for (size_t i = 0; i < recipe.terms.size(); ++i) {
    const Argument* term = recipe.terms[i];
    const Scalar* value = term != nullptr ? term->scalar : &recipe.constant;
    if (value == nullptr) {
      map.add_input(term->slot, *term->tensor);
    } else if (i < inputs) {
      map.add_constant(value->cast(recipe.compute));
    } else {
      map.add_parameter(value->cast(parameter_dtype(recipe.compute)));
    }
  }
  map.finish();
}

// For a fill. It writes an element once, however often strides of 0 repeat it.
void add_step_without_repeats(const Recipe& recipe, const Argument& output, Plan& plan);

// The arguments are in the prototype's order.
template <size_t kCount>
void lower(const Rule& rule, const Chip& chip, const std::array<Argument, kCount>& arguments,
           Plan& plan) {
  Recipe recipe;
  const Argument* output = nullptr;
#pragma GCC unroll 8
  for (const Argument& argument : arguments) {
    admit(argument, rule.contract, chip, plan);
    if (argument.role.use == Role::Use::kUnused) continue;
    if (reads(argument.role.access)) recipe.terms.push_back(&argument);
    if (writes(argument.role.access)) output = &argument;
  }
  complete(recipe, rule, *output);
  if (rule.contract.fills && !output->tensor->contiguous) {
    return add_step_without_repeats(recipe, *output, plan);
  }
  add_step(recipe, *output, plan);
}

}  // namespace foothill::elementwise
