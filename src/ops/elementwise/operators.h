// The element-wise operators: what each accepts, and its entry points.
#pragma once

#include "ops/elementwise/lowering.h"
#include "ops/elementwise/recipes.h"

namespace foothill::elementwise {

inline constexpr DTypeSet kOrdinary = kFloats | kIntegers | kBools | kComplexes;
inline constexpr DTypesByLine kDivisible =
    on_every_line((kFloats | kIntegers) - DTypeSet{DType::kInt16});

inline constexpr Rule kCeil = {.function = MapFunction::kCeil,
                               .inputs = on_every_line(kFloats),
                               .outputs = on_every_line(kFloats),
                               .choose = same_as_input};

inline constexpr Rule kEqScalar = {
    .function = MapFunction::kEqual,
    .inputs = {.training = before_a2(kOrdinary) | DTypeSet{DType::kUInt32, DType::kUInt64},
               .a2 = kOrdinary},
    .outputs = {.training = before_a2(kNumeric), .a2 = kNumeric},
    .choose = equality_with_scalar};

inline constexpr Rule kFmod = {.function = MapFunction::kFmod,
                               .inputs = kDivisible,
                               .outputs = kDivisible,
                               .choose = promoted};

inline constexpr Rule kIsNegInf = {
    .function = MapFunction::kEqual,
    .inputs = {.a2 = kOrdinary - kComplexes - DTypeSet{DType::kDouble}},
    .outputs = {.a2 = kBools},
    .choose = equality_with_negative_infinity};

inline constexpr Rule kRemainder = {.function = MapFunction::kRemainder,
                                    .inputs = kDivisible,
                                    .outputs = kDivisible,
                                    .choose = promoted};

inline constexpr Rule kSigmoid = {.function = MapFunction::kSigmoid,
                                  .inputs = on_every_line(kOrdinary),
                                  .outputs = on_every_line(kFloats | kComplexes),
                                  .choose = floating};

}  // namespace foothill::elementwise

// X(name, rule, (parameters), arguments...). Each argument is IN, IN_HOST_OR_DEVICE, OUT or IN_OUT.
// clang-format off
#define FOOTHILL_ELEMENTWISE_OPERATORS(X)                                                   \
  X(Ceil, kCeil, (const aclTensor* self, aclTensor* out), IN(self), OUT(out))               \
  X(InplaceCeil, kCeil, (aclTensor* selfRef), IN_OUT(selfRef))                              \
  X(EqScalar, kEqScalar, (const aclTensor* self, const aclScalar* other, aclTensor* out),   \
    IN(self), IN(other), OUT(out))                                                          \
  X(InplaceEqScalar, kEqScalar, (const aclTensor* selfRef, const aclScalar* other),         \
    IN_OUT(selfRef), IN(other))                                                             \
  X(FmodTensor, kFmod, (const aclTensor* self, const aclTensor* other, aclTensor* out),     \
    IN(self), IN_HOST_OR_DEVICE(other), OUT(out))                                           \
  X(InplaceFmodTensor, kFmod, (aclTensor* selfRef, const aclTensor* other),                 \
    IN_OUT(selfRef), IN_HOST_OR_DEVICE(other))                                              \
  X(IsNegInf, kIsNegInf, (const aclTensor* self, aclTensor* out), IN(self), OUT(out))       \
  X(RemainderTensorTensor, kRemainder,                                                      \
    (const aclTensor* self, const aclTensor* other, aclTensor* out),                        \
    IN(self), IN_HOST_OR_DEVICE(other), OUT(out))                                           \
  X(InplaceRemainderTensorTensor, kRemainder, (aclTensor* selfRef, const aclTensor* other), \
    IN_OUT(selfRef), IN_HOST_OR_DEVICE(other))                                              \
  X(Sigmoid, kSigmoid, (const aclTensor* self, aclTensor* out), IN(self), OUT(out))         \
  X(InplaceSigmoid, kSigmoid, (aclTensor* selfRef), IN_OUT(selfRef))
// clang-format on
