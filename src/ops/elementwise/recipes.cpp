#include "ops/elementwise/recipes.h"

#include <array>
#include <limits>
#include <optional>

#include "core/error.h"

namespace foothill::elementwise {
namespace {

// With no value to look for, the answer is false everywhere and the tensor is not read.
void look_for(const std::optional<Scalar>& value, Recipe& recipe, const Argument& output) {
  const Argument* tensor = recipe.inputs[0];
  recipe.inputs.clear();
  if (value) {
    recipe.inputs.push_back(tensor);
  } else {
    recipe.function = MapFunction::kCopy;
    recipe.compute = output.dtype;
  }
  recipe.add_constant(value ? *value : Scalar::zero(recipe.compute));
}

}  // namespace

void same_as_input(Recipe& recipe, const Argument& output) {
  const Argument& input = *recipe.inputs[0];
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
  recipe.compute = common_dtype(*recipe.inputs[0], *recipe.inputs[1]);
  check_cast(recipe.compute, output);
}

void floating(Recipe& recipe, const Argument& output) {
  constexpr DTypeSet kDoubles = {DType::kDouble, DType::kComplex128};
  const DType input = recipe.inputs[0]->dtype;
  if (input == output.dtype && kind_of(input) >= Kind::kFloating) return;
  const bool wide = kDoubles.contains(input) || kDoubles.contains(output.dtype);
  if (kind_of(input) == Kind::kComplex) {
    recipe.compute = wide ? DType::kComplex128 : DType::kComplex64;
    check_cast(input, output);
  } else {
    recipe.compute = wide ? DType::kDouble : DType::kFloat;
  }
}

void equality_with_scalar(Recipe& recipe, const Argument& output) {
  const Argument& other = *recipe.inputs[1];
  // Only the in-place form asks for a common type.
  if (output.access == Access::kReadWrite) common_dtype(output, other);
  look_for(other.scalar->equal_in(recipe.compute), recipe, output);
}

void equality_with_negative_infinity(Recipe& recipe, const Argument& output) {
  static constexpr auto kInfinities = [] {
    std::array<std::optional<Scalar>, kNumericDTypeCount> table;
    for_each_dtype([&]<class T>(T) {
      std::optional<Scalar>& entry = table[index_of(kDTypeOf<T>)];
      if constexpr (Half<T>) entry = Scalar::of(T{0x8000 | T::kInfinity});
      if constexpr (std::is_floating_point_v<T>)
        entry = Scalar::of(-std::numeric_limits<T>::infinity());
    });
    return table;
  }();
  look_for(kInfinities[index_of(recipe.compute)], recipe, output);
}

}  // namespace foothill::elementwise
