#include "ops/binder.h"

#include "ops/typing.h"
#include "plan/compile.h"
#include "plan/print.h"

namespace foothill::ops {
namespace {

bool is_list(Role role) {
  return role.kind == Role::Kind::kTensorList || role.kind == Role::Kind::kScalarList;
}

void admit_all(const Operator& op, std::span<const Argument> arguments, const Chip& chip,
               Plan& plan) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Argument& argument = arguments[i];
    if (!is_list(argument.role)) admit(argument, op.contract, chip, plan);
    for (uint32_t member = 0; is_list(argument.role) && member < argument.size; ++member) {
      admit(arguments[++i], op.contract, chip, plan, static_cast<int32_t>(member));
    }
  }
}

DType working_floats(const Contract& contract, std::span<const Argument> arguments) {
  const auto widens = [&](const Argument& argument) {
    return argument.tensor != nullptr && argument.role.use == Role::Use::kOperand &&
           (reads(argument.role.access) || !contract.is_elementwise) &&
           (argument.dtype == DType::kDouble || argument.dtype == DType::kComplex128);
  };
  return std::ranges::any_of(arguments, widens) ? DType::kDouble : DType::kFloat;
}

bool has_fusion(const Backend& backend) {
  return backend.supports(PrimitiveStep{Fusion{}, {}, {}, {}});
}

}  // namespace

Value ArgumentReader::tensor() {
  const Argument& argument = *next_++;
  if (argument.tensor == nullptr || argument.role.use == Role::Use::kUnused) {
    return {&formula_, argument.name, kNoSource, DType::kUndefined, {}};
  }
  return {&formula_, argument.name, argument.slot, *argument.tensor};
}

List ArgumentReader::tensors() {
  const Argument& list = *next_++;
  List result = {list.name, {}};
  result.value.reserve(list.size);
  while (result.value.size() < list.size) result.value.push_back(tensor());
  return result;
}

Number ArgumentReader::scalar() {
  const Argument& argument = *next_++;
  return {argument.name,
          argument.scalar != nullptr ? *argument.scalar : Scalar::zero(DType::kUndefined)};
}

Numbers ArgumentReader::scalars() {
  const Argument& list = *next_++;
  Numbers result = {list.name, {}};
  while (result.value.size() < list.size) result.value.push_back(scalar().value);
  return result;
}

Integer ArgumentReader::integer() {
  const Argument& argument = *next_++;
  return {argument.name, argument.number()};
}

Text ArgumentReader::text() {
  const Argument& argument = *next_++;
  return {argument.name, argument.text()};
}

Plan make_plan(const Operator& op, std::span<const Argument> arguments, const Chip& chip,
               const Backend& backend, bool may_fuse) {
  Plan plan;
  plan.name = op.name;
  admit_all(op, arguments, chip, plan);
  Formula formula(plan.slots.size(), working_floats(op.contract, arguments),
                  may_fuse && has_fusion(backend));
  ArgumentReader reader(formula, arguments);
  op.formula(formula, reader);
  compile(formula.finish(), formula.fuses(), plan);
  for (const Step& step : plan.steps) {
    if (backend.supports(step)) continue;
    refuse(
        "the {} back end lacks this operator, whose plan has a step of {}; set "
        "FOOTHILL_BACKEND=cpu",
        backend.traits().name, name_of(step));
  }
  return plan;
}

}  // namespace foothill::ops
