// The functions that the map primitive applies. A row names a functor in src/math, and yields its
// kernels:
//
//   X(name, functor, inputs, parameters, result, dtypes)
//
// The functor takes its inputs, which vary from element to element, and then its parameters, which
// do not. `dtypes` are those that it computes in. A costly functor leaves the half types out, and
// is then given floats: converting costs it little, and each kernel costs build time.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/dtype.h"
#include "core/inline_vector.h"
#include "core/scalar.h"

// clang-format off

// These functors are classes, and their kernels are tuned further than the rest.
#define FOOTHILL_CORE_FUNCTIONS(X)                                                      \
  X(Copy, Copy, 1, 0, kExact, kNumeric)                                                 \
  X(Ceil, Ceil, 1, 0, kExact, kFloats)                                                  \
  X(Equal, Equal, 2, 0, kBool, kNumeric)                                               \
  X(Fmod, Fmod, 2, 0, kExact, kFloats | kIntegers)                                      \
  X(Remainder, Remainder, 2, 0, kValue, kFloats | kIntegers)                            \
  X(Sigmoid, Sigmoid, 1, 0, kValue, kFloats | kComplexes)

#define FOOTHILL_ARITHMETIC_FUNCTIONS(X)                                                \
  X(Abs, absolute, 1, 0, kExact, kOrdinary)                                             \
  X(AbsOfHalf, clear_sign_bit, 1, 0, kBits, kHalves)                                    \
  X(Add, add, 2, 1, kValue, kOrdinary)                                                  \
  X(AddProduct, add_product, 3, 1, kValue, kSigned)                                     \
  X(AddQuotient, add_quotient, 3, 1, kValue, kInexact)                                  \
  X(AddRelu, add_relu, 2, 1, kValue, (kFloats | kIntegers) - kShortIntegers)            \
  X(AddScalar, add, 1, 2, kValue, kOrdinary)                                            \
  X(AddToScalar, add_to, 1, 2, kValue, kOrdinary)                                       \
  X(Angle, angle, 1, 0, kValue, kInexact)                                               \
  X(BitwiseAnd, bitwise_and, 2, 0, kExact, kIntegers | kBools)                          \
  X(BitwiseNot, bitwise_not, 1, 0, kExact, kIntegers)                                   \
  X(BitwiseOr, bitwise_or, 2, 0, kExact, kIntegers | kBools)                            \
  X(BitwiseXor, bitwise_xor, 2, 0, kExact, kIntegers | kBools)                          \
  X(Cube, cube, 1, 0, kValue, kFloats)                                                  \
  X(Divide, divide, 2, 0, kValue, kInexact)                                             \
  X(DivideByScalar, divide, 1, 1, kValue, kInexact)                                     \
  X(Floor, floor, 1, 0, kExact, kFloats)                                                \
  X(FloorDivide, floor_divide, 2, 0, kValue, kWideFloats | kIntegers)                   \
  X(Fraction, fraction, 1, 0, kExact, kFloats)                                          \
  X(FromParts, from_parts, 2, 0, kComplex, kWideFloats)                                 \
  X(Gcd, gcd, 2, 0, kExact, kIntegers)                                                  \
  X(Lerp, lerp, 3, 0, kValue, kInexact)                                                 \
  X(LerpByScalar, lerp, 2, 1, kValue, kInexact)                                         \
  X(Multiply, multiply, 2, 0, kValue, kOrdinary)                                        \
  X(MultiplyByScalar, multiply, 1, 1, kValue, kOrdinary)                                \
  X(NarrowAddRelu, narrow_add_relu, 2, 2, kValue, kShortIntegers)                       \
  X(Negative, negative, 1, 0, kExact, kSigned)                                          \
  X(NegativeOfHalf, flip_sign_bit, 1, 0, kBits, kHalves)                                \
  X(Reciprocal, reciprocal, 1, 0, kValue, kInexact)                                     \
  X(Round, round, 1, 0, kExact, kFloats)                                                \
  X(RoundToFraction, round_to_fraction, 1, 1, kValue, kFloats)                          \
  X(RoundToMultiple, round_to_multiple, 1, 1, kValue, kWideFloats)                      \
  X(ShiftLeft, shift_left, 2, 0, kExact, kIntegers)                                     \
  X(ShiftRight, shift_right, 2, 0, kExact, kIntegers)                                   \
  X(Sign, sign, 1, 0, kExact, kOrdinary)                                                \
  X(Square, square, 1, 0, kValue, kFloats)                                              \
  X(Subtract, subtract, 2, 1, kValue, kSigned)                                          \
  X(SubtractFromScalar, subtract_from, 1, 2, kValue, kSigned)                           \
  X(SubtractScalar, subtract, 1, 2, kValue, kSigned)                                    \
  X(Trunc, trunc, 1, 0, kExact, kFloats)                                                \
  X(TruncDivide, trunc_divide, 2, 0, kValue, kFloats | kIntegers)                       \
  X(TruncDivideByScalar, trunc_divide, 1, 1, kValue, kFloats)

