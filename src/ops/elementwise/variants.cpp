#include "ops/elementwise/variants.h"

#include <array>
#include <cstdlib>
#include <limits>
#include <string_view>
#include <utility>

#include "core/error.h"
#include "core/quote.h"
#include "ops/elementwise/typing.h"

namespace foothill::elementwise {
namespace {

using enum MapFunction;

// A table, since the caller's rounding mode would change what a library computes.
constexpr auto kPowersOfTen = [] {
  std::array<double, std::numeric_limits<double>::max_exponent10 + 1> powers{};
  long double power = 1;
  for (double& entry : powers) entry = static_cast<double>(std::exchange(power, power * 10));
  return powers;
}();

// A result tells which side of 0 its input was on only if the slope there is not negative.
void check_invertible(const Argument& slope, const Argument& is_result) {
  if (is_result.number() != 0 && slope.scalar->real() < 0) {
    fail(Status::kInvalidArgument, "{} is {}; it must not be negative when {} is true", slope.name,
         to_string(*slope.scalar), is_result.name);
  }
}

enum class Side : uint8_t { kAbove, kBelow, kEither };

// A scalar that can become an integer result may not lie on that side of the result's range.
void check_storable(const Argument& term, Side side, const Recipe& recipe) {
  const DType result = operand_dtype(recipe);
  if (term.scalar == nullptr || kind_of(result) != Kind::kInteger) return;
  const Scalar value = value_for(result, term, recipe);
  if (value.equal_in(result) || side == (value.real() < 0 ? Side::kAbove : Side::kBelow)) return;
  fail(Status::kInvalidArgument, "{} is {}; it would be the result, so {} must hold it", term.name,
       to_string(value), name_of(result));
}

}  // namespace

bool asks_for_tanh(const char* name, int64_t code) {
  if (code == 0 || code == 1) return code == 1;
  fail(Status::kInvalidArgument, "{} is {}; it must be 0 (the erf form) or 1 (the tanh form)", name,
       code);
}

bool asks_for_tanh(const char* name, const char* form) {
  const std::string_view text = form != nullptr ? form : "none";
  if (text == "none" || text == "tanh") return text == "tanh";
  fail(Status::kInvalidArgument, R"({} is {}; it must be "none" or "tanh", in lower case)", name,
       quote(text.substr(0, 40)));
}

void add_relu(Recipe& recipe, const Argument& output) {
  promoted(recipe, output);
  // The sum must wrap before its sign is read, however large alpha is.
  const DType common = operand_dtype(recipe);
  const bool subtracts = common == DType::kUInt8 && recipe.terms[2]->scalar->real() < 0;
  if (kind_of(common) == Kind::kInteger && !subtracts) recipe.compute = common;
  if (!kShortIntegers.contains(recipe.compute)) return;
  recipe.function = kNarrowAddRelu;
  recipe.add_constant(Scalar::of(32 - 8 * size_of(recipe.compute)));
}

void bitwise_not(Recipe& recipe, const Argument& output) {
  if (recipe.compute == DType::kBool) recipe.function = kLogicalNot;
  promoted(recipe, output);
}

void cast(Recipe& recipe, const Argument& output) {
  const auto value = static_cast<int>(recipe.take_last().number());
  if (const std::optional<DType> dtype = dtype_from_acl(value); dtype != output.dtype) {
    fail(Status::kInvalidArgument, "dtype is {} ({}); it must be {}, the dtype of {}", value,
         dtype ? name_of(*dtype) : "no aclDataType", name_of(output.dtype), output.name);
  }
  copied(recipe, output);
}

void celu(Recipe& recipe, const Argument& output) {
  const Argument& alpha = *recipe.terms[1];
  if (alpha.scalar->real() == 0) {
    fail(Status::kInvalidArgument, "{} is 0; it divides the input, and must not be 0", alpha.name);
  }
  promoted(recipe, output);
}

void clamp(Recipe& recipe, const Argument& output) {
  const Argument& lowest = *recipe.terms[1];
  const Argument& highest = *recipe.terms[2];
  const bool scalars = recipe.function == kClampToScalars;
  if (!lowest.is_present() && !highest.is_present()) {
    fail(Status::kNullArgument, "{} and {} are both null; one of them must be given", lowest.name,
         highest.name);
  }
  if (!lowest.is_present()) {
    recipe.take(1);
    recipe.function = scalars ? kMinimumWithScalar : kMinimum;
  } else if (!highest.is_present()) {
    recipe.take(2);
    recipe.function = scalars ? kMaximumWithScalar : kMaximum;
  }
  promoted(recipe, output);
  check_storable(lowest, Side::kAbove, recipe);
  check_storable(highest, Side::kBelow, recipe);
}

void clamp_to_one_bound(Recipe& recipe, const Argument& output) {
  promoted(recipe, output);
  const bool is_lowest = recipe.function == kMaximumWithScalar;
  check_storable(*recipe.terms[1], is_lowest ? Side::kAbove : Side::kBelow, recipe);
}

void divide_by_mode(Recipe& recipe, const Argument& output) {
  const int64_t mode = recipe.take_last().number();
  if (mode == 0) return floating(recipe, output);
  if (mode != 1 && mode != 2) {
    fail(Status::kInvalidArgument,
         "mode is {}; it must be 0 (true division), 1 (truncated) or 2 (floored)", mode);
  }
  recipe.function = mode == 1 ? kTruncDivide : kFloorDivide;
  const DType common = operand_dtype(recipe);
  if (!kReals.contains(common) || common == DType::kBool) {
    fail(Status::kInvalidArgument,
         "{} and {} have the common type {}; with mode {} it must be an integer or floating",
         recipe.terms[0]->name, recipe.terms[1]->name, name_of(common), mode);
  }
  if (mode == 1 && kFloats.contains(common) && recipe.terms[1]->scalar != nullptr) {
    recipe.function = kTruncDivideByScalar;
  }
  compute_as(common, recipe, output);
}

void elu_backward(Recipe& recipe, const Argument& output) {
  const Argument& is_result = recipe.take(4);
  check_invertible(*recipe.terms[1], is_result);
  if (is_result.number() != 0) recipe.function = kEluBackwardFromResult;
  std::rotate(recipe.terms.begin() + 1, recipe.terms.end() - 1, recipe.terms.end());
  promoted(recipe, output);
}

void gelu_by_form(Recipe& recipe, const Argument& output) {
  const Argument& form = recipe.take_last();
  if (form.scalar != nullptr ? asks_for_tanh(form.name, form.number())
                             : asks_for_tanh(form.name, form.text())) {
    recipe.function = recipe.function == kGelu ? kTanhGelu : kTanhGeluBackward;
  }
  promoted(recipe, output);
}

void leaky_relu_backward(Recipe& recipe, const Argument& output) {
  const Argument& is_result = recipe.take_last();
  check_invertible(*recipe.terms.back(), is_result);
  promoted(recipe, output);
}

// where(mask, value, selfRef), with the value converted to selfRef's dtype.
void masked_fill(Recipe& recipe, const Argument& /*output*/) {
  std::rotate(recipe.terms.begin(), recipe.terms.begin() + 1, recipe.terms.end());
}

void ones(Recipe& recipe, const Argument& output) { fill_with(true, recipe, output); }
void zeros(Recipe& recipe, const Argument& output) { fill_with(false, recipe, output); }

void overwrite(Recipe& recipe, const Argument& output) {
  recipe.take(0);
  copied(recipe, output);
}

// The common exponents take a few instructions. As in PyTorch, ±1/2 are square roots at -0 and -∞.
void power_by_scalar(Recipe& recipe, const Argument& output) {
  constexpr std::pair<long double, MapFunction> kShortcuts[] = {
      {1, kCopy}, {2, kSquare}, {3, kCube}, {-1, kReciprocal}, {0.5, kSqrt}, {-0.5, kRsqrt}};
  const DType common = operand_dtype(recipe);
  if (kind_of(common) == Kind::kFloating) {
    const long double exponent = recipe.terms[1]->scalar->real();
    for (const auto& [value, function] : kShortcuts) {
      if (value != exponent) continue;
      recipe.function = function;
      recipe.terms.pop_back();
    }
  }
  compute_as(common, recipe, output);
}

void round_decimals(Recipe& recipe, const Argument& output) {
  const int64_t decimals = recipe.take_last().number();
  if (decimals == 0) return promoted_or_copied(recipe, output);
  const Argument& self = *recipe.terms[0];
  const int most = self.dtype == DType::kDouble   ? std::numeric_limits<double>::max_exponent10
                   : kFloats.contains(self.dtype) ? std::numeric_limits<float>::max_exponent10
                                                  : 0;
  if (most == 0) {
    fail(Status::kInvalidArgument, "decimals is {}; since {} is {}, it must be 0", decimals,
         self.name, name_of(self.dtype));
  }
  if (decimals < -most || decimals > most) {
    fail(Status::kInvalidArgument, "decimals is {}; since {} is {}, it must be from {} to {}",
         decimals, self.name, name_of(self.dtype), -most, most);
  }
  recipe.function = decimals > 0 ? kRoundToFraction : kRoundToMultiple;
  recipe.add_constant(Scalar::of(kPowersOfTen[static_cast<size_t>(std::abs(decimals))]));
  promoted(recipe, output);
}

void softshrink(Recipe& recipe, const Argument& output) {
  check_not_negative(*recipe.terms[1]);
  promoted(recipe, output);
}

void replace_below(Recipe& recipe, const Argument& output) {
  promoted(recipe, output);
  check_storable(*recipe.terms[2], Side::kEither, recipe);
}

}  // namespace foothill::elementwise
