// The core operators, which the tests in this folder cross with every dtype, chip, layout and
// error. tests/operators/elementwise has a row for every operator.
//
// Dtypes follow the vendor's API pages. References use long double and no code from src/.
#include <aclnnop/aclnn_ceil.h>
#include <aclnnop/aclnn_eq_scalar.h>
#include <aclnnop/aclnn_fmod_tensor.h>
#include <aclnnop/aclnn_isneginf.h>
#include <aclnnop/aclnn_remainder.h>
#include <aclnnop/aclnn_sigmoid.h>

#include <cmath>

#include "operators/core/harness/row.h"
#include "operators/core/harness/type_rules.h"

namespace foothill::test {
namespace {

constexpr DtypesByLine on_every_line(DtypeSet dtypes) {
  return {dtypes.without(ACL_BF16), dtypes.without(ACL_BF16), dtypes};
}

constexpr DtypesByLine on_a2_only(DtypeSet dtypes) { return {{}, {}, dtypes}; }

constexpr DtypeSet kCommonDtypes = kBool | kIntegers | kFloating | kComplex;
constexpr DtypeSet kModuloDtypes = kFloating | kIntegers.without(ACL_INT16);

Value sigmoid(const Operands& x) {
  if (!is_complex(x.dtype)) return 1 / (1 + std::exp(-x.self.real()));
  if (x.self.real() >= 0) return 1.0L / (1.0L + std::exp(-x.self));
  return std::exp(x.self) / (1.0L + std::exp(x.self));
}

Value truncated_modulo(const Operands& x) {
  if (is_integral(x.dtype) && x.other.real() == 0) return 0;
  return std::fmod(x.self.real(), x.other.real());
}

Value floored_modulo(const Operands& x) {
  const Real rest = truncated_modulo(x).real();
  const Real divisor = x.other.real();
  if (rest == 0) return std::copysign(0.0L, divisor);
  if (std::signbit(rest) == std::signbit(divisor)) return rest;
  // Long double is not wide enough to round a sum of doubles twice without harm.
  if (x.dtype == ACL_DOUBLE) return static_cast<double>(rest) + static_cast<double>(divisor);
  return rest + divisor;
}

constexpr Rules kSigmoid{
    .inputs = on_every_line(kCommonDtypes),
    .out = on_every_line(kFloating | kComplex),
    .typing = to_floating,
    .reference = sigmoid,
    .max_ulp = {.half = 0.5, .real = 2, .complex = 4},
};

constexpr Rules kCeil{
    .inputs = on_every_line(kFloating),
    .out = on_every_line(kFloating),
    .typing = same_type,
    .reference = [](const Operands& x) -> Value { return std::ceil(x.self.real()); },
    .needs_equal_formats = true,
};

constexpr Rules kFmod{
    .inputs = on_every_line(kModuloDtypes),
    .out = on_every_line(kModuloDtypes),
    .typing = promoted,
    .reference = truncated_modulo,
};

constexpr Rules kRemainder{
    .inputs = on_every_line(kFloating | kIntegers),
    .out = on_every_line(kFloating | kIntegers | kComplex),
    .typing = promoted,
    .reference = floored_modulo,
};

constexpr Rules kEqScalar{
    .inputs = {.inference = {},
               .training = kCommonDtypes.without(ACL_BF16) | DtypeSet{ACL_UINT32, ACL_UINT64},
               .a2 = kCommonDtypes},
    .out = on_every_line(kEveryDtype),
    .typing = predicate,
    .reference = [](const Operands& x) -> Value { return x.self == x.other; },
};

constexpr Rules kIsNegInf{
    .inputs = on_a2_only(kBool | kIntegers | kFloating.without(ACL_DOUBLE)),
    .out = on_a2_only(kBool),
    .typing = predicate,
    .reference = [](const Operands& x) -> Value { return x.self.real() == -kInfinity; },
};

}  // namespace

const std::vector<Row>& rows() {
  static const std::vector<Row> table = {
      {ENTRY_POINT(aclnnSigmoid), kSigmoid},
      {ENTRY_POINT(aclnnInplaceSigmoid), kSigmoid},
      {ENTRY_POINT(aclnnCeil), kCeil},
      {ENTRY_POINT(aclnnInplaceCeil), kCeil},
      {ENTRY_POINT(aclnnFmodTensor), kFmod},
      {ENTRY_POINT(aclnnInplaceFmodTensor), kFmod},
      {ENTRY_POINT(aclnnRemainderTensorTensor), kRemainder},
      {ENTRY_POINT(aclnnInplaceRemainderTensorTensor), kRemainder},
      {ENTRY_POINT(aclnnEqScalar), kEqScalar},
      {ENTRY_POINT(aclnnInplaceEqScalar), kEqScalar},
      {ENTRY_POINT(aclnnIsNegInf), kIsNegInf},
  };
  return table;
}

}  // namespace foothill::test