#define FOOTHILL_PIECEWISE_FUNCTIONS(X)                                                 \
  X(Clamp, clamp, 3, 0, kExact, kFloats | kIntegers)                                    \
  X(ClampToScalars, clamp, 1, 2, kValue, kFloats | kIntegers)                           \
  X(Hardshrink, hardshrink, 1, 1, kExact, kFloats)                                      \
  X(Hardsigmoid, hardsigmoid, 1, 0, kValue, kFloats)                                    \
  X(HardsigmoidBackward, hardsigmoid_backward, 2, 0, kValue, kFloats)                   \
  X(Hardswish, hardswish, 1, 0, kValue, kFloats)                                        \
  X(HardswishBackward, hardswish_backward, 2, 0, kValue, kFloats)                       \
  X(HardtanhBackward, hardtanh_backward, 2, 2, kExact, kFloats)                         \
  X(IsClose, is_close, 2, 3, kBool, kWideInexact)                                      \
  X(IsFinite, is_finite, 1, 0, kBool, kInexact)                                        \
  X(LeakyRelu, leaky_relu, 1, 1, kValue, kFloats)                                       \
  X(LeakyReluBackward, leaky_relu_backward, 2, 1, kValue, kFloats)                      \
  X(Less, less, 2, 0, kBool, kReals)                                                   \
  X(LessEqual, less_equal, 2, 0, kBool, kReals)                                        \
  X(LogicalAnd, logical_and, 2, 0, kBool, kBools)                                      \
  X(LogicalNot, logical_not, 1, 0, kBool, kOrdinary)                                   \
  X(LogicalOr, logical_or, 2, 0, kBool, kBools)                                        \
  X(LogitBackward, logit_backward, 2, 1, kValue, kFloats)                               \
  X(Maximum, maximum, 2, 0, kExact, kReals)                                             \
  X(MaximumWithScalar, maximum, 1, 1, kValue, kReals)                                   \
  X(Minimum, minimum, 2, 0, kExact, kReals)                                             \
  X(MinimumWithScalar, minimum, 1, 1, kValue, kReals)                                   \
  X(NanToNum, nan_to_num, 1, 3, kValue, kInexact)                                       \
  X(NotEqual, not_equal, 2, 0, kBool, kOrdinary)                                       \
  X(OpenHardswishBackward, open_hardswish_backward, 2, 0, kValue, kFloats)              \
  X(Prelu, leaky_relu, 2, 0, kValue, kFloats)                                           \
  X(Relu, relu, 1, 0, kExact, kFloats | kIntegers)                                      \
  X(ShrinkBackward, shrink_backward, 2, 1, kExact, kFloats)                             \
  X(SigmoidBackward, sigmoid_backward, 2, 0, kValue, kInexact)                          \
  X(SignBit, sign_bit, 1, 0, kBool, kReals)                                            \
  X(Softshrink, softshrink, 1, 1, kValue, kFloats)                                      \
  X(TanhBackward, tanh_backward, 2, 0, kValue, kInexact)                                \
  X(Threshold, threshold, 1, 2, kValue, kFloats | kIntegers)                            \
  X(ThresholdBackward, threshold_backward, 2, 1, kExact, kFloats | kIntegers)           \
  X(Where, where, 3, 0, kChoice, kOrdinary)

