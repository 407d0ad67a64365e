// The rules that the rows in operators.inc are written with.
#pragma once

#include "ops/elementwise/lowering.h"
#include "ops/elementwise/predicates.h"
#include "ops/elementwise/typing.h"
#include "ops/elementwise/variants.h"

namespace foothill::elementwise {

using enum MapFunction;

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
  return {function,
          {.inputs = on_every_line(inputs),
           .scalars = on_every_line(scalars),
           .outputs = on_every_line(outputs),
           .accuracy = accuracy},
          choose};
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
  result.contract.inputs = on_every_line(taken_by(function) | kBools);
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

// Every element gets one value, so the output may overlap itself.
constexpr Rule filling(Choose choose) {
  Rule result = conversion(choose);
  result.contract.fills = true;
  return result;
}

// The vendor's tests give it INT32, which PyTorch refuses, and expect the result cut to that.
inline constexpr Rule kHardsigmoidRule =
    rule(kHardsigmoid, kFloats | DTypeSet{DType::kInt32}, kInexact | DTypeSet{DType::kInt32},
         floating_or_cast, ulp(2));

// The core operators, whose dtypes and chips are those of the vendor's pages.

inline constexpr Rule kCeilRule = {
    kCeil,
    {.inputs = on_every_line(kFloats), .outputs = on_every_line(kFloats), .confirmed = true},
    same_as_input};

inline constexpr DTypesByLine kComparable = {
    .training = before_a2(kOrdinary) | DTypeSet{DType::kUInt32, DType::kUInt64}, .a2 = kOrdinary};
inline constexpr Rule kEqScalarRule = {
    kEqual,
    {.inputs = kComparable,
     .scalars = kComparable,
     .outputs = {.training = before_a2(kNumeric), .a2 = kNumeric},
     .confirmed = true},
    equality_with_scalar};

inline constexpr DTypesByLine kDivisible =
    on_every_line((kFloats | kIntegers) - DTypeSet{DType::kInt16});
inline constexpr Rule kFmodRule = {
    kFmod, {.inputs = kDivisible, .outputs = kDivisible, .confirmed = true}, strictly_promoted};

inline constexpr Rule kIsNegInfRule = {kEqual,
                                       {.inputs = {.a2 = kReals - DTypeSet{DType::kDouble}},
                                        .outputs = {.a2 = kBools},
                                        .confirmed = true},
                                       equality_with_negative_infinity};

inline constexpr Rule kSigmoidRule = {kSigmoid,
                                      {.inputs = on_every_line(kOrdinary),
                                       .outputs = on_every_line(kInexact),
                                       .accuracy = ulp(2),
                                       .confirmed = true},
                                      floating_then_cast};

}  // namespace foothill::elementwise
