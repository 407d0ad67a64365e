#include "ops/loop.h"

#include <memory>

#include "ops/functions.h"
#include "plan/compile.h"

namespace foothill::ops {

LoopValues loop(Formula& f, int64_t turns, bool is_reversed, const LoopValues& given,
                const LoopBody& body) {
  constexpr Result::Freedom kDense = {.any_dtype = false, .any_strides = false};
  Formula inner(kMaxStepViews, f.working(), f.fuses());
  std::vector<Value> inputs;
  std::vector<Value> outputs;
  const auto next_slot = [&](DType dtype, const Dims& shape) {
    return Value(&inner, "an operand", static_cast<SourceId>(inputs.size() + outputs.size()), dtype,
                 shape);
  };
  const auto take = [&](const Value& x, DType dtype, size_t first_axis) {
    Value seen = x ? next_slot(dtype, part_of(x.shape, first_axis, x.rank())) : x;
    inputs.push_back(dense(x, dtype));
    return seen;
  };
  const auto give = [&](const Value& x) {
    if (!x) return outputs.emplace_back();
    inner.write(next_slot(f.working(), x.shape), x);
    return outputs.emplace_back(
        f.new_result(f.working(), joined(dims_of({turns}), x.shape), kDense));
  };

  LoopValues before;
  for (const Value& x : given.states) before.states.push_back(take(x, f.working(), 0));
  for (const Value& x : given.sequences) before.sequences.push_back(take(x, x.dtype, 1));
  for (const Value& x : given.constants) before.constants.push_back(take(x, x.dtype, 0));
  const LoopValues after = body(before);
  LoopValues all;
  for (const Value& x : after.states) all.states.push_back(give(x));
  for (const Value& x : after.sequences) all.sequences.push_back(give(x));

  auto plan = std::make_shared<Plan>();
  plan->name = "a loop's body";
  for (size_t i = 0; i < kMaxStepViews; ++i) {
    const Access access = i < inputs.size() ? Access::kRead : Access::kWrite;
    plan->slots.push_back({"operands", access, static_cast<int32_t>(i), 0, 0});
  }
  compile(inner.finish(), f.fuses(), *plan);
  outputs.push_back(f.new_result(DType::kUInt8, dims_of({plan->scratch_size}), kDense));
  f.add_with_lists(
      Loop{std::move(plan), turns, is_reversed, given.states.size(), given.sequences.size()}, 0,
      inputs, outputs);
  return all;
}

}  // namespace foothill::ops
