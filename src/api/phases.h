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
template <Access kAccess, class Handle>
struct Passed {
  void require_present() const {
    if (handle == nullptr) refuse_handle(handle, name);
  }

  Argument bind(Executor& executor, uint8_t& slot) const {
    const auto& object = resolve(handle, name);
    if constexpr (std::is_same_v<Handle, aclTensor>) {
      executor.descriptors[slot] = handle;
      executor.addresses[slot] = object.data;
      return {name, kAccess, object.dtype, slot++, &object, nullptr};
    } else {
      return {name, kAccess, object.dtype, View::kConstant, nullptr, &object};
    }
  }

  const char* name;
  const Handle* handle;
};

template <Access kAccess, class Handle>
Passed<kAccess, Handle> passed(const char* name, const Handle* handle) {
  return {name, handle};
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
