// The ways in which operators choose the dtype to compute in: values for Rule::choose.
#pragma once

#include <utility>

#include "ops/elementwise/lowering.h"

namespace foothill::elementwise {

// The tensors' common type, which a scalar operand can only lift to a higher kind.
DType operand_dtype(const Recipe& recipe);

// The value of a scalar term, as a result of that dtype takes it.
Scalar value_for(DType result, const Argument& term, const Recipe& recipe);

// Computes a result of that dtype in whatever type keeps the scalars' values and rounds once.
void compute_as(DType result, Recipe& recipe, const Argument& output);

// No cast: the output has the input's dtype and format.
void same_as_input(Recipe& recipe, const Argument& output);

// The operands' common type, which must cast to the output.
void promoted(Recipe& recipe, const Argument& output);

// The same, but a half type too is the type that they are converted to and the result rounded to.
void strictly_promoted(Recipe& recipe, const Argument& output);

// A floating or complex type that is precise enough for both the operands and the output.
void floating(Recipe& recipe, const Argument& output);

// The same, but the result is cast back to an integer output.
void floating_then_cast(Recipe& recipe, const Argument& output);

// `floating` for such an output, and otherwise `floating_then_cast`. It needs no kernel for halves.
void floating_or_cast(Recipe& recipe, const Argument& output);

// As `kChoose`, but a complex operand gives a real result.
template <Choose kChoose>
void to_real(Recipe& recipe, const Argument& output) {
  if (kind_of(recipe.compute) != Kind::kComplex) return kChoose(recipe, output);
  check_cast(DType::kFloat, output);
}

// As `kChoose`, but with a faster function if that settles on a half type.
template <MapFunction kOfHalves, Choose kChoose>
void or_of_halves(Recipe& recipe, const Argument& output) {
  kChoose(recipe, output);
  if (kHalves.contains(recipe.compute)) recipe.function = kOfHalves;
}

// As `kChoose`, but for an integer result the scalars lose their fractions, as in PyTorch.
template <Choose kChoose>
void without_fractions(Recipe& recipe, const Argument& output) {
  recipe.drops_fractions = true;
  kChoose(recipe, output);
}

// Real operands, and a complex result.
void to_complex(Recipe& recipe, const Argument& output);

// The functor takes the first two terms the other way round.
template <Choose kChoose>
void swapped(Recipe& recipe, const Argument& output) {
  std::swap(recipe.terms[0], recipe.terms[1]);
  kChoose(recipe, output);
}

// The first term, in the output's dtype.
void copied(Recipe& recipe, const Argument& output);

// As `promoted`, for a function that changes no integer.
void promoted_or_copied(Recipe& recipe, const Argument& output);

// Replaces the recipe with one that reads nothing, and writes 0 or 1.
void fill_with(bool value, Recipe& recipe, const Argument& output);

}  // namespace foothill::elementwise
