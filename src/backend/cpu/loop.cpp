// Runs a loop's body once for each turn, with the addresses moved along the sequences.
#include <algorithm>
#include <vector>

#include "backend/cpu/primitives.h"

namespace foothill::cpu {

// NOLINTNEXTLINE(misc-no-recursion): a loop's body holds no loop
void run_primitive(const Machine& machine, const Loop& loop, const PrimitiveStep& step,
                   Addresses addresses) {
  const auto address_of = [&](const ShapedView& view, int64_t place = 0) -> std::byte* {
    if (!view.has_slot()) return nullptr;
    return addresses[view.slot] + view.offset + (place > 0 ? place * view.strides.back() : 0);
  };
  const Plan& body = *loop.body;
  std::vector<std::byte*> operands(body.slots.size());
  for (const Temporary& temporary : body.temporaries)
    operands.push_back(address_of(step.outputs.back()) + temporary.offset);
  for (size_t i = 0; i < step.inputs.size(); ++i) operands[i] = address_of(step.inputs[i]);

  std::byte** const outputs = operands.data() + step.inputs.size();
  for (int64_t turn = 0; turn < loop.turns; ++turn) {
    const int64_t place = loop.is_reversed ? loop.turns - 1 - turn : turn;
    for (size_t i = loop.states; i < loop.states + loop.sequences; ++i)
      operands[i] = address_of(step.inputs[i], place);
    for (size_t i = 0; i + 1 < step.outputs.size(); ++i)
      outputs[i] = address_of(step.outputs[i], place);
    run_steps(machine, body.steps, operands);
    std::copy_n(outputs, loop.states, operands.begin());
  }
}

}  // namespace foothill::cpu
