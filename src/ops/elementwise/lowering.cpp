#include "ops/elementwise/lowering.h"

#include "plan/map_builder.h"

namespace foothill::elementwise {
namespace {

void add_slot(const Argument& argument, Plan& plan) {
  const Tensor& tensor = *argument.tensor;
  const int64_t size = size_of(tensor.dtype);
  plan.slots.emplace_back(argument.name, argument.access, tensor.offset * size,
                          (tensor.offset + tensor.reach) * size);
}

// Slots count the tensor arguments only.
MapOperand operand_for(const Argument* argument, const Call& call) {
  if (argument == nullptr) return {View::kConstant, nullptr};
  uint8_t slot = 0;
  for (const Argument* earlier = call.arguments.data(); earlier != argument; ++earlier) {
    if (earlier->tensor != nullptr) ++slot;
  }
  return {slot, argument->tensor};
}

}  // namespace

void lower(const Rule& rule, const Call& call, Plan& plan) {
  Recipe recipe;
  const Argument* output = call.arguments.data();
  for (const Argument& argument : call.arguments) {
    check_supported(call.chip, argument, reads(argument.access) ? rule.inputs : rule.outputs);
    if (reads(argument.access)) recipe.inputs.push_back(&argument);
    if (writes(argument.access)) output = &argument;
    if (argument.tensor != nullptr) add_slot(argument, plan);
  }
  check_broadcast(recipe.inputs, *output);
  check_no_self_overlap(*output);

  recipe.function = rule.function;
  recipe.compute = recipe.inputs[0]->dtype();
  recipe.constant = {};
  rule.choose(recipe, *output);
  if (output->tensor->count == 0) return;

  MapStep& step = plan.steps.append();
  step.function = recipe.function;
  step.compute = recipe.compute;
  step.constant = recipe.constant;
  InlineVector<MapOperand, kMaxMapInputs> inputs;
  for (const Argument* input : recipe.inputs) inputs.push_back(operand_for(input, call));
  lay_out_map(operand_for(output, call), inputs, step);
}

}  // namespace foothill::elementwise
