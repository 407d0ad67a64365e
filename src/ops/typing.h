// The dtypes that formulas compute in.
#pragma once

#include <algorithm>
#include <initializer_list>

#include "core/dtype.h"

namespace foothill::ops {

inline constexpr DTypeSet kUpToFloat = kFloats - DTypeSet{DType::kDouble};

// FLOAT, DOUBLE, INT64 or COMPLEX128: the first that holds the kind and precision of them all.
inline DType working_dtype(std::initializer_list<DType> dtypes) {
  const auto any = [&](DTypeSet set) {
    return std::ranges::any_of(dtypes, [&](DType dtype) { return set.contains(dtype); });
  };
  if (any(kComplexes)) return DType::kComplex128;
  if (any({DType::kDouble})) return DType::kDouble;
  return any(kFloats) ? DType::kFloat : DType::kInt64;
}

// The same, without FLOAT.
inline DType accumulator_dtype(DType dtype) {
  return kind_of(dtype) == Kind::kFloating ? DType::kDouble : working_dtype({dtype});
}

}  // namespace foothill::ops
