// The rules that the rows in operators.inc are written with.
#pragma once

#include "ops/elementwise/gated.h"
#include "ops/elementwise/lowering.h"
#include "ops/elementwise/predicates.h"
#include "ops/elementwise/typing.h"
#include "ops/elementwise/variants.h"

namespace foothill::elementwise {

using enum MapFunction;

inline constexpr Accuracy kExact = {};
inline constexpr Accuracy kFormula = {Accuracy::Kind::kFormula};
constexpr Accuracy ulp(uint8_t bound) { return {Accuracy::Kind::kUlp, bound}; }
constexpr Accuracy near(uint8_t bound) { return {Accuracy::Kind::kNear, bound}; }

// The dtypes that a function takes: those that it computes in, and half types by way of float.
constexpr DTypeSet taken_by(MapFunction function) {
  const DTypeSet dtypes = signature_of(function).dtypes;
  return dtypes.contains(DType::kFloat) ? dtypes | kHalves : dtypes;
}

// An operator that has no vendor's page. Scalars may be of any kind up to the inputs' highest, and
// outputs of any kind from the lowest that a result has.
constexpr Rule rule(MapFunction function, DTypeSet inputs, DTypeSet outputs, Choose choose,
                    Accuracy accuracy = kExact) {
  const DTypeSet scalars = kIntegers | kWideUnsigned | kBools | (inputs & kComplexes) |
                           (inputs.contains(DType::kFloat) ? kFloats : DTypeSet{});
  return {.function = function,
          .inputs = on_every_line(inputs),
          .scalars = on_every_line(scalars),
          .outputs = on_every_line(outputs),
          .choose = choose,
          .accuracy = accuracy};
}

// The result has the operands' common type.
constexpr Rule plain(MapFunction function, Accuracy accuracy = kExact, Choose choose = promoted,
                     DTypeSet more_inputs = {}) {
  const DTypeSet inputs = taken_by(function) | more_inputs;
  return rule(function, inputs, inputs | kInexact, choose, accuracy);
}

// The same, for a function with no meaning on BOOL: such an operand needs a number beside it.
constexpr Rule numeric(MapFunction function, Accuracy accuracy = kExact, Choose choose = promoted) {
  Rule result = plain(function, accuracy, choose);
  result.inputs = on_every_line(taken_by(function) | kBools);
  return result;
}

// The result is floating or complex, even for integers.
constexpr Rule inexact(MapFunction function, Accuracy accuracy, Choose choose = floating) {
  return rule(function, taken_by(function) | kReals, kInexact, choose, accuracy);
}

constexpr Rule predicate(MapFunction function, DTypeSet inputs, Choose choose = comparison) {
  return rule(function, inputs, kNumeric, choose);
}

// Any dtype is converted to any other.
constexpr Rule conversion(Choose choose) { return rule(kCopy, kNumeric, kNumeric, choose); }

constexpr Rule irregular(MapFunction function, Accuracy accuracy,
                         decltype(Rule::lower_irregular) lower) {
  Rule result = plain(function, accuracy);
  result.lower_irregular = lower;
  return result;
}

// The core operators, whose dtypes and chips are those of the vendor's pages.

inline constexpr Rule kCeilRule = {.function = kCeil,
                                   .inputs = on_every_line(kFloats),
                                   .outputs = on_every_line(kFloats),
                                   .choose = same_as_input,
                                   .confirmed = true};

inline constexpr DTypesByLine kComparable = {
    .training = before_a2(kOrdinary) | DTypeSet{DType::kUInt32, DType::kUInt64}, .a2 = kOrdinary};
inline constexpr Rule kEqScalarRule = {.function = kEqual,
                                       .inputs = kComparable,
                                       .scalars = kComparable,
                                       .outputs = {.training = before_a2(kNumeric), .a2 = kNumeric},
                                       .choose = equality_with_scalar,
                                       .confirmed = true};

inline constexpr DTypesByLine kDivisible =
    on_every_line((kFloats | kIntegers) - DTypeSet{DType::kInt16});
inline constexpr Rule kFmodRule = {.function = kFmod,
                                   .inputs = kDivisible,
                                   .outputs = kDivisible,
                                   .choose = strictly_promoted,
                                   .confirmed = true};

inline constexpr Rule kIsNegInfRule = {.function = kEqual,
                                       .inputs = {.a2 = kReals - DTypeSet{DType::kDouble}},
                                       .outputs = {.a2 = kBools},
                                       .choose = equality_with_negative_infinity,
                                       .confirmed = true};

inline constexpr Rule kSigmoidRule = {.function = kSigmoid,
                                      .inputs = on_every_line(kOrdinary),
                                      .outputs = on_every_line(kInexact),
                                      .choose = floating_then_cast,
                                      .accuracy = ulp(2),
                                      .confirmed = true};

}  // namespace foothill::elementwise
