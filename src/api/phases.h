// The two phases that every operator shares.
#pragma once

#include <array>
#include <cstdint>

#include "aclnn/acl_meta.h"
#include "api/guard.h"
#include "api/handles.h"
#include "ops/call.h"
#include "plan/plan.h"

namespace foothill::api {

struct Operator {
  const char* name;
};

// An argument as the caller passed it.
template <Role kRole, class Value>
struct Passed {
  void require_present() const {
    if constexpr (std::is_pointer_v<Value> && !is_optional(kRole)) {
      if (value == nullptr) refuse_handle(value, name);
    }
  }

  Argument bind(Executor& executor) const {
    Argument argument{name, kRole, DType::kUndefined};
    if constexpr (kRole == Role::kText) {
      argument.text = value;
    } else if constexpr (kRole == Role::kNumber) {
      argument.scalar = &value;
    } else if (!is_optional(kRole) || value != nullptr) {
      if constexpr (is_tensor(kRole)) {
        argument.tensor = &resolve(value, name);
      } else {
        argument.scalar = &resolve(value, name);
      }
    }
    if (argument.scalar != nullptr) argument.dtype = argument.scalar->dtype;
    if (argument.tensor != nullptr) argument.dtype = argument.tensor->dtype;
    if constexpr (is_tensor(kRole)) argument.slot = executor.bind(value, argument.tensor);
    return argument;
  }

  const char* name;
  Value value;
};

template <Role kRole, class Handle>
Passed<kRole, const Handle*> passed(const char* name, const Handle* handle) {
  return {name, handle};
}

// Notes the arguments for observers, and returns the size of the workspace that those want.
uint64_t describe_arguments(Executor& executor);

// `lower(executor)` binds the arguments and makes the plan.
template <class Lower, class... Arguments>
aclnnStatus phase_one(const Operator& op, uint64_t* workspace_size, aclOpExecutor** executor,
                      Lower lower, const Arguments&... arguments) {
  return guard(op.name, [&] {
    // The vendor reports a null pointer before any other fault.
    (arguments.require_present(), ...);
    require_result(workspace_size, "workspaceSize");
    require_result(executor, "executor");

    // Temporaries come from the runtime, since ggml's workspaces lie on live tensors.
    uint64_t wanted = 0;
    *executor = create<aclOpExecutor>([&](Executor& created) {
      created.op = &op;
      created.repeatable = false;
      created.refused = false;
      created.descriptors.clear();
      created.addresses.clear();
      created.plan.clear();
      created.plan.name = op.name;
      lower(created);
      if (Observers::any()) wanted = describe_arguments(created);
    });
    *workspace_size = wanted;
  });
}

aclnnStatus phase_two(const Operator& op, void* workspace, uint64_t workspace_size,
                      aclOpExecutor* executor, aclrtStream stream);

}  // namespace foothill::api

// Defines both phases of a row. A family supplies `plan_call`, and `passed` for numbers.
#define FOOTHILL_DECLARED(type, name, role) type name
#define FOOTHILL_PASSED(type, name, role) passed<Role::role>(#name, name)
#define FOOTHILL_ENTRY_POINTS(name, header, meaning, rule, ...)                     \
  static constexpr Operator kOperator##name = {"aclnn" #name};                      \
  extern "C" aclnnStatus aclnn##name##GetWorkspaceSize(                             \
      FOOTHILL_EACH(FOOTHILL_DECLARED, __VA_ARGS__), uint64_t* workspaceSize,       \
      aclOpExecutor** executor) {                                                   \
    static constexpr auto kRule = rule;                                             \
    return plan_call(kOperator##name, kRule, workspaceSize, executor,               \
                     FOOTHILL_EACH(FOOTHILL_PASSED, __VA_ARGS__));                  \
  }                                                                                 \
  extern "C" aclnnStatus aclnn##name(void* workspace, uint64_t workspaceSize,       \
                                     aclOpExecutor* executor, aclrtStream stream) { \
    return phase_two(kOperator##name, workspace, workspaceSize, executor, stream);  \
  }
