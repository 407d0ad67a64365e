// The notation for an operator's parameters, in element-wise rows and in formulas alike.
#pragma once

#include "ops/schema.h"

namespace foothill::roles {

using enum Role::Kind;
using enum Role::Use;
using enum Access;

inline constexpr Role kIn = {kTensor};
inline constexpr Role kInAnywhere = {kTensor, kOperand, kReadHostOrDevice};
inline constexpr Role kOneValueIn = {kTensor, kOneValue, kReadHostOrDevice};
inline constexpr Role kMaskIn = {kTensor, kMask};
inline constexpr Role kIndexIn = {kTensor, kIndex};
inline constexpr Role kQuantizedIn = {kTensor, kQuantized};
inline constexpr Role kUnusedIn = {kTensor, kUnused, kRead, true};
inline constexpr Role kNullIn = {kTensor, kUnimplemented, kRead, true};
inline constexpr Role kInOut = {kTensor, kOperand, kReadWrite};
inline constexpr Role kOut = {kTensor, kOperand, kWrite};
inline constexpr Role kIndexOut = {kTensor, kIndex, kWrite};
inline constexpr Role kUnusedOut = {kTensor, kUnused, kWrite, true};
inline constexpr Role kListIn = {kTensorList};
inline constexpr Role kIndexListIn = {kTensorList, kIndex};
inline constexpr Role kListInOut = {kTensorList, kOperand, kReadWrite};
inline constexpr Role kListOut = {kTensorList, kOperand, kWrite};
inline constexpr Role kScalarIn = {kScalar};
inline constexpr Role kZero = {kNumber, kUnimplemented};

constexpr Role setting(Role::Kind kind) { return {kind, kParameter}; }

}  // namespace foothill::roles

// A parameter is (C type, name, role).
#define IN(name) (const aclTensor*, name, roles::kIn)
#define IN_HOST_OR_DEVICE(name) (const aclTensor*, name, roles::kInAnywhere)
#define ONE_VALUE(name) (const aclTensor*, name, roles::kOneValueIn)
#define MASK(name) (const aclTensor*, name, roles::kMaskIn)
#define INDEX(name) (const aclTensor*, name, roles::kIndexIn)
#define QUANTIZED(name) (const aclTensor*, name, roles::kQuantizedIn)
#define UNUSED_IN(name) (const aclTensor*, name, roles::kUnusedIn)
#define NULL_ONLY(name) (const aclTensor*, name, roles::kNullIn)
#define IN_OUT(name) (aclTensor*, name, roles::kInOut)
#define CONST_IN_OUT(name) (const aclTensor*, name, roles::kInOut)
#define OUT(name) (aclTensor*, name, roles::kOut)
#define CONST_OUT(name) (const aclTensor*, name, roles::kOut)
#define INDEX_OUT(name) (aclTensor*, name, roles::kIndexOut)
#define UNUSED_OUT(name) (aclTensor*, name, roles::kUnusedOut)
#define LIST(name) (const aclTensorList*, name, roles::kListIn)
#define INDEX_LIST(name) (const aclTensorList*, name, roles::kIndexListIn)
#define LIST_IN_OUT(name) (const aclTensorList*, name, roles::kListInOut)
#define LIST_OUT(name) (const aclTensorList*, name, roles::kListOut)
#define SCALAR(name) (const aclScalar*, name, roles::kScalarIn)
#define SCALARS(name) (const aclScalarList*, name, Role{roles::kScalarList})
#define PARAMETER(name) (const aclScalar*, name, roles::setting(roles::kScalar))
#define NUMBER(type, name) (type, name, roles::setting(roles::kNumber))
#define ZERO_ONLY(name) (int64_t, name, roles::kZero)
#define TEXT(name) (char*, name, roles::setting(roles::kText).or_null())
#define ARRAY(name) (const aclIntArray*, name, roles::setting(roles::kIntArray))
#define FLAGS(name) (const aclBoolArray*, name, roles::setting(roles::kBoolArray))
#define FLOATS(name) (const aclFloatArray*, name, roles::setting(roles::kFloatArray))

// OPTIONAL(IN(weight)) may be null.
#define OPTIONAL(parameter) FOOTHILL_OR_NULL parameter
#define FOOTHILL_OR_NULL(type, name, role) (type, name, role.or_null())

#define FOOTHILL_DECLARED(type, name, role) type name
#define FOOTHILL_PARAMETER(type, name, role) \
  Parameter { #type, #name, role }

#define OF_SELF(name, header, meaning, rule, ...) \
  OPERATOR(name, header, meaning, rule, IN(self) __VA_OPT__(, ) __VA_ARGS__, OUT(out))
#define BOTH(name, header, meaning, rule, ...)                    \
  OF_SELF(name, header, meaning, rule __VA_OPT__(, ) __VA_ARGS__) \
  OPERATOR(Inplace##name, header, meaning, rule, IN_OUT(selfRef) __VA_OPT__(, ) __VA_ARGS__)

// Applies a macro to each of up to 64 arguments, with commas between. Each scan of the result
// expands one more.
#define FOOTHILL_EACH(f, ...) FOOTHILL_SCAN_64(FOOTHILL_EACH_NEXT(f, __VA_ARGS__))
#define FOOTHILL_EACH_NEXT(f, a, ...) \
  f a __VA_OPT__(, FOOTHILL_EACH_LATER FOOTHILL_CALL(f, __VA_ARGS__))
#define FOOTHILL_EACH_LATER() FOOTHILL_EACH_NEXT
#define FOOTHILL_CALL ()
#define FOOTHILL_SCAN_64(...) FOOTHILL_SCAN_16(FOOTHILL_SCAN_16(FOOTHILL_SCAN_16(__VA_ARGS__)))
#define FOOTHILL_SCAN_16(...) \
  FOOTHILL_SCAN_4(FOOTHILL_SCAN_4(FOOTHILL_SCAN_4(FOOTHILL_SCAN_4(__VA_ARGS__))))
#define FOOTHILL_SCAN_4(...) FOOTHILL_SCAN(FOOTHILL_SCAN(FOOTHILL_SCAN(FOOTHILL_SCAN(__VA_ARGS__))))
#define FOOTHILL_SCAN(...) __VA_ARGS__

// The same, with nothing between.
#define FOOTHILL_FOR_ALL(f, ...) FOOTHILL_SCAN_64(FOOTHILL_ALL_NEXT(f, __VA_ARGS__))
#define FOOTHILL_ALL_NEXT(f, a, ...) \
  f a __VA_OPT__(FOOTHILL_ALL_LATER FOOTHILL_CALL(f, __VA_ARGS__))
#define FOOTHILL_ALL_LATER() FOOTHILL_ALL_NEXT
