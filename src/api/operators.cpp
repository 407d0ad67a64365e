// The operators' entry points, made from the rows. The compiler holds each row to its public
// header, and the linker each header to a row.
#include "aclnnop/aclnn_ops.h"
#include "api/phases.h"
#include "ops/elementwise/rules.h"
#include "ops/rows.h"

using namespace foothill;
using namespace foothill::api;
using namespace foothill::elementwise;

#define FOOTHILL_DECLARED(type, name, role) type name
#define FOOTHILL_PASSED(type, name, role) passed<Role::role>(#name, name)

#define OPERATOR(name, header, meaning, rule, ...)                                    \
  static constexpr Operator kOperator##name = {"aclnn" #name};                        \
  extern "C" aclnnStatus aclnn##name##GetWorkspaceSize(                               \
      FOOTHILL_EACH(FOOTHILL_DECLARED, __VA_ARGS__), uint64_t* workspaceSize,         \
      aclOpExecutor** executor) {                                                     \
    static constexpr Rule kRule = rule;                                               \
    return phase_one(kOperator##name, kRule, workspaceSize, executor,                 \
                     FOOTHILL_EACH(FOOTHILL_PASSED, __VA_ARGS__));                    \
  }                                                                                   \
  extern "C" aclnnStatus aclnn##name(void* /*workspace*/, uint64_t /*workspaceSize*/, \
                                     aclOpExecutor* executor, aclrtStream stream) {   \
    return phase_two(kOperator##name, executor, stream);                              \
  }

#include "ops/elementwise/operators.inc"

#undef OPERATOR
