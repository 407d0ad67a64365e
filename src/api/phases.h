// The two phases that every operator shares.
#pragma once

#include <cstdint>
#include <span>

#include "aclnn/acl_meta.h"
#include "api/guard.h"
#include "api/handles.h"
#include "api/objections.h"
#include "ops/schema.h"
#include "plan/plan.h"

namespace foothill::api {

std::span<const Operator* const> elementwise_rows();

// Notes the arguments for observers, and returns the size of the workspace that those want.
uint64_t describe_arguments(Executor& executor);

// `require_arguments()` refuses a null one. `lower(executor)` binds them, and gives it its plan.
template <class Require, class Lower>
aclnnStatus phase_one(const Operator& op, uint64_t* workspace_size, aclOpExecutor** executor,
                      Require require_arguments, Lower lower) {
  return guard(op.name, [&] {
    announce<&Observer::phase_one_began>();
    // The vendor reports a null pointer before any other fault.
    require_arguments();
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
      created.raw_moves_seen = raw_moves.load(std::memory_order_relaxed);
      lower(created);
      if (op.formula == nullptr && runtime.plan_settings().seeks_objections)
        seek_objection(created);
      if (Observers::any()) wanted = describe_arguments(created);
    });
    *workspace_size = wanted;
  });
}

aclnnStatus phase_two(const Operator& op, void* workspace, uint64_t workspace_size,
                      aclOpExecutor* executor, aclrtStream stream);

}  // namespace foothill::api
