// Element-wise rows over lists of tensors, each member by the row's own rule.
#include "ops/elementwise/rules.h"
#include "ops/operator.h"

namespace foothill::elementwise::row {
#define OPERATOR(name, header, meaning, rule, ...) [[maybe_unused]] constexpr Rule kOf##name = rule;
#include "ops/elementwise/operators.inc"
#undef OPERATOR
}  // namespace foothill::elementwise::row

namespace foothill::ops {
namespace {

namespace row = elementwise::row;

constexpr Contract over_lists(const elementwise::Rule& rule) {
  return rule.contract.with(&Contract::is_elementwise, false);
}

// A scalar that a row takes after its tensors.
struct RowScalar {
  Number number;
  Role::Use use;
};

RowScalar as_operand(const Number& number) { return {number, Role::Use::kOperand}; }
RowScalar as_parameter(const Number& number) { return {number, Role::Use::kParameter}; }

void store_member(const elementwise::Rule& rule, const List& out, size_t member,
                  std::initializer_list<const List*> lists, std::span<const RowScalar> scalars,
                  bool scalar_is_first = false) {
  const Value& output = out.value[member];
  const auto label = [&](const List& list) { return fmt::format("{}[{}]", list.name, member); };
  std::array<std::string, kMaxMapInputs + 1> labels = {label(out)};
  InlineVector<Argument, kMaxMapInputs + 1> arguments;
  for (const List* list : lists) {
    check_same_size(list->name, list->value.size(), out);
    arguments.push_back(argument_for(list->value[member]));
    arguments.back().name = (labels[arguments.size()] = label(*list)).c_str();
  }
  for (const auto& [number, use] : scalars) {
    arguments.push_back({.name = number.name,
                         .role = {Role::Kind::kScalar, use},
                         .dtype = number.value.dtype,
                         .scalar = &number.value});
  }
  Argument target = argument_for(output);
  target.name = labels[0].c_str();

  elementwise::Recipe recipe;
  for (const Argument& argument : arguments) recipe.terms.push_back(&argument);
  if (scalar_is_first) std::swap(recipe.terms[0], recipe.terms[1]);
  elementwise::complete(recipe, rule, target);
  std::vector<Term> terms;
  for (const Argument* term : recipe.terms) {
    terms.push_back(term == nullptr           ? Term(recipe.constant)
                    : term->scalar != nullptr ? Term(*term->scalar)
                                              : Term(static_cast<const Value&>(*term->tensor)));
  }
  fill(output, output.formula->map(recipe.function, recipe.compute, terms));
}

void store_members(const elementwise::Rule& rule, const List& out,
                   std::initializer_list<const List*> lists,
                   std::initializer_list<RowScalar> scalars) {
  for (size_t i = 0; i < out.value.size(); ++i) store_member(rule, out, i, lists, scalars);
}

// The rows that add and subtract take an alpha after the operand. Any dtype holds this one.
RowScalar alpha_of_one() {
  return as_parameter({"alpha", Scalar::of(int64_t{1}).cast(DType::kBool)});
}

void store_member(const elementwise::Rule& rule, const List& out, size_t member, const List& x,
                  const Number& operand) {
  const MapSignature& signature = signature_of(rule.function);
  const std::array scalars = {as_operand(operand), alpha_of_one()};
  store_member(rule, out, member, {&x},
               std::span(scalars).first(size_t{signature.inputs} + signature.parameters - 1));
}

void store_members(const elementwise::Rule& rule, const List& out, const List& x,
                   const Number& scalar) {
  for (size_t i = 0; i < out.value.size(); ++i) store_member(rule, out, i, x, scalar);
}

// Each member has an operand of its own.
void store_members(const elementwise::Rule& rule, const List& out, const List& x,
                   const Numbers& scalars) {
  check_same_size(scalars.name, scalars.value.size(), out);
  for (size_t i = 0; i < out.value.size(); ++i)
    store_member(rule, out, i, x, {scalars.name, scalars.value[i]});
}

// Each member times its element of a tensor, in the highest kind among those two and `least`.
List scaled_members(const List& x, const Value& factors, DType least) {
  check_shape(factors, dims_of({std::ssize(x.value)}), "with an element for each member");
  List scaled = {x.name, {}};
  for (int64_t i = 0; const Value& member : x.value) {
    const Value product = member * reshape(factors.sliced(0, i++, 1), {});
    scaled.value.push_back(cast(product, working_dtype({product.dtype, least})));
  }
  return scaled;
}

const elementwise::Rule& rounding_rule(const Number& mode) {
  const long double code = mode.value.real();
  if (code == 1) return row::kOfRound;
  if (code == 2) return row::kOfFloor;
  if (code == 3) return row::kOfCeil;
  if (code == 5) return row::kOfTrunc;
  if (code == 7) return row::kOfFrac;
  refuse("{} is {}; it must be 1 (round), 2 (floor), 3 (ceil), 5 (trunc) or 7 (frac)", mode.name,
         to_string(mode.value));
}

}  // namespace

// Each takes the name, the header, the meaning, and the element-wise row.
#define FOOTHILL_FOREACH(name, header, meaning, of, ...)                                           \
  FOOTHILL_OPERATOR(Foreach##name, header, meaning ", member by member", over_lists(row::kOf##of), \
                    __VA_ARGS__, LIST_OUT(out))
#define FOOTHILL_FOREACH_UNARY(name, header, meaning, of) \
  FOOTHILL_FOREACH(name, header, meaning, of, LIST(x)) {  \
    store_members(row::kOf##of, a.out, {&a.x}, {});       \
  }
#define FOOTHILL_FOREACH_LIST(name, header, meaning, of)            \
  FOOTHILL_FOREACH(name, header, meaning, of, LIST(x1), LIST(x2)) { \
    store_members(row::kOf##of, a.out, {&a.x1, &a.x2}, {});         \
  }
#define FOOTHILL_FOREACH_SCALAR(name, header, meaning, of)               \
  FOOTHILL_FOREACH(name, header, meaning, of, LIST(x), SCALAR(scalar)) { \
    store_members(row::kOf##of, a.out, a.x, a.scalar);                   \
  }
#define FOOTHILL_FOREACH_SCALARS(name, header, meaning, of)                \
  FOOTHILL_FOREACH(name, header, meaning, of, LIST(x), SCALARS(scalars)) { \
    store_members(row::kOf##of, a.out, a.x, a.scalars);                    \
  }

FOOTHILL_FOREACH_UNARY(Neg, "?foreach_neg", "-x", Neg)
FOOTHILL_FOREACH_UNARY(Reciprocal, "?foreach_reciprocal", "1 / x", Reciprocal)
FOOTHILL_FOREACH_UNARY(Sign, "?foreach_sign", "the sign of x", Sign)
FOOTHILL_FOREACH_UNARY(Sqrt, "?foreach_sqrt", "sqrt(x)", Sqrt)

FOOTHILL_FOREACH_LIST(DivList, "?foreach_div_list", "x1 / x2", Div)
FOOTHILL_FOREACH_LIST(MaximumList, "?foreach_maximum_list", "max(x1, x2)", Maximum)
FOOTHILL_FOREACH_LIST(MinimumList, "?foreach_minimum_list", "min(x1, x2)", Minimum)
FOOTHILL_FOREACH_LIST(MulList, "?foreach_mul_list", "x1 * x2", Mul)
FOOTHILL_FOREACH_LIST(PowList, "?foreach_pow_list", "x1^x2", PowTensorTensor)

FOOTHILL_FOREACH_SCALAR(AddScalarV2, "?foreach_add_scalar_v2", "x + scalar", Adds)
FOOTHILL_FOREACH_SCALAR(DivScalarV2, "?foreach_div_scalar_v2", "x / scalar", Divs)
FOOTHILL_FOREACH_SCALAR(MaximumScalarV2, "?foreach_maximum_scalar_v2", "max(x, scalar)", ClampMin)
FOOTHILL_FOREACH_SCALAR(MinimumScalarV2, "?foreach_minimum_scalar_v2", "min(x, scalar)", ClampMax)
FOOTHILL_FOREACH_SCALAR(MulScalarV2, "?foreach_mul_scalar_v2", "x * scalar", Muls)
FOOTHILL_FOREACH_SCALAR(PowScalarV2, "?foreach_pow_scalar_v2", "x^scalar", PowTensorScalar)
FOOTHILL_FOREACH_SCALAR(SubScalarV2, "?foreach_sub_scalar_v2", "x - scalar", Subs)

FOOTHILL_FOREACH_SCALARS(AddScalarList, "?foreach_add_scalar_list", "x + scalars", Adds)
FOOTHILL_FOREACH_SCALARS(DivScalarList, "?foreach_div_scalar_list", "x / scalars", Divs)
FOOTHILL_FOREACH_SCALARS(MaximumScalarList, "?foreach_maximum_scalar_list", "max(x, scalars)",
                         ClampMin)
FOOTHILL_FOREACH_SCALARS(MinimumScalarList, "?foreach_minimum_scalar_list", "min(x, scalars)",
                         ClampMax)
FOOTHILL_FOREACH_SCALARS(MulScalarList, "?foreach_mul_scalar_list", "x * scalars", Muls)
FOOTHILL_FOREACH_SCALARS(PowScalarList, "?foreach_pow_scalar_list", "x^scalars", PowTensorScalar)
FOOTHILL_FOREACH_SCALARS(SubScalarList, "?foreach_sub_scalar_list", "x - scalars", Subs)

FOOTHILL_FOREACH(AddListV2, "?foreach_add_list_v2", "x1 + alpha * x2", Add, LIST(x1), LIST(x2),
                 PARAMETER(alpha)) {
  store_members(row::kOfAdd, a.out, {&a.x1, &a.x2}, {as_parameter(a.alpha)});
}

FOOTHILL_FOREACH(SubListV2, "?foreach_sub_list_v2", "x1 - alpha * x2", Sub, LIST(x1), LIST(x2),
                 PARAMETER(alpha)) {
  store_members(row::kOfSub, a.out, {&a.x1, &a.x2}, {as_parameter(a.alpha)});
}

FOOTHILL_FOREACH(AddcdivScalarV2, "?foreach_addcdiv_scalar_v2", "x1 + scalar * x2 / x3", Addcdiv,
                 LIST(x1), LIST(x2), LIST(x3), PARAMETER(scalar)) {
  store_members(row::kOfAddcdiv, a.out, {&a.x1, &a.x2, &a.x3}, {as_parameter(a.scalar)});
}

FOOTHILL_FOREACH(AddcmulScalarV2, "?foreach_addcmul_scalar_v2", "x1 + scalar * x2 * x3", Addcmul,
                 LIST(x1), LIST(x2), LIST(x3), PARAMETER(scalar)) {
  store_members(row::kOfAddcmul, a.out, {&a.x1, &a.x2, &a.x3}, {as_parameter(a.scalar)});
}

// It takes integers, unlike its row, because torch_npu passes scalars in the caller's dtype.
FOOTHILL_OPERATOR(ForeachAddcdivScalarList, "?foreach_addcdiv_scalar_list",
                  "x1 + scalars * x2 / x3, member by member",
                  over_lists(row::kOfAddcdiv).with(&Contract::inputs, on_every_line(kSigned)),
                  LIST(x1), LIST(x2), LIST(x3), IN(scalars), LIST_OUT(out)) {
  const List scaled = scaled_members(a.x2, a.scalars, DType::kFloat);
  store_members(row::kOfAddcdiv, a.out, {&a.x1, &scaled, &a.x3}, {alpha_of_one()});
}

FOOTHILL_FOREACH(AddcmulScalarList, "?foreach_addcmul_scalar_list", "x1 + scalars * x2 * x3",
                 Addcmul, LIST(x1), LIST(x2), LIST(x3), IN(scalars)) {
  const List scaled = scaled_members(a.x2, a.scalars, DType::kInt64);
  store_members(row::kOfAddcmul, a.out, {&a.x1, &scaled, &a.x3}, {alpha_of_one()});
}

FOOTHILL_FOREACH(LerpList, "?foreach_lerp_list", "x1 + weight * (x2 - x1)", Lerp, LIST(x1),
                 LIST(x2), LIST(weight)) {
  store_members(row::kOfLerp, a.out, {&a.x1, &a.x2, &a.weight}, {});
}

FOOTHILL_FOREACH(LerpScalar, "?foreach_lerp_scalar", "x1 + weight * (x2 - x1)", Lerps, LIST(x1),
                 LIST(x2), PARAMETER(weight)) {
  store_members(row::kOfLerps, a.out, {&a.x1, &a.x2}, {as_parameter(a.weight)});
}

FOOTHILL_FOREACH(PowScalarAndTensor, "?foreach_pow_scalar_and_tensor", "scalar^x", PowScalarTensor,
                 SCALAR(scalar), LIST(x)) {
  for (size_t i = 0; i < a.out.value.size(); ++i)
    store_member(row::kOfPowScalarTensor, a.out, i, {&a.x}, std::array{as_operand(a.scalar)}, true);
}

#undef FOOTHILL_FOREACH_SCALARS
#undef FOOTHILL_FOREACH_SCALAR
#undef FOOTHILL_FOREACH_LIST
#undef FOOTHILL_FOREACH_UNARY
#undef FOOTHILL_FOREACH

FOOTHILL_OPERATOR(ForeachAbs, "?foreach_abs", "abs(x), member by member", exact(kReals), LIST(x),
                  LIST_OUT(out)) {
  store_members(row::kOfAbs, a.out, {&a.x}, {});
}

FOOTHILL_OPERATOR(ForeachRoundOffNumberV2, "?foreach_round_off_number_v2",
                  "for a roundMode of 1, 2, 3, 5 or 7, the round, floor, ceil, trunc or frac of x, "
                  "member by member",
                  exact(kFloats), LIST(x), PARAMETER(roundMode), LIST_OUT(out)) {
  store_members(rounding_rule(a.roundMode), a.out, {&a.x}, {});
}

FOOTHILL_OPERATOR(ForeachCopy, "?foreach_copy", "x, converted, member by member", exact(kNumeric),
                  LIST(x), LIST_OUT(out)) {
  check_same_size(a.x.name, a.x.value.size(), a.out);
  for (size_t i = 0; const Value& x : a.x.value)
    store(a.out.value[i++], x, "that of its member of x");
}

FOOTHILL_OPERATOR(ForeachZeroInplace, "?foreach_zero_inplace", "0 in every member", exact(kNumeric),
                  LIST_IN_OUT(x)) {
  for (const Value& x : a.x.value) fill(x, 0);
}

}  // namespace foothill::ops
