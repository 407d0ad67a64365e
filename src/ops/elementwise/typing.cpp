#include "ops/elementwise/typing.h"

#include <cmath>

#include "core/error.h"

namespace foothill::elementwise {
namespace {

constexpr DTypeSet kDoubles = {DType::kDouble, DType::kComplex128};

bool is_value_tensor(const Argument* term) {
  return term != nullptr && term->tensor != nullptr && term->role.use != Role::Use::kMask;
}

DType floating_dtype(DType operands, DType output) {
  if (operands == output && kind_of(operands) >= Kind::kFloating) return operands;
  const bool wide = kDoubles.contains(operands) || kDoubles.contains(output);
  if (kind_of(operands) == Kind::kComplex) return wide ? DType::kComplex128 : DType::kComplex64;
  return wide ? DType::kDouble : DType::kFloat;
}

// INT64 if a scalar does not fit the result's own type.
DType dtype_for_scalars(DType result, const Recipe& recipe) {
  DType compute = result;
  for (const Argument* term : recipe.terms) {
    if (term == nullptr || term->scalar == nullptr || kind_of(result) == Kind::kComplex) continue;
    const Scalar value = value_for(result, *term, recipe);
    if (kind_of(result) == Kind::kFloating && kind_of(value.dtype) != Kind::kComplex) continue;
    if (value.equal_in(result)) continue;
    if (kind_of(result) == Kind::kFloating || !value.equal_in(DType::kInt64)) {
      fail(Status::kInvalidArgument, "{} is {}; since the result is {}, it must be {}", term->name,
           to_string(value), name_of(result),
           kind_of(result) == Kind::kFloating ? "real" : "a whole number that INT64 holds");
    }
    if (result != DType::kBool) compute = DType::kInt64;
  }
  return compute;
}

void check_meaningful(DType result, const Recipe& recipe) {
  if (result != DType::kBool || signature_of(recipe.function).dtypes.contains(result)) return;
  fail(Status::kInvalidArgument, "{} is BOOL, like the other operands; one must be a number",
       recipe.terms[0]->name);
}

// A half type's kernel serves only where no conversion would round before the result does.
bool stays_in_half(DType half, const Recipe& recipe, const Argument& output) {
  const MapSignature& signature = signature_of(recipe.function);
  if (!signature.dtypes.contains(half) || output.dtype != half) return false;
  return std::all_of(recipe.terms.begin(), recipe.terms.begin() + signature.inputs,
                     [&](const Argument* term) {
                       return term->role.use == Role::Use::kMask || term->dtype == half;
                     });
}

}  // namespace

DType operand_dtype(const Recipe& recipe) {
  const Argument* widest = nullptr;
  DType common = DType::kBool;
  for (const Argument* term : recipe.terms) {
    if (!is_value_tensor(term)) continue;
    common = widest == nullptr ? term->dtype : common_dtype(*widest, common, *term);
    widest = term;
  }
  for (const Argument* term : recipe.terms) {
    if (term == nullptr || !term->role.is_scalar() || term->role.use != Role::Use::kOperand)
      continue;
    const Kind kind = kind_of(term->dtype);
    if (kind <= kind_of(common)) continue;
    const DType complex = common == DType::kDouble ? DType::kComplex128 : DType::kComplex64;
    common = kind == Kind::kComplex    ? complex
             : kind == Kind::kFloating ? DType::kFloat
                                       : DType::kInt64;
  }
  return common;
}

Scalar value_for(DType result, const Argument& term, const Recipe& recipe) {
  const bool drops_fraction = recipe.drops_fractions && kind_of(result) == Kind::kInteger &&
                              kind_of(term.dtype) == Kind::kFloating;
  return drops_fraction ? Scalar::of(static_cast<double>(std::trunc(term.scalar->real())))
                        : *term.scalar;
}

void compute_as(DType result, Recipe& recipe, const Argument& output) {
  check_meaningful(result, recipe);
  check_cast(result, output);
  recipe.compute = dtype_for_scalars(result, recipe);
  if (kHalves.contains(result) && !stays_in_half(result, recipe, output)) {
    recipe.compute = DType::kFloat;
  }
}

void same_as_input(Recipe& recipe, const Argument& output) {
  const Argument& input = *recipe.terms[0];
  if (output.dtype != input.dtype) {
    fail(Status::kInvalidArgument, "{} is {}; it must be {}, the dtype of {}", output.name,
         name_of(output.dtype), name_of(input.dtype), input.name);
  }
  if (output.tensor->format != input.tensor->format) {
    fail(Status::kInvalidArgument, "{} has format {}; it must be {}, the format of {}", output.name,
         to_string(output.tensor->format), to_string(input.tensor->format), input.name);
  }
}

void promoted(Recipe& recipe, const Argument& output) {
  compute_as(operand_dtype(recipe), recipe, output);
}

void strictly_promoted(Recipe& recipe, const Argument& output) {
  const Argument& a = *recipe.terms[0];
  const Argument& b = *recipe.terms[1];
  const bool two_tensors = a.tensor != nullptr && b.tensor != nullptr;
  const DType common = two_tensors ? common_dtype(a, a.dtype, b) : operand_dtype(recipe);
  check_meaningful(common, recipe);
  check_cast(common, output);
  recipe.compute = two_tensors ? common : dtype_for_scalars(common, recipe);
}

void floating(Recipe& recipe, const Argument& output) {
  compute_as(floating_dtype(operand_dtype(recipe), output.dtype), recipe, output);
}

void floating_then_cast(Recipe& recipe, const Argument& output) {
  if (kind_of(recipe.compute) == Kind::kComplex) check_cast(recipe.compute, output);
  recipe.compute = floating_dtype(recipe.compute, output.dtype);
}

void floating_or_cast(Recipe& recipe, const Argument& output) {
  (kind_of(output.dtype) >= Kind::kFloating ? floating : floating_then_cast)(recipe, output);
}

void to_complex(Recipe& recipe, const Argument& output) {
  recipe.compute = floating_dtype(operand_dtype(recipe), output.dtype);
}

void copied(Recipe& recipe, const Argument& output) {
  recipe.function = MapFunction::kCopy;
  recipe.compute = output.dtype;
  while (recipe.terms.size() > 1) recipe.terms.pop_back();
  // A plain copy would pass on a true that is not 1.
  if (output.dtype == DType::kBool && recipe.terms[0]->dtype == DType::kBool) {
    recipe.function = MapFunction::kAbs;
  }
}

void promoted_or_copied(Recipe& recipe, const Argument& output) {
  if (kind_of(recipe.compute) > Kind::kInteger) return promoted(recipe, output);
  check_cast(recipe.compute, output);
  copied(recipe, output);
}

void fill_with(bool value, Recipe& recipe, const Argument& output) {
  recipe.function = MapFunction::kCopy;
  recipe.compute = output.dtype;
  recipe.terms.clear();
  recipe.add_constant(value ? Scalar::of(Bool{1}) : Scalar::zero(output.dtype));
}

}  // namespace foothill::elementwise
