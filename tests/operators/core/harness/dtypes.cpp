#include "operators/core/harness/dtypes.h"

#include <cmath>
#include <stdexcept>

namespace foothill::test {
namespace {

constexpr DtypeTraits kTraits[] = {
    {ACL_FLOAT, "FLOAT", Kind::kFloating, 4, true, kFloatFormat},
    {ACL_DOUBLE, "DOUBLE", Kind::kFloating, 8, true, kDoubleFormat},
    {ACL_FLOAT16, "FLOAT16", Kind::kFloating, 2, true, kFloat16Format},
    {ACL_BF16, "BFLOAT16", Kind::kFloating, 2, true, kBfloat16Format},
    {ACL_BOOL, "BOOL", Kind::kBool, 1, false, {}},
    {ACL_INT8, "INT8", Kind::kInteger, 1, true, {}},
    {ACL_UINT8, "UINT8", Kind::kInteger, 1, false, {}},
    {ACL_INT16, "INT16", Kind::kInteger, 2, true, {}},
    {ACL_UINT16, "UINT16", Kind::kInteger, 2, false, {}},
    {ACL_INT32, "INT32", Kind::kInteger, 4, true, {}},
    {ACL_UINT32, "UINT32", Kind::kInteger, 4, false, {}},
    {ACL_INT64, "INT64", Kind::kInteger, 8, true, {}},
    {ACL_UINT64, "UINT64", Kind::kInteger, 8, false, {}},
    {ACL_COMPLEX64, "COMPLEX64", Kind::kComplex, 8, true, kFloatFormat},
    {ACL_COMPLEX128, "COMPLEX128", Kind::kComplex, 16, true, kDoubleFormat},
};

Real wrap(const DtypeTraits& integer, Real value) {
  const size_t spare_bits = 64 - 8 * integer.size;
  const auto magnitude = static_cast<uint64_t>(std::abs(value));
  const uint64_t bits = (value < 0 ? 0 - magnitude : magnitude) << spare_bits;
  if (integer.is_signed) return static_cast<Real>(static_cast<int64_t>(bits) >> spare_bits);
  return static_cast<Real>(bits >> spare_bits);
}

}  // namespace

const DtypeTraits& traits(aclDataType dtype) {
  for (const DtypeTraits& candidate : kTraits) {
    if (candidate.dtype == dtype) return candidate;
  }
  throw std::invalid_argument("not a numeric dtype");
}

std::vector<aclDataType> DtypeSet::list() const {
  std::vector<aclDataType> dtypes;
  for (const DtypeTraits& candidate : kTraits) {
    if (contains(candidate.dtype)) dtypes.push_back(candidate.dtype);
  }
  return dtypes;
}

std::optional<aclDataType> common_type(aclDataType a, aclDataType b) {
  if (a == b) return a;
  if (kWideUnsigned.contains(a) || kWideUnsigned.contains(b)) return std::nullopt;
  if (traits(a).kind != traits(b).kind) return traits(a).kind > traits(b).kind ? a : b;
  if (traits(a).size != traits(b).size) return traits(a).size > traits(b).size ? a : b;
  // Only INT8 with UINT8, and FLOAT16 with BFLOAT16, are left.
  return is_integral(a) ? ACL_INT16 : ACL_FLOAT;
}

Value round_to(aclDataType dtype, Value value) {
  const DtypeTraits& type = traits(dtype);
  if (type.kind >= Kind::kFloating) value.real(type.format.round(value.real()));
  if (type.kind == Kind::kComplex) value.imag(type.format.round(value.imag()));
  return value;
}

Value cast_to(aclDataType dtype, Value value) {
  const DtypeTraits& type = traits(dtype);
  if (type.kind == Kind::kBool) return value == Value(0) ? 0 : 1;
  if (type.kind == Kind::kInteger) return wrap(type, value.real());
  if (type.kind == Kind::kFloating) return type.format.round(value.real());
  return round_to(dtype, value);
}

}  // namespace foothill::test