#define FOOTHILL_ELEMENTARY_FUNCTIONS(X)                                                \
  X(Acos, acos, 1, 0, kValue, kWideInexact)                                             \
  X(Acosh, acosh, 1, 0, kValue, kWideInexact)                                           \
  X(Asin, asin, 1, 0, kValue, kWideInexact)                                             \
  X(Asinh, asinh, 1, 0, kValue, kWideInexact)                                           \
  X(Atan, atan, 1, 0, kValue, kWideInexact)                                             \
  X(Atan2, atan2, 2, 0, kValue, kWideFloats)                                            \
  X(Atanh, atanh, 1, 0, kValue, kWideInexact)                                           \
  X(Cos, cos, 1, 0, kValue, kWideInexact)                                               \
  X(Cosh, cosh, 1, 0, kValue, kWideInexact)                                             \
  X(Erf, erf, 1, 0, kValue, kWideFloats)                                                \
  X(Erfc, erfc, 1, 0, kValue, kWideFloats)                                              \
  X(Erfinv, erfinv, 1, 0, kValue, kWideFloats)                                          \
  X(Exp, exp, 1, 0, kValue, kWideInexact)                                               \
  X(Exp2, exp2, 1, 0, kValue, kWideInexact)                                             \
  X(Expm1, expm1, 1, 0, kValue, kWideInexact)                                           \
  X(Log, log, 1, 0, kValue, kWideInexact)                                               \
  X(Log10, log10, 1, 0, kValue, kWideInexact)                                           \
  X(Log1p, log1p, 1, 0, kValue, kWideInexact)                                           \
  X(Log2, log2, 1, 0, kValue, kWideInexact)                                             \
  X(LogAddExp, log_add_exp, 2, 0, kValue, kWideFloats)                                  \
  X(LogAddExp2, log_add_exp2, 2, 0, kValue, kWideFloats)                                \
  X(Logit, logit, 1, 1, kValue, kWideFloats)                                            \
  X(Polar, polar, 2, 0, kComplex, kWideFloats)                                          \
  X(Pow, pow, 2, 0, kValue, kWideInexact | kIntegers)                                   \
  X(Rsqrt, rsqrt, 1, 0, kValue, kInexact)                                               \
  X(Sin, sin, 1, 0, kValue, kWideInexact)                                               \
  X(Sinc, sinc, 1, 0, kValue, kWideInexact)                                             \
  X(Sinh, sinh, 1, 0, kValue, kWideInexact)                                             \
  X(Sqrt, sqrt, 1, 0, kValue, kInexact)                                                 \
  X(Tan, tan, 1, 0, kValue, kWideInexact)                                               \
  X(Tanh, tanh, 1, 0, kValue, kWideInexact)                                             \
  X(XLogY, xlogy, 2, 0, kValue, kWideFloats)

#define FOOTHILL_ACTIVATION_FUNCTIONS(X)                                                \
  X(Celu, celu, 1, 1, kValue, kWideFloats)                                              \
  X(ClippedSwiglu, clipped_swiglu, 2, 3, kValue, kWideFloats)                           \
  X(Elu, elu, 1, 3, kValue, kWideFloats)                                                \
  X(EluBackward, elu_backward, 2, 3, kValue, kWideFloats)                               \
  X(EluBackwardFromResult, elu_backward_from_result, 2, 3, kValue, kWideFloats)         \
  X(FastGelu, fast_gelu, 1, 0, kValue, kWideFloats)                                     \
  X(FastGeluBackward, fast_gelu_backward, 2, 0, kValue, kWideFloats)                    \
  X(Geglu, geglu, 2, 0, kValue, kWideFloats)                                            \
  X(GegluBackward, geglu_backward, 3, 0, kValue, kWideFloats)                           \
  X(Gelu, gelu, 1, 0, kValue, kWideFloats)                                              \
  X(GeluBackward, gelu_backward, 2, 0, kValue, kWideFloats)                             \
  X(Glu, glu, 2, 0, kValue, kWideFloats)                                                \
  X(GluBackward, glu_backward, 3, 0, kValue, kWideFloats)                               \
  X(LogSigmoid, log_sigmoid, 1, 0, kValue, kWideFloats)                                 \
  X(LogSigmoidBackward, log_sigmoid_backward, 2, 0, kValue, kWideFloats)                \
  X(Mish, mish, 1, 0, kValue, kWideFloats)                                              \
  X(MishBackward, mish_backward, 2, 0, kValue, kWideFloats)                             \
  X(Silu, silu, 1, 0, kValue, kWideFloats)                                              \
  X(SiluBackward, silu_backward, 2, 0, kValue, kWideFloats)                             \
  X(Softplus, softplus, 1, 2, kValue, kWideFloats)                                      \
  X(SoftplusBackward, softplus_backward, 2, 2, kValue, kWideFloats)                     \
  X(Swiglu, swiglu, 2, 0, kValue, kWideFloats)                                          \
  X(SwigluBackward, swiglu_backward, 3, 0, kValue, kWideFloats)                         \
  X(TanhGeglu, tanh_geglu, 2, 0, kValue, kWideFloats)                                   \
  X(TanhGegluBackward, tanh_geglu_backward, 3, 0, kValue, kWideFloats)                  \
  X(TanhGelu, tanh_gelu, 1, 0, kValue, kWideFloats)                                     \
  X(TanhGeluBackward, tanh_gelu_backward, 2, 0, kValue, kWideFloats)

