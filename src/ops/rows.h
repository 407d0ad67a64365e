// The notation of operator rows. A file defines OPERATOR, and then includes the rows.
#pragma once

#include "ops/call.h"

// An argument is (C type, name, role).
#define IN(name) (const aclTensor*, name, kInput)
#define IN_HOST_OR_DEVICE(name) (const aclTensor*, name, kInputOnHostOrDevice)
#define OPTIONAL_IN(name) (const aclTensor*, name, kOptionalInput)
#define OPTIONAL_INDEX(name) (const aclTensor*, name, kOptionalIndex)
#define ONE_VALUE(name) (const aclTensor*, name, kOneValue)
#define MASK(name) (const aclTensor*, name, kMask)
#define UNUSED_IN(name) (const aclTensor*, name, kUnusedInput)
#define IN_OUT(name) (aclTensor*, name, kInPlace)
#define CONST_IN_OUT(name) (const aclTensor*, name, kInPlace)
#define OUT(name) (aclTensor*, name, kOutput)
#define CONST_OUT(name) (const aclTensor*, name, kOutput)
#define UNUSED_OUT(name) (aclTensor*, name, kUnusedOutput)
#define SCALAR(name) (const aclScalar*, name, kScalar)
#define OPTIONAL_SCALAR(name) (const aclScalar*, name, kOptionalScalar)
#define PARAMETER(name) (const aclScalar*, name, kParameter)
#define NUMBER(type, name) (type, name, kNumber)
#define TEXT(name) (char*, name, kText)

#define OF_SELF(name, header, meaning, rule, ...) \
  OPERATOR(name, header, meaning, rule, IN(self) __VA_OPT__(, ) __VA_ARGS__, OUT(out))
#define BOTH(name, header, meaning, rule, ...)                    \
  OF_SELF(name, header, meaning, rule __VA_OPT__(, ) __VA_ARGS__) \
  OPERATOR(Inplace##name, header, meaning, rule, IN_OUT(selfRef) __VA_OPT__(, ) __VA_ARGS__)

// Applies a macro to each of up to eight arguments, with commas between.
#define FOOTHILL_EACH(f, a, ...) f a __VA_OPT__(, FOOTHILL_EACH_7(f, __VA_ARGS__))
#define FOOTHILL_EACH_7(f, a, ...) f a __VA_OPT__(, FOOTHILL_EACH_6(f, __VA_ARGS__))
#define FOOTHILL_EACH_6(f, a, ...) f a __VA_OPT__(, FOOTHILL_EACH_5(f, __VA_ARGS__))
#define FOOTHILL_EACH_5(f, a, ...) f a __VA_OPT__(, FOOTHILL_EACH_4(f, __VA_ARGS__))
#define FOOTHILL_EACH_4(f, a, ...) f a __VA_OPT__(, FOOTHILL_EACH_3(f, __VA_ARGS__))
#define FOOTHILL_EACH_3(f, a, ...) f a __VA_OPT__(, FOOTHILL_EACH_2(f, __VA_ARGS__))
#define FOOTHILL_EACH_2(f, a, ...) f a __VA_OPT__(, f __VA_ARGS__)
