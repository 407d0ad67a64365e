// The numeric dtypes and BOOL, with the conversions that docs/operators.md describes.
#pragma once

#include <acl/acl_base.h>

#include <complex>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string_view>
#include <vector>

#include "support/float_format.h"

namespace foothill::test {

// Holds an element of any dtype exactly.
using Real = long double;
using Value = std::complex<Real>;
static_assert(std::numeric_limits<Real>::digits >= 64);

inline constexpr Real kInfinity = std::numeric_limits<Real>::infinity();
inline constexpr Real kNan = std::numeric_limits<Real>::quiet_NaN();

// In the order of promotion.
enum class Kind { kBool, kInteger, kFloating, kComplex };

struct DtypeTraits {
  aclDataType dtype;
  std::string_view name;
  Kind kind;
  size_t size;
  bool is_signed;
  FloatFormat format;  // Of a floating dtype, or of each part of a complex one.
};

const DtypeTraits& traits(aclDataType dtype);

inline bool is_complex(aclDataType dtype) { return traits(dtype).kind == Kind::kComplex; }
inline bool is_integral(aclDataType dtype) { return traits(dtype).kind <= Kind::kInteger; }

class DtypeSet {
 public:
  constexpr DtypeSet() = default;
  constexpr DtypeSet(std::initializer_list<aclDataType> dtypes) {
    for (const aclDataType dtype : dtypes) bits_ |= uint64_t{1} << dtype;
  }

  constexpr DtypeSet operator|(DtypeSet other) const {
    other.bits_ |= bits_;
    return other;
  }
  constexpr DtypeSet without(aclDataType dtype) const {
    DtypeSet rest = *this;
    rest.bits_ &= ~(uint64_t{1} << dtype);
    return rest;
  }

  constexpr bool empty() const { return bits_ == 0; }
  constexpr bool contains(aclDataType dtype) const { return ((bits_ >> dtype) & 1) != 0; }
  std::vector<aclDataType> list() const;

 private:
  uint64_t bits_ = 0;
};

inline constexpr DtypeSet kFloating{ACL_FLOAT16, ACL_BF16, ACL_FLOAT, ACL_DOUBLE};
inline constexpr DtypeSet kComplex{ACL_COMPLEX64, ACL_COMPLEX128};
inline constexpr DtypeSet kIntegers{ACL_INT8, ACL_UINT8, ACL_INT16, ACL_INT32, ACL_INT64};
inline constexpr DtypeSet kWideUnsigned{ACL_UINT16, ACL_UINT32, ACL_UINT64};
inline constexpr DtypeSet kBool{ACL_BOOL};
inline constexpr DtypeSet kEveryDtype = kBool | kIntegers | kWideUnsigned | kFloating | kComplex;

std::optional<aclDataType> common_type(aclDataType a, aclDataType b);

// Rounds to a floating or complex dtype's precision, and changes nothing else.
Value round_to(aclDataType dtype, Value value);

// The value that an element of `dtype` takes. Fractions truncate and integers wrap.
Value cast_to(aclDataType dtype, Value value);

}  // namespace foothill::test
