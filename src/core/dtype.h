// Element types, sets of them, and the rules for mixing them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "core/numbers.h"

// The dtypes that Foothill computes with, in the order that messages list them:
// enumerator, C++ type, kind, aclDataType value, name.
#define FOOTHILL_NUMERIC_DTYPES(X)                    \
  X(kFloat16, Float16, kFloating, 1, "FLOAT16")       \
  X(kFloat, float, kFloating, 0, "FLOAT")             \
  X(kDouble, double, kFloating, 11, "DOUBLE")         \
  X(kBFloat16, BFloat16, kFloating, 27, "BFLOAT16")   \
  X(kInt8, int8_t, kInteger, 2, "INT8")               \
  X(kInt16, int16_t, kInteger, 6, "INT16")            \
  X(kInt32, int32_t, kInteger, 3, "INT32")            \
  X(kInt64, int64_t, kInteger, 9, "INT64")            \
  X(kUInt8, uint8_t, kInteger, 4, "UINT8")            \
  X(kUInt16, uint16_t, kInteger, 7, "UINT16")         \
  X(kUInt32, uint32_t, kInteger, 8, "UINT32")         \
  X(kUInt64, uint64_t, kInteger, 10, "UINT64")        \
  X(kBool, Bool, kBool, 12, "BOOL")                   \
  X(kComplex64, Complex64, kComplex, 16, "COMPLEX64") \
  X(kComplex128, Complex128, kComplex, 17, "COMPLEX128")

namespace foothill {

enum class DType : uint8_t {
#define FOOTHILL_ROW(enumerator, ...) enumerator,
  FOOTHILL_NUMERIC_DTYPES(FOOTHILL_ROW)
#undef FOOTHILL_ROW
  // A descriptor may have these, but no operator takes them.
  kComplex32,
  kInt4,
  kUInt1,
  kString,
  kUndefined,
};

constexpr size_t index_of(DType dtype) { return static_cast<size_t>(dtype); }
inline constexpr size_t kNumericDTypeCount = index_of(DType::kComplex32);

// In the order of promotion.
enum class Kind : uint8_t { kBool, kInteger, kFloating, kComplex, kOther };

struct DTypeInfo {
  uint8_t size;  // in bytes, rounded up
  Kind kind;
  int acl_value;
  const char* name;
};

inline constexpr std::array<DTypeInfo, index_of(DType::kUndefined) + 1> kDTypes = {{
#define FOOTHILL_ROW(enumerator, type, kind, value, name) {sizeof(type), Kind::kind, value, name},
    FOOTHILL_NUMERIC_DTYPES(FOOTHILL_ROW)
#undef FOOTHILL_ROW
        {4, Kind::kOther, 33, "COMPLEX32"},
    {1, Kind::kOther, 29, "INT4"},
    {1, Kind::kOther, 30, "UINT1"},
    {1, Kind::kOther, 13, "STRING"},
    {1, Kind::kOther, -1, "DT_UNDEFINED"},
}};

constexpr int64_t size_of(DType dtype) { return kDTypes[index_of(dtype)].size; }
constexpr Kind kind_of(DType dtype) { return kDTypes[index_of(dtype)].kind; }
constexpr const char* name_of(DType dtype) { return kDTypes[index_of(dtype)].name; }

template <class T>
inline constexpr DType kDTypeOf = DType::kUndefined;
#define FOOTHILL_ROW(enumerator, type, ...) \
  template <>                               \
  inline constexpr DType kDTypeOf<type> = DType::enumerator;
FOOTHILL_NUMERIC_DTYPES(FOOTHILL_ROW)
#undef FOOTHILL_ROW

// Calls visitor(T{}) for the C++ type of each numeric dtype.
template <class Visitor>
constexpr void for_each_dtype(Visitor visitor) {
#define FOOTHILL_ROW(enumerator, type, ...) visitor(type{});
  FOOTHILL_NUMERIC_DTYPES(FOOTHILL_ROW)
#undef FOOTHILL_ROW
}

class DTypeSet {
 public:
  constexpr DTypeSet() = default;
  constexpr DTypeSet(std::initializer_list<DType> dtypes) {
    for (const DType dtype : dtypes) bits_ |= 1U << index_of(dtype);
  }

  [[nodiscard]] constexpr bool contains(DType dtype) const {
    return ((bits_ >> index_of(dtype)) & 1) != 0;
  }
  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }

  constexpr DTypeSet operator|(DTypeSet other) const {
    other.bits_ |= bits_;
    return other;
  }
  constexpr DTypeSet operator-(DTypeSet other) const {
    other.bits_ = bits_ & ~other.bits_;
    return other;
  }
  constexpr DTypeSet operator&(DTypeSet other) const { return *this - (*this - other); }

 private:
  uint32_t bits_ = 0;
};

inline constexpr DTypeSet kFloats = {DType::kFloat16, DType::kFloat, DType::kDouble,
                                     DType::kBFloat16};
inline constexpr DTypeSet kComplexes = {DType::kComplex64, DType::kComplex128};
// The integers that promote with other types, and those that do not.
inline constexpr DTypeSet kIntegers = {DType::kInt8, DType::kInt16, DType::kInt32, DType::kInt64,
                                       DType::kUInt8};
inline constexpr DTypeSet kWideUnsigned = {DType::kUInt16, DType::kUInt32, DType::kUInt64};
inline constexpr DTypeSet kBools = {DType::kBool};
inline constexpr DTypeSet kHalves = {DType::kFloat16, DType::kBFloat16};
inline constexpr DTypeSet kShortIntegers = {DType::kInt8, DType::kInt16};
inline constexpr DTypeSet kWideFloats = kFloats - kHalves;
inline constexpr DTypeSet kInexact = kFloats | kComplexes;
inline constexpr DTypeSet kWideInexact = kInexact - kHalves;
inline constexpr DTypeSet kReals = kFloats | kIntegers | kBools;
inline constexpr DTypeSet kOrdinary = kReals | kComplexes;
inline constexpr DTypeSet kSigned = kOrdinary - kBools;  // those that can be subtracted
inline constexpr DTypeSet kNumeric = kOrdinary | kWideUnsigned;

// "FLOAT16, FLOAT, DOUBLE"
std::string names_of(DTypeSet dtypes);

std::optional<DType> dtype_from_acl(int value);

// The type in which two numeric dtypes are combined, if there is one.
std::optional<DType> promote(DType a, DType b);

// A result may be cast within its kind or to a higher one.
constexpr bool can_cast(DType from, DType to) { return kind_of(from) <= kind_of(to); }

}  // namespace foothill
