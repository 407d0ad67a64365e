// One row for each operator. The tests in this folder cross it with dtypes, values, layouts and
// errors, and fail while an exported operator has none.
//
// Dtypes are PyTorch's, or a vendor's page's. References use no code from src/.
#include <aclnnop/aclnn_ops.h>

#include <algorithm>
#include <numbers>

#include "operators/elementwise/harness/references.h"

namespace foothill::test::family {
namespace {

using enum Typing;

constexpr DtypeSet kWhole = kIntegers | kBool;
constexpr DtypeSet kNumbers = kFloating | kIntegers;
constexpr DtypeSet kReal = kNumbers | kBool;
constexpr DtypeSet kInexact = kFloating | kComplex;
constexpr DtypeSet kSigned = kInexact | kIntegers;
constexpr DtypeSet kAll = kSigned | kBool;
constexpr DtypeSet kWideFloats{ACL_FLOAT, ACL_DOUBLE};
constexpr Real kPi = std::numbers::pi_v<Real>;
constexpr Real kLn2 = std::numbers::ln2_v<Real>;

// Integers.

Real quotient(Real a, Real b) { return b == 0 ? 0 : (a - std::fmod(a, b)) / b; }

Real floored_rest(Real a, Real b) {
  const Real rest = std::fmod(a, b);
  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

Real floored_quotient(Real a, Real b) {
  return quotient(a, b) - (b != 0 && floored_rest(a, b) != std::fmod(a, b) ? 1 : 0);
}

Real common_divisor(Real a, Real b) {
  while (b != 0) a = std::exchange(b, std::fmod(a, b));
  return std::abs(a);
}

uint64_t whole_power(uint64_t base, uint64_t exponent) {
  const bool is_unit = base == 1 || base + 1 == 0;
  if (static_cast<int64_t>(exponent) < 0 && !is_unit) return 0;
  uint64_t result = 1;
  for (int bit = 63; bit >= 0; --bit) result *= result * ((exponent >> bit & 1) != 0 ? base : 1);
  return result;
}

// Floating types.

Value remainder(const Inputs& x) {
  const Real a = x.values[0].real();
  const Real b = x.values[1].real();
  if (is_integral(x.working) && b == 0) return 0;
  const Real rest = std::fmod(a, b);
  if (rest == 0) return std::copysign(0.0L, b);
  // Long double is not wide enough to round a sum of doubles twice without harm.
  if (x.working != ACL_DOUBLE || std::signbit(rest) == std::signbit(b)) return floored_rest(a, b);
  return static_cast<double>(rest) + static_cast<double>(b);
}

template <class T>
T floor_divide(T a, T b) {
  const T rounded = a / b;
  const T all_whole = std::ldexp(T{1}, std::numeric_limits<T>::digits);
  if (!(std::abs(rounded) < all_whole)) return rounded;
  const Real rest = std::fmod(Real{a}, Real{b});
  const Real whole = std::round((a - rest) / b) - (rest != 0 && (rest < 0) != (b < 0) ? 1 : 0);
  return static_cast<T>(whole == 0 ? std::copysign(0.0L, rounded) : whole);
}

template <class T>
T round_decimals(T x, T decimals) {
  const auto ten = static_cast<T>(std::pow(10.0L, std::abs(decimals)));
  if (decimals < 0) return std::nearbyint(x / ten) * ten;
  const bool has_digits = std::abs(x * ten) < std::ldexp(T{1}, std::numeric_limits<T>::digits);
  return has_digits ? std::nearbyint(x * ten) / ten : x;
}

Real larger(Real a, Real b) { return std::isnan(b) || a < b ? b : a; }
Real smaller(Real a, Real b) { return std::isnan(b) || b < a ? b : a; }
Real clamped(Real x, Real low, Real high) { return smaller(larger(x, low), high); }

Real replaced(Real x, Real nan, Real high, Real low) {
  if (std::isinf(x)) return x > 0 ? high : low;
  return std::isnan(x) ? nan : x;
}

template <class T>
T power(T x, T y) {
  if constexpr (std::is_same_v<T, Real>) {
    // glibc's long double pow is wrong for -inf to the power -2^63.
    if (std::isinf(x)) return std::pow(static_cast<double>(x), static_cast<double>(y));
  }
  return y == T{0} ? T{1} : std::pow(x, y);
}

Value power_by_scalar(const Inputs& x) {
  const Real exponent = x.values[1].real();
  if (is_complex(x.working)) return power(x.values[0], x.values[1]);
  if (std::abs(exponent) != 0.5L) return power(x.values[0].real(), exponent);
  return exponent > 0 ? std::sqrt(x.values[0].real()) : 1 / std::sqrt(x.values[0].real());
}

// Newton's method, on erfc where erf is too flat.
Real erfinv(Real x) {
  const Real a = std::abs(x);
  if (!(a < 1)) return a == 1 ? x * kInfinity : kNan;
  Real y = a < 0.5L ? a : std::sqrt(-std::log(1 - a));
  for (int i = 0; i < 8; ++i) {
    const Real slope = 2 * std::exp(-y * y) / std::sqrt(kPi);
    const Real tail = std::erfc(y);
    y -= (a < 0.5L ? std::erf(y) - a : tail * std::log((1 - a) / tail)) / slope;
  }
  return std::copysign(y, x);
}

// These identities keep the digits that adding 1 would lose.
Value expm1(Value z) {
  return std::abs(z) < 1 ? 2.0L * std::exp(z / 2.0L) * std::sinh(z / 2.0L) : std::exp(z) - 1.0L;
}
Real expm1(Real x) { return std::expm1(x); }
Value log1p(Value z) {
  return std::abs(z) < 0.5L ? 2.0L * std::atanh(z / (2.0L + z)) : std::log(1.0L + z);
}
Real log1p(Real x) { return std::log1p(x); }
Value exp2(Value z) { return std::exp(z * kLn2); }
Real exp2(Real x) { return std::exp2(x); }

Value sinc(Value z) {
  return z == 0.0L ? 1 : std::sin(kPi * Value(std::remainder(z.real(), 2), z.imag())) / (kPi * z);
}
Real sinc(Real x) { return x == 0 ? 1 : std::sin(kPi * std::remainder(x, 2)) / (kPi * x); }

Real xlogy(Real x, Real y) { return x == 0 && !std::isnan(y) ? 0 : x * std::log(y); }

// Activations, and their slopes.

Real sigmoid(Real x) { return 1 / (1 + std::exp(-x)); }
Value sigmoid(Value z) {
  return z.real() >= 0 ? 1.0L / (1.0L + std::exp(-z)) : std::exp(z) / (1.0L + std::exp(z));
}
Real softplus(Real x) { return larger(x, 0) + std::log1p(std::exp(-std::abs(x))); }
Real silu(Real x) { return x * sigmoid(x); }
Real silu_slope(Real x) { return sigmoid(x) * (1 + x * sigmoid(-x)); }
Real hardsigmoid(Real x) { return clamped(x + 3, 0, 6) / 6; }

Real mish_slope(Real x) {
  const Real secant = 1 / std::cosh(softplus(x));
  return std::tanh(softplus(x)) + x * sigmoid(x) * secant * secant;
}

Real gelu_inner(Real x) { return std::sqrt(2 / kPi) * (x + 0.044715L * x * x * x); }
Real gelu_share(Real x, Real tanh) {
  return tanh != 0 ? sigmoid(2 * gelu_inner(x)) : std::erfc(-x / std::sqrt(2.0L)) / 2;
}
Real gelu(Real x, Real tanh) { return x * gelu_share(x, tanh); }

Real gelu_slope(Real x, Real tanh) {
  if (tanh == 0) return gelu_share(x, 0) + x * std::exp(-x * x / 2) / std::sqrt(2 * kPi);
  const Real secant = 1 / std::cosh(gelu_inner(x));
  return gelu_share(x, 1) +
         x / 2 * secant * secant * std::sqrt(2 / kPi) * (1 + 3 * 0.044715L * x * x);
}

Real elu_backward(Real g, Real alpha, Real scale, Real input_scale, Real is_result, Real x) {
  if (!(x <= 0)) return g * scale;
  return g * input_scale *
         (is_result != 0 ? x + alpha * scale : alpha * scale * std::exp(x * input_scale));
}

template <class T>
T logit_backward(T x, T dy, T eps) {
  if (eps < 0 && (x < 0 || x > 1)) return std::numeric_limits<T>::quiet_NaN();
  return eps >= 0 && !(eps <= x && x <= 1 - eps) ? 0 : dy / (x * (1 - x));
}

template <class T>
bool is_close(T a, T b, T relative, T absolute, T equal_nan) {
  if (a == b) return true;
  // NOLINTNEXTLINE(misc-redundant-expression): a complex number has no isnan
  if (a != a && b != b) return equal_nan != T{0};
  const auto error = std::abs(a - b);
  return std::isfinite(error) && error <= std::real(absolute) + std::real(relative) * std::abs(b);
}

template <class T>
T conjugate(T x) {
  if constexpr (std::is_same_v<T, Value>) return std::conj(x);
  return x;
}

#define ENTRY(name) Entry("aclnn" #name, aclnn##name##GetWorkspaceSize, aclnn##name)
#define ONE(name) \
  { ENTRY(name) }
#define BOTH(name) \
  { ENTRY(name), ENTRY(Inplace##name) }
// Lambdas of one to four numbers.
#define OF_X(...) [](auto x) { return __VA_ARGS__; }
#define OF_AB(...) [](auto a, auto b) { return __VA_ARGS__; }
#define OF(parameters, ...) [] parameters { return __VA_ARGS__; }

// clang-format off

std::vector<Row> arithmetic_rows() {
  const std::vector<Settings> alphas = {{1}, {-3}, {0.1L}};
  const std::vector<Settings> modes = {{0}, {1}, {2}};
  const Reference add = ring(OF((auto a, auto b, auto alpha), fused(alpha, b, a)));
  const Reference subtract = ring(OF((auto a, auto b, auto alpha), fused(-alpha, b, a)));
  const Reference subtract_from = ring(OF((auto a, auto b, auto alpha), fused(-alpha, a, b)));
  const Reference multiply = ring(OF_AB(a * b));
  const Reference divide = field(OF_AB(a / b));
  const Reference floored = by_kind(real(floored_quotient), stepwise(OF_AB(floor_divide(a, b))));
  const Reference truncated = by_kind(real(quotient), stepwise(OF_AB(std::trunc(a / b))));
  const Reference by_mode = [=](const Inputs& x) {
    return (x.values[2] == 0.0L ? divide : x.values[2] == 1.0L ? truncated : floored)(x);
  };
  const Reference fmod = by_kind(real(OF_AB(b == 0 ? 0 : std::fmod(a, b))), real(OF_AB(std::fmod(a, b))));
  const Reference lerp = field(OF((auto a, auto b, auto w), std::abs(w) < 0.5 ? fused(w, b - a, a) : fused(w - decltype(w){1}, b - a, b)));
  const Reference add_relu = [=](const Inputs& x) {
    const bool is_widened = x.working == ACL_UINT8 && x.values[2].real() < 0;
    return larger(cast_to(is_widened ? ACL_INT64 : x.working, add(x)).real(), 0);
  };
  const Reference left = bits(OF_AB(b < 64 ? a << b : 0));
  const Reference bit_and = bits(OF_AB(a & b));
  const Reference bit_or = bits(OF_AB(a | b));
  const Reference bit_xor = bits(OF_AB(a ^ b));
  const Reference bit_not = [](const Inputs& x) { return (x.working == ACL_BOOL ? 1 : -1) - x.values[0].real(); };
  const Reference sign = [](const Inputs& x) -> Value {
    const Value z = x.values[0];
    return is_complex(x.working) && z != 0.0L ? z / std::abs(z) : Value((z.real() > 0) - (z.real() < 0));
  };
  const Reference angle = [](const Inputs& x) -> Value {
    const Real part = x.values[0].real();
    return is_complex(x.working) ? std::arg(x.values[0]) : std::isnan(part) ? part : std::signbit(part) ? kPi : 0;
  };
  return {
      {ONE(Abs), kAll, kMagnitude, {analytic(OF_X(std::abs(x)))}},
      {BOTH(Add), kAll, kPromoted, {add}, alphas},
      {BOTH(AddRelu), kNumbers, kPromoted, {add_relu}, alphas},
      {ONE(AddV3), kAll, kPromoted, {add}, alphas},
      {BOTH(Addcdiv), kAll, kToFloat, {field(OF((auto x, auto a, auto b, auto v), x + v * a / b))}, alphas},
      {BOTH(Addcmul), kSigned, kPromoted, {ring(OF((auto x, auto a, auto b, auto v), fused(v * a, b, x)))}, alphas},
      {BOTH(Adds), kAll, kPromoted, {add}, alphas},
      {ONE(AngleV2), kAll, kPhase, {angle}},
      {BOTH(BitwiseAndScalar), kWhole, kPromoted, {bit_and}},
      {BOTH(BitwiseAndTensor), kWhole, kPromoted, {bit_and}},
      {ONE(BitwiseNot), kWhole, kPromoted, {bit_not}},
      {ONE(BitwiseOrScalar), kWhole, kPromoted, {bit_or}},
      {ONE(BitwiseOrTensor), kWhole, kPromoted, {bit_or}},
      {BOTH(BitwiseXorScalar), kWhole, kPromoted, {bit_xor}},
      {BOTH(BitwiseXorTensor), kWhole, kPromoted, {bit_xor}},
      {BOTH(Ceil), kFloating, kSame, {real(OF_X(std::ceil(x)))}},
      {ONE(Complex), kWideFloats, kToComplex, {real(OF_AB(Value(a, b)))}},
      {BOTH(Div), kAll, kToFloat, {divide}},
      {BOTH(DivMod), kAll, kByMode, {by_mode}, modes},
      {BOTH(DivMods), kAll, kByMode, {by_mode}, modes},
      {BOTH(Divs), kAll, kToFloat, {divide}},
      {BOTH(Floor), kNumbers, kPromoted, {real(OF_X(std::floor(x)))}},
      {BOTH(FloorDivide), kReal, kNumeric, {floored}},
      {BOTH(FloorDivides), kReal, kNumeric, {floored}},
      {BOTH(FmodScalar), kReal, kStrict, {fmod}},
      {BOTH(FmodTensor), kNumbers.without(ACL_INT16), kStrict, {fmod}},
      {BOTH(Frac), kFloating, kPromoted, {real(OF_X(x - std::trunc(x)))}},
      {ONE(Gcd), kWhole, kNumeric, {real(common_divisor)}},
      {ONE(LeftShift), kWhole, kNumeric, {left}},
      {ONE(LeftShifts), kWhole, kNumeric, {left}},
      {BOTH(Lerp), kInexact, kPromoted, {lerp}},
      {BOTH(Lerps), kInexact, kPromoted, {lerp}, {{0.3L}, {1}}},
      {BOTH(Mul), kAll, kPromoted, {multiply}},
      {BOTH(Muls), kAll, kPromoted, {multiply}},
      {ONE(Neg), kSigned, kPromoted, {ring(OF_X(-x))}},
      {BOTH(Reciprocal), kAll, kToFloat, {field(OF_X(decltype(x){1} / x))}},
      {ONE(RemainderScalarTensor), kReal, kStrict, {remainder}},
      {BOTH(RemainderTensorScalar), kReal, kStrict, {remainder}},
      {BOTH(RemainderTensorTensor), kNumbers, kStrict, {remainder}},
      {ONE(RightShift), kWhole, kNumeric, {real(OF_AB(std::floor(a / std::exp2(b < 0 || b > 64 ? 64 : b))))}},
      {ONE(Round), kNumbers, kPromoted, {real(OF_X(std::nearbyint(x)))}},
      {BOTH(RoundDecimals), kNumbers, kPromoted, {by_kind(real(OF_X(x)), stepwise(OF_AB(round_decimals(a, b))))}, {{2}, {0}, {-1}, {30}}},
      {ONE(Rsub), kSigned, kPromoted, {subtract_from}, alphas},
      {ONE(Rsubs), kSigned, kPromoted, {subtract_from}, alphas},
      {ONE(Sign), kAll, kPromoted, {sign}},
      {BOTH(Sub), kSigned, kPromoted, {subtract}, alphas},
      {BOTH(Subs), kSigned, kPromoted, {subtract}, alphas},
      {ONE(Trunc), kNumbers, kPromoted, {real(OF_X(std::trunc(x)))}},
  };
}

std::vector<Row> comparing_rows() {
  const Reference equal = any(OF_AB(a == b));
  const Reference unequal = any(OF_AB(a != b));
  const Reference clamp = real(clamped);
  const Reference masked_fill = any(OF((auto x, auto mask, auto value), mask != 0.0L ? value : x));
  const Reference second = any(OF((auto /*self*/, auto value), value));
  const Reference nan_to_num = [](const Inputs& x) -> Value {
    const auto part = [&](Real v) { return replaced(v, x.values[1].real(), x.values[2].real(), x.values[3].real()); };
    return {part(x.values[0].real()), part(x.values[0].imag())};
  };
  const std::vector<Settings> fills = {{-2.5L}, {300}, {-kInfinity}};
  return {
      {ONE(Cast), kEveryDtype, kConverted, {any(OF_X(x))}, {{0}}},
      {ONE(Clamp), kReal, kNumeric, {clamp}},
      {BOTH(ClampMax), kReal, kPromoted, {real(smaller)}},
      {BOTH(ClampMaxTensor), kReal, kPromoted, {real(smaller)}},
      {ONE(ClampMin), kReal, kPromoted, {real(larger)}},
      {BOTH(ClampMinTensor), kReal, kPromoted, {real(larger)}},
      {ONE(ClampTensor), kReal, kNumeric, {clamp}},
      {BOTH(EqScalar), kAll, kCompared, {equal}},
      {BOTH(EqTensor), kEveryDtype, kCompared, {equal}},
      {BOTH(GeScalar), kReal, kCompared, {real(OF_AB(a >= b))}},
      {BOTH(GeTensor), kReal, kCompared, {real(OF_AB(a >= b))}},
      {BOTH(GtScalar), kReal, kCompared, {real(OF_AB(a > b))}},
      {BOTH(GtTensor), kReal, kCompared, {real(OF_AB(a > b))}},
      {ONE(InplaceCopy), kEveryDtype, kConverted, {second}},
      {ONE(InplaceFillScalar), kEveryDtype, kConverted, {second}, fills},
      {ONE(InplaceFillTensor), kEveryDtype, kConverted, {second}},
      {ONE(InplaceMaskedFillScalar), kAll, kConverted, {masked_fill}, fills},
      {ONE(InplaceMaskedFillTensor), kAll, kConverted, {masked_fill}},
      {ONE(InplaceOne), kEveryDtype, kConverted, {real(OF((), 1))}},
      {ONE(InplaceZero), kEveryDtype, kConverted, {real(OF((), 0))}},
      {ONE(IsClose), kAll, kTolerance, {field(OF((auto a, auto b, auto r, auto t, auto n), is_close(a, b, r, t, n)))}, {{1e-5L, 1e-8L, 0}, {0.3L, 1.25L, 1}}},
      {ONE(IsFinite), kEveryDtype, kCompared, {any(OF_X(std::isfinite(x.real()) && std::isfinite(x.imag())))}},
      {ONE(IsNegInf), kReal.without(ACL_DOUBLE), kCompared, {real(OF_X(x == -kInfinity))}},
      {ONE(IsPosInf), kReal, kCompared, {real(OF_X(x == kInfinity))}},
      {BOTH(LeScalar), kReal, kCompared, {real(OF_AB(a <= b))}},
      {BOTH(LeTensor), kReal, kCompared, {real(OF_AB(a <= b))}},
      {BOTH(LogicalAnd), kAll, kTruths, {any(OF_AB(a != 0.0L && b != 0.0L))}},
      {BOTH(LogicalNot), kAll, kTruths, {any(OF_X(x == 0.0L))}},
      {BOTH(LogicalOr), kAll, kTruths, {any(OF_AB(a != 0.0L || b != 0.0L))}},
      {ONE(LogicalXor), kAll, kTruths, {any(OF_AB((a != 0.0L) != (b != 0.0L)))}},
      {BOTH(LtScalar), kReal, kCompared, {real(OF_AB(a < b))}},
      {BOTH(LtTensor), kReal, kCompared, {real(OF_AB(a < b))}},
      {ONE(Maximum), kReal, kPromoted, {real(larger)}},
      {ONE(Minimum), kReal, kPromoted, {real(smaller)}},
      {BOTH(NanToNum), kAll, kPromoted, {nan_to_num}, {{0.1L, 3e38L, -7}}},
      {BOTH(NeScalar), kAll, kCompared, {unequal}},
      {BOTH(NeTensor), kAll, kCompared, {unequal}},
      {ONE(SWhere), kAll, kPromoted, {any(OF((auto c, auto a, auto b), c != 0.0L ? a : b))}},
      {ONE(Signbit), kReal, kCompared, {real(OF_X(std::signbit(x)))}},
  };
}

std::vector<Row> elementary_rows() {
  const Reference pow = by_kind(bits(whole_power), analytic(OF_AB(power(a, b))));
  return {
      {BOTH(Acos), kAll, kToFloat, {analytic(OF_X(std::acos(x)))}},
      {BOTH(Acosh), kAll, kToFloat, {analytic(OF_X(std::acosh(x)))}},
      {BOTH(Asin), kAll, kToFloat, {analytic(OF_X(std::asin(x)))}},
      {BOTH(Asinh), kAll, kToFloat, {analytic(OF_X(std::asinh(x)))}},
      {BOTH(Atan), kAll, kToFloat, {analytic(OF_X(std::atan(x)))}},
      {BOTH(Atan2), kReal, kToFloat, {real(OF_AB(std::atan2(a, b)))}},
      {BOTH(Atanh), kAll, kToFloat, {analytic(OF_X(std::atanh(x)))}},
      {BOTH(Cos), kAll, kToFloat, {analytic(OF_X(std::cos(x)))}},
      {BOTH(Cosh), kAll, kToFloat, {analytic(OF_X(std::cosh(x)))}},
      {BOTH(Erf), kReal, kToFloat, {real(OF_X(std::erf(x)))}},
      {BOTH(Erfc), kReal, kToFloat, {real(OF_X(std::erfc(x)))}},
      {BOTH(Erfinv), kReal, kToFloat, {real(erfinv)}},
      {BOTH(Exp), kAll, kToFloat, {analytic(OF_X(std::exp(x)))}},
      {BOTH(Exp2), kAll, kToFloat, {analytic(OF_X(exp2(x)))}},
      {BOTH(Expm1), kAll, kToFloat, {analytic(OF_X(expm1(x)))}},
      {BOTH(Log), kAll, kToFloat, {analytic(OF_X(std::log(x)))}},
      {BOTH(Log10), kAll, kToFloat, {analytic(OF_X(std::log10(x)))}},
      {BOTH(Log1p), kAll, kToFloat, {analytic(OF_X(log1p(x)))}},
      {BOTH(Log2), kAll, kToFloat, {analytic(OF_X(std::log(x) / kLn2))}},
      {ONE(LogAddExp), kFloating, kPromoted, {real(OF_AB(larger(a, b) + softplus(-std::abs(a - b))))}},
      {ONE(LogAddExp2), kFloating, kPromoted, {real(OF_AB(larger(a, b) + softplus(-std::abs(a - b) * kLn2) / kLn2))}},
      {ONE(Logit), kReal, kToFloat, {real([](Real x, Real eps) { const Real p = eps < 0 ? x : clamped(x, eps, 1 - eps); return std::log(p / (1 - p)); })}, {{-1}, {0.125L}}},
      {ONE(LogitGrad), kReal, kToFloat, {stepwise(OF((auto x, auto dy, auto eps), logit_backward(x, dy, eps)))}, {{-1}, {0.1L}}},
      {ONE(Polar), kWideFloats, kToComplex, {real(OF_AB(Value(a * std::cos(b), a * std::sin(b))))}},
      {ONE(PowScalarTensor), kAll, kNumeric, {pow}},
      {BOTH(PowTensorScalar), kAll, kNumeric, {by_kind(pow, power_by_scalar)}},
      {BOTH(PowTensorTensor), kAll, kNumeric, {pow}},
      {BOTH(Rsqrt), kAll, kToFloat, {analytic(OF_X(1.0L / std::sqrt(x)))}},
      {BOTH(Sin), kAll, kToFloat, {analytic(OF_X(std::sin(x)))}},
      {BOTH(Sinc), kAll, kToFloat, {analytic(OF_X(sinc(x)))}},
      {BOTH(Sinh), kAll, kToFloat, {analytic(OF_X(std::sinh(x)))}},
      {BOTH(Sqrt), kAll, kToFloat, {field(OF_X(std::sqrt(x)))}},
      {BOTH(Tan), kAll, kToFloat, {analytic(OF_X(std::tan(x)))}},
      {BOTH(Tanh), kAll, kToFloat, {analytic(OF_X(std::tanh(x)))}},
      {BOTH(XLogYScalarOther), kReal, kToFloat, {real(xlogy)}},
      {ONE(XLogYScalarSelf), kReal, kToFloat, {real(xlogy)}},
      {ONE(XLogYTensor), kReal, kToFloat, {real(xlogy)}},
  };
}

std::vector<Row> activation_rows() {
  const std::vector<Settings> forms = {{0}, {1}};
  const std::vector<Settings> lambdas = {{0.5L}, {0.1L}};
  const std::vector<Settings> softness = {{1, 20}, {0.3L, 2}};
  const std::vector<Settings> bounds = {{-1, 3}, {0.1L, 1.5L}};
  const Reference leaky = stepwise(OF_AB(a > 0 ? a : a * b));
  const Reference log_sigmoid = real(OF_X(-softplus(-x)));
  const Reference shrunk = real(OF((Real g, Real x, Real lambda), std::abs(x) > lambda ? g : 0));
  return {
      {BOTH(Celu), kFloating, kPromoted, {real(OF_AB(a > 0 ? a : b * std::expm1(a / b)))}, {{1}, {0.3L}}},
      {BOTH(Elu), kFloating, kPromoted, {real(OF((Real x, Real alpha, Real scale, Real inner), scale * (x > 0 ? x : alpha * std::expm1(x * inner))))}, {{1, 1, 1}, {1.7L, 1.05L, 0.6L}}},
      {ONE(EluBackward), kFloating, kPromoted, {real(elu_backward)}, {{1.7L, 1.05L, 0.6L, 0}, {1.7L, 1.05L, 0.6L, 1}}},
      {ONE(FastGelu), kFloating, kPromoted, {real(OF_X(x * sigmoid(1.702L * x)))}},
      {ONE(FastGeluBackward), kFloating, kPromoted, {real(OF_AB(a * silu_slope(1.702L * b)))}},
      {ONE(Gelu), kFloating, kPromoted, {real(OF_X(gelu(x, 1)))}},
      {ONE(GeluBackward), kFloating, kPromoted, {real(OF_AB(a * gelu_slope(b, 1)))}},
      {ONE(GeluBackwardV2), kFloating, kPromoted, {real(OF((Real g, Real x, Real form), g * gelu_slope(x, form)))}, forms},
      {ONE(GeluV2), kFloating, kPromoted, {real(gelu)}, forms},
      {ONE(Hardshrink), kFloating, kPromoted, {real(OF_AB(std::abs(a) <= b ? 0 : a))}, lambdas},
      {ONE(HardshrinkBackward), kFloating, kPromoted, {shrunk}, lambdas},
      {BOTH(Hardsigmoid), kFloating | DtypeSet{ACL_INT32}, kCastBack, {real(hardsigmoid)}},
      {ONE(HardsigmoidBackward), kFloating, kPromoted, {real(OF_AB(std::abs(b) < 3 ? a / 6 : 0))}},
      {BOTH(Hardswish), kFloating, kPromoted, {real(OF_X(x < -3 ? -0.0L : x * hardsigmoid(x)))}},
      {ONE(HardswishBackward), kFloating, kPromoted, {real(OF_AB(b < -3 ? 0 : b > 3 ? a : a * (b / 3 + 0.5L)))}},
      {ONE(HardswishBackwardV2), kFloating, kPromoted, {real(OF_AB(b <= -3 ? 0 : b >= 3 ? a : a * (b / 3 + 0.5L)))}},
      {BOTH(Hardtanh), kNumbers, kPromoted, {real(clamped)}, bounds},
      {ONE(HardtanhBackward), kFloating, kPromoted, {real(OF((Real g, Real x, Real low, Real high), low < x && x < high ? g : 0))}, bounds},
      {BOTH(LeakyRelu), kFloating, kPromoted, {leaky}, {{0.01L}, {-2}}},
      {ONE(LeakyReluBackward), kFloating, kPromoted, {stepwise(OF((auto g, auto x, auto slope), x > 0 ? g : g * slope))}, {{0.01L, 1}, {-2, 0}}},
      {ONE(LogSigmoid), kFloating, kPromoted, {log_sigmoid}},
      {ONE(LogSigmoidBackward), kFloating, kPromoted, {real(OF_AB(a * sigmoid(-b)))}},
      {ONE(LogSigmoidForward), kFloating, kPromoted, {log_sigmoid}},
      {BOTH(Mish), kFloating, kPromoted, {real(OF_X(x * std::tanh(softplus(x))))}},
      {ONE(MishBackward), kFloating, kPromoted, {real(OF_AB(a * mish_slope(b)))}},
      {ONE(Prelu), kFloating, kPromoted, {leaky}},
      {BOTH(Relu), kNumbers, kPromoted, {real(OF_X(x < 0 ? 0 : x))}},
      {BOTH(Sigmoid), kAll, kCastBack, {analytic(OF_X(sigmoid(x)))}},
      {ONE(SigmoidBackward), kInexact, kPromoted, {field(OF_AB(a * conjugate((decltype(b){1} - b) * b)))}},
      {ONE(Silu), kFloating, kPromoted, {real(silu)}},
      {ONE(SiluBackward), kFloating, kPromoted, {real(OF_AB(a * silu_slope(b)))}},
      {ONE(Softplus), kFloating, kPromoted, {real(OF((Real x, Real beta, Real limit), x * beta > limit ? x : softplus(x * beta) / beta))}, softness},
      {ONE(SoftplusBackward), kFloating, kPromoted, {real(OF((Real g, Real x, Real beta, Real limit), x * beta > limit ? g : g * sigmoid(x * beta)))}, softness},
      {ONE(Softshrink), kFloating, kPromoted, {stepwise(OF_AB(std::abs(a) <= b ? 0 : a > 0 ? a - b : a + b))}, lambdas},
      {ONE(SoftshrinkBackward), kFloating, kPromoted, {shrunk}, lambdas},
      {ONE(TanhBackward), kInexact, kPromoted, {field(OF_AB(a * conjugate(fused(-b, b, decltype(b){1}))))}},
      {BOTH(Threshold), kNumbers, kPromoted, {real(OF((Real x, Real limit, Real value), x <= limit ? value : x))}, bounds},
      {ONE(ThresholdBackward), kNumbers, kPromoted, {real(OF((Real g, Real x, Real limit), x <= limit ? 0 : g))}, {{0}, {0.1L}}},
  };
}

// Here a and b are the halves of the input.
std::vector<Row> gated_rows() {
  const std::vector<Settings> last_axis = {{-1}};
  const std::vector<Settings> sides = {{-1, 0, 1}, {-1, 1, 0}};
  const auto clipped = OF((Real a, Real b, Real /*dim*/, Real alpha, Real limit, Real bias),
                          smaller(a, limit) * sigmoid(alpha * smaller(a, limit)) * (clamped(b, -limit, limit) + bias));
  const auto geglu = OF((Real a, Real b, Real /*dim*/, Real form, Real left), left != 0 ? gelu(a, form) * b : a * gelu(b, form));
  const auto activated = OF((Real a, Real b, Real /*dim*/, Real form, Real left), gelu(left != 0 ? a : b, form));
  const auto geglu_of_a = OF((Real g, Real a, Real b, Real y, Real /*dim*/, Real form, Real left), g * (left != 0 ? b * gelu_slope(a, form) : y));
  const auto geglu_of_b = OF((Real g, Real a, Real b, Real y, Real /*dim*/, Real form, Real left), g * (left != 0 ? y : a * gelu_slope(b, form)));
  return {
      {ONE(ClippedSwiglu), kFloating, kPromoted, {real(clipped)}, {{-1, 1.702L, 7, 1, 0}}, {"x"}},
      {ONE(GeGluV3), kFloating, kPromoted, {real(geglu), real(activated)}, sides, {"self"}},
      {ONE(GeGluV3Backward), kFloating, kPromoted, {real(geglu_of_a), real(geglu_of_b)}, sides, {"self", "gradInput"}},
      {ONE(GeluMul), kFloating, kPromoted, {real(OF((Real a, Real b, Real form), gelu(a, form) * b))}, {{0}, {1}}, {"input"}},
      {ONE(Glu), kFloating, kPromoted, {real(OF_AB(a * sigmoid(b)))}, last_axis, {"self"}},
      {ONE(GluBackward), kFloating, kPromoted, {real(OF((Real g, Real /*a*/, Real b), g * sigmoid(b))), real(OF((Real g, Real a, Real b), g * a * sigmoid(b) * sigmoid(-b)))}, last_axis, {"self", "gradInput"}},
      {ONE(SwiGlu), kFloating, kPromoted, {real(OF_AB(silu(a) * b))}, last_axis, {"x"}},
      {ONE(SwiGluGrad), kFloating, kPromoted, {real(OF((Real g, Real a, Real b), g * b * silu_slope(a))), real(OF((Real g, Real a), g * silu(a)))}, last_axis, {"x", "out"}},
  };
}

// clang-format on

}  // namespace

const std::vector<Row>& rows() {
  static const std::vector<Row> table = [] {
    std::vector<Row> all;
    for (const auto part :
         {arithmetic_rows, comparing_rows, elementary_rows, activation_rows, gated_rows}) {
      for (Row& row : part()) all.push_back(std::move(row));
    }
    return all;
  }();
  return table;
}

}  // namespace foothill::test::family
