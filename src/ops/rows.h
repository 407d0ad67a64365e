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
#define LIST(name) (const aclTensorList*, name, kList)
#define OPTIONAL_MASK(name) (const aclTensor*, name, kOptionalMask)
#define INDEX(name) (const aclTensor*, name, kIndex)
#define INDEX_OUT(name) (aclTensor*, name, kIndexOutput)
#define QUANTIZED(name) (const aclTensor*, name, kQuantized)
#define STATISTIC(name) (aclTensor*, name, kStatistic)
#define NULL_ONLY(name) (const aclTensor*, name, kNullOnly)
#define ZERO_ONLY(name) (int64_t, name, kZeroOnly)
#define ARRAY(name) (const aclIntArray*, name, kArray)
#define OPTIONAL_ARRAY(name) (const aclIntArray*, name, kOptionalArray)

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
