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
    if constexpr (!is_plain(kRole) && !is_optional(kRole)) {
      if (value == nullptr) refuse_handle(value, name);
    }
  }

  Argument bind(Executor& executor, uint8_t& slot) const {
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
    if constexpr (is_tensor(kRole)) {
      argument.slot = slot++;
      executor.descriptors[argument.slot] = value;
      executor.addresses[argument.slot] =
          argument.tensor != nullptr ? argument.tensor->data : nullptr;
    }
    return argument;
  }

  const char* name;
  Value value;
};

template <Role kRole, class Handle>
Passed<kRole, const Handle*> passed(const char* name, const Handle* handle) {
  return {name, handle};
}

template <Role kRole, class Number>
requires(kRole == Role::kNumber) Passed<kRole, Scalar> passed(const char* name, Number number) {
  using Held = std::conditional_t<std::is_floating_point_v<Number>, Number, int64_t>;
  return {name, Scalar::of(static_cast<Held>(number))};
}

// Small operators are bound by overhead, so this is compiled once for each family and list of
// argument kinds, with the family's `lower` inside it and its loops over arguments unrolled.
template <class Rule, class... Arguments>
[[gnu::noinline, gnu::flatten]] aclnnStatus phase_one(const Operator& op, const Rule& rule,
                                                      uint64_t* workspace_size,
                                                      aclOpExecutor** executor,
                                                      Arguments... arguments) {
  return guard(op.name, [&] {
    // The vendor reports a null pointer before any other fault.
    (arguments.require_present(), ...);
    require_result(workspace_size, "workspaceSize");
    require_result(executor, "executor");

    *executor = create<aclOpExecutor>([&](Executor& created) {
      uint8_t slot = 0;
      const std::array resolved = {arguments.bind(created, slot)...};
      created.op = &op;
      created.repeatable = false;
      created.refused = false;
      created.plan.slots.clear();
      created.plan.steps.clear();
      lower(rule, runtime.chip(), resolved, created.plan);
    });
    // Temporaries come from the runtime, since ggml's workspaces lie on live tensors.
    *workspace_size = 0;
  });
}

aclnnStatus phase_two(const Operator& op, aclOpExecutor* executor, aclrtStream stream);

}  // namespace foothill::api
