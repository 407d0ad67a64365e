#include "ops/elementwise/predicates.h"

#include <array>
#include <limits>
#include <optional>

#include "ops/elementwise/typing.h"

namespace foothill::elementwise {
namespace {

// With no value to look for, the answer is the same everywhere and the tensor is not read.
void look_for(const std::optional<Scalar>& value, Recipe& recipe, const Argument& output) {
  if (!value) return fill_with(recipe.function == MapFunction::kNotEqual, recipe, output);
  if (recipe.terms.size() > 1) recipe.terms.pop_back();
  recipe.add_constant(*value);
}

template <bool kNegative>
void look_for_infinity(Recipe& recipe, const Argument& output) {
  static constexpr auto kInfinities = [] {
    std::array<std::optional<Scalar>, kNumericDTypeCount> table;
    for_each_dtype([&]<class T>(T) {
      std::optional<Scalar>& entry = table[index_of(kDTypeOf<T>)];
      // In GCC 11.1, only a whole optional can be assigned at compile time.
      if constexpr (Half<T>)
        entry = std::optional(Scalar::of(T{(kNegative ? 0x8000 : 0) | T::kInfinity}));
      if constexpr (std::is_floating_point_v<T>) {
        constexpr T kInfinity = std::numeric_limits<T>::infinity();
        entry = std::optional(Scalar::of(kNegative ? -kInfinity : kInfinity));
      }
    });
    return table;
  }();
  look_for(kInfinities[index_of(recipe.compute)], recipe, output);
}

}  // namespace

void comparison(Recipe& recipe, const Argument& /*output*/) {
  recipe.compute = operand_dtype(recipe);
}

void logical(Recipe& recipe, const Argument& /*output*/) { recipe.compute = DType::kBool; }

void equality_with_scalar(Recipe& recipe, const Argument& output) {
  const Argument& other = *recipe.terms[1];
  // Only EqScalar's in-place form asks for a common type.
  if (output.role.access == Access::kReadWrite && recipe.function == MapFunction::kEqual) {
    common_dtype(output, output.dtype, other);
  }
  look_for(other.scalar->equal_in(recipe.compute), recipe, output);
}

void order_with_scalar(Recipe& recipe, const Argument& output) {
  const size_t place = recipe.terms[0]->scalar != nullptr ? 0 : 1;
  const Scalar& value = *recipe.terms[place]->scalar;
  recipe.compute = recipe.terms[1 - place]->dtype;
  if (kind_of(recipe.compute) == Kind::kFloating) return;

  // For a whole x, x < v is x < ceil(v), and x <= v is x <= floor(v).
  const Scalar whole = value.to_integer((recipe.function == MapFunction::kLess) == (place == 1));
  if (const std::optional<Scalar> bound = whole.equal_in(recipe.compute)) {
    recipe.terms[place] = nullptr;
    recipe.constant = *bound;
  } else {
    fill_with(place == 1 ? whole.real() > 0 : whole.real() < 0, recipe, output);
  }
}

void equality_with_negative_infinity(Recipe& recipe, const Argument& output) {
  look_for_infinity<true>(recipe, output);
}

void equality_with_positive_infinity(Recipe& recipe, const Argument& output) {
  look_for_infinity<false>(recipe, output);
}

void finiteness(Recipe& recipe, const Argument& output) {
  if (kind_of(recipe.compute) <= Kind::kInteger) fill_with(true, recipe, output);
}

void closeness(Recipe& recipe, const Argument& /*output*/) {
  check_not_negative(*recipe.terms[2]);
  check_not_negative(*recipe.terms[3]);
  const DType common = operand_dtype(recipe);
  const bool whole = kind_of(common) <= Kind::kInteger;
  recipe.compute = whole ? DType::kDouble : parameter_dtype(common);
  // Double would merge neighbouring INT64 values.
  if (whole && recipe.terms[2]->scalar->real() == 0 && recipe.terms[3]->scalar->real() == 0) {
    recipe.function = MapFunction::kEqual;
    recipe.compute = common;
    while (recipe.terms.size() > 2) recipe.terms.pop_back();
  }
}

}  // namespace foothill::elementwise
