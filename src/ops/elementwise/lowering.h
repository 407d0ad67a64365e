// Checks an element-wise operator's arguments against its rule, and lowers it to map steps.
#pragma once

#include <algorithm>
#include <array>

#include "ops/accuracy.h"
#include "ops/call.h"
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
};

// Fails on a combination of dtypes or values that is not allowed.
using Choose = void (*)(Recipe& recipe, const Argument& output);

struct Rule {
  [[nodiscard]] constexpr DTypesByLine dtypes_for(Role role) const {
    if (role == Role::kMask) return on_every_line({DType::kBool, DType::kUInt8});
    if (role == Role::kOptionalIndex) return on_every_line({DType::kInt64});
    if (is_unused(role)) return on_every_line(kNumeric);
    if (is_scalar(role)) return scalars;
    return role == Role::kOutput ? outputs : inputs;
  }

  MapFunction function;
  DTypesByLine inputs;
  DTypesByLine scalars = {};
  DTypesByLine outputs;  // for `out`; an in-place `selfRef` counts as an input
  Choose choose;
  Accuracy accuracy = {};
  bool confirmed = false;  // whether the dtypes and chips come from a vendor's page
  // For an operator whose inputs do not simply broadcast to one output. It adds the steps itself.
  void (*lower_irregular)(const Rule& rule, const Terms& terms, const Terms& outputs,
                          Plan& plan) = nullptr;
};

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

// The arguments are in the prototype's order.
template <size_t kCount>
void lower(const Rule& rule, const Chip& chip, const std::array<Argument, kCount>& arguments,
           Plan& plan) {
  Recipe recipe;
  Terms outputs;
#pragma GCC unroll 8
  for (const Argument& argument : arguments) {
    if (is_tensor(argument.role)) add_slot(argument, plan);
    if (is_unused(argument.role)) continue;
    if (!is_plain(argument.role) && argument.is_present()) {
      check_supported(chip, argument, rule.dtypes_for(argument.role));
    }
    if (argument.role == Role::kOneValue) check_one_element(argument);
    if (argument.role != Role::kOutput) recipe.terms.push_back(&argument);
    if (writes(access_of(argument.role))) outputs.push_back(&argument);
  }
  if (rule.lower_irregular != nullptr) {
    return rule.lower_irregular(rule, recipe.terms, outputs, plan);
  }
  const Argument& output = *outputs[0];
  check_broadcast(recipe.terms, output);
  check_no_self_overlap(output);

  recipe.function = rule.function;
  recipe.compute = recipe.terms[0]->dtype;
  recipe.constant = {};
  rule.choose(recipe, output);
  add_step(recipe, output, plan);
}

}  // namespace foothill::elementwise
