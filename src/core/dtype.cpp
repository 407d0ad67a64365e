#include "core/dtype.h"

namespace foothill {

std::string names_of(DTypeSet dtypes) {
  std::string names;
  for (size_t i = 0; i < kDTypes.size(); ++i) {
    if (!dtypes.contains(static_cast<DType>(i))) continue;
    if (!names.empty()) names += ", ";
    names += kDTypes[i].name;
  }
  return names;
}

std::optional<DType> dtype_from_acl(int value) {
  for (size_t i = 0; i < kDTypes.size(); ++i) {
    if (kDTypes[i].acl_value == value) return static_cast<DType>(i);
  }
  return std::nullopt;
}

std::optional<DType> promote(DType a, DType b) {
  if (a == b) return a;
  if (kWideUnsigned.contains(a) || kWideUnsigned.contains(b)) return std::nullopt;
  if (kind_of(a) != kind_of(b)) return kind_of(a) > kind_of(b) ? a : b;
  if (size_of(a) != size_of(b)) return size_of(a) > size_of(b) ? a : b;
  // INT8 with UINT8, or FLOAT16 with BFLOAT16: neither holds the other.
  return kind_of(a) == Kind::kInteger ? DType::kInt16 : DType::kFloat;
}

}  // namespace foothill