#define FOOTHILL_MAP_FUNCTIONS(X)                                                       \
  FOOTHILL_CORE_FUNCTIONS(X) FOOTHILL_ARITHMETIC_FUNCTIONS(X)                           \
  FOOTHILL_PIECEWISE_FUNCTIONS(X) FOOTHILL_ELEMENTARY_FUNCTIONS(X)                      \
  FOOTHILL_ACTIVATION_FUNCTIONS(X)

// clang-format on

namespace foothill {

enum class MapFunction : uint16_t {
#define FOOTHILL_ROW(name, ...) k##name,
  FOOTHILL_MAP_FUNCTIONS(FOOTHILL_ROW)
#undef FOOTHILL_ROW
};

enum class MapResult : uint8_t {
  kValue,    // of the compute dtype
  kExact,    // the same, and a half type needs no rounding
  kBits,     // the same, and the functor works on a half type's 16 bits
  kChoice,   // one of the later inputs; the first is BOOL, and the functor gets it as a mask
  kBool,     // BOOL
  kComplex,  // two parts of the compute dtype
};

struct MapSignature {
  uint8_t inputs;
  uint8_t parameters;
  MapResult result;
  DTypeSet dtypes;
};

inline constexpr MapSignature kMapSignatures[] = {
#define FOOTHILL_ROW(name, functor, inputs, parameters, result, dtypes) \
  {inputs, parameters, MapResult::result, dtypes},
    FOOTHILL_MAP_FUNCTIONS(FOOTHILL_ROW)
#undef FOOTHILL_ROW
};

inline constexpr size_t kMapFunctionCount = std::size(kMapSignatures);

constexpr size_t index_of(MapFunction function) { return static_cast<size_t>(function); }

constexpr const MapSignature& signature_of(MapFunction function) {
  return kMapSignatures[index_of(function)];
}

// Parameters keep the precision that half types are computed in.
constexpr DType parameter_dtype(DType compute) {
  return kHalves.contains(compute) ? DType::kFloat : compute;
}

// The dtype that a function gives, before any conversion to its output's.
constexpr DType result_dtype(MapFunction function, DType compute) {
  const MapResult result = signature_of(function).result;
  if (result == MapResult::kBool) return DType::kBool;
  if (result != MapResult::kComplex) return compute;
  return compute == DType::kDouble ? DType::kComplex128 : DType::kComplex64;
}

// As in the rows above: "AddProduct".
const char* name_of(MapFunction function);

inline constexpr size_t kMaxMapInputs = 3;
inline constexpr size_t kMaxMapParameters = 3;

// A function with all that is the same for every element.
struct MapCall {
  MapFunction function;
  DType compute;
  Scalar constant;  // for the one input, at most, that is no tensor
  InlineVector<Scalar, kMaxMapParameters> parameters;  // of parameter_dtype(compute)
};

}  // namespace foothill
