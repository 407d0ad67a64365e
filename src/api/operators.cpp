// The operators' entry points, made from the rows. The compiler holds each
// row to its public header, and the linker each header to a row.
#include "ops/elementwise/operators.h"

#include "api/phases.h"
#include "public_operator_headers.h"

using namespace foothill;
using namespace foothill::api;

#define IN(argument) passed<Access::kRead>(#argument, argument)
#define IN_HOST_OR_DEVICE(argument) passed<Access::kReadHostOrDevice>(#argument, argument)
#define OUT(argument) passed<Access::kWrite>(#argument, argument)
#define IN_OUT(argument) passed<Access::kReadWrite>(#argument, argument)

#define FOOTHILL_UNWRAP(...) __VA_ARGS__

#define FOOTHILL_ENTRY_POINTS(name, rule, parameters, ...)                                        \
  static constexpr Operator k##name##Operator = {"aclnn" #name};                                  \
  aclnnStatus aclnn##name##GetWorkspaceSize(FOOTHILL_UNWRAP parameters, uint64_t* workspaceSize,  \
                                            aclOpExecutor** executor) {                           \
    return phase_one(k##name##Operator, elementwise::rule, workspaceSize, executor, __VA_ARGS__); \
  }                                                                                               \
  aclnnStatus aclnn##name(void* /*workspace*/, uint64_t /*workspaceSize*/,                        \
                          aclOpExecutor* executor, aclrtStream stream) {                          \
    return phase_two(k##name##Operator, executor, stream);                                        \
  }

FOOTHILL_ELEMENTWISE_OPERATORS(FOOTHILL_ENTRY_POINTS)

#undef IN
#undef IN_HOST_OR_DEVICE
#undef OUT
#undef IN_OUT
