#include "api/phases.h"

#include <array>
#include <mutex>
#include <utility>

#include "api/runtime_handles.h"
#include "runtime/work.h"

namespace foothill::api {
namespace {

// A refused launch leaves its executor usable, for a retry. But programs take a single-use executor
// to be gone after phase two, so the oldest refused ones are freed here.
[[gnu::noinline]] void limit_refused_executors(const aclOpExecutor* executor) {
  static constinit std::mutex mutex;
  static constinit std::array<const aclOpExecutor*, 1024> recent{};
  static constinit size_t oldest = 0;

  if (const auto claim = Table<aclOpExecutor>::claim(executor);
      !claim || claim->repeatable || std::exchange(claim->refused, true)) {
    return;
  }
  const std::lock_guard lock(mutex);
  auto expired = Table<aclOpExecutor>::claim(std::exchange(recent[oldest], executor));
  if (expired && !expired->repeatable) expired.destroy();
  oldest = (oldest + 1) % recent.size();
}

[[gnu::noinline]] void describe_and_launch(StreamUse use, const Executor& executor,
                                           Workspace workspace) {
  launch_observed(use, executor.plan, executor.addresses,
                  describe_launch(use.stream.device().backend(), executor.plan, executor.addresses,
                                  executor.uses, workspace));
}

}  // namespace

uint64_t describe_arguments(Executor& executor) {
  executor.uses.clear();
  for (size_t i = 0; i < executor.plan.slots.size(); ++i) {
    executor.uses.push_back(
        MemoryUse::of(executor.plan.slots[i], Table<aclTensor>::find(executor.descriptors[i])));
  }
  executor.workspace_size = 0;
  announce<&Observer::sizing_workspace>(executor.uses, executor.workspace_size);
  return executor.workspace_size;
}

aclnnStatus phase_two(const Operator& op, void* workspace, uint64_t workspace_size,
                      aclOpExecutor* executor, aclrtStream stream) {
  const aclnnStatus status = guard(op.name, [&] {
    auto claim = Table<aclOpExecutor>::claim(executor);
    if (!claim) refuse_handle(executor, "executor");
    if (claim->op != &op) {
      announce<&Observer::given_foreign_executor>(executor);
      fail(Status::kInvalidArgument,
           "executor comes from {}GetWorkspaceSize; it must come from {}GetWorkspaceSize",
           claim->op->name, op.name);
    }
    const StreamUse use = stream_for_work(stream);
    if (Observers::any()) {
      describe_and_launch(use, *claim, {workspace, workspace_size, claim->workspace_size});
    } else {
      launch(use, use.stream.device(), claim->plan, claim->addresses);
    }
    if (!claim->repeatable) claim.destroy();
  });
  // After a fork, a claim may be held by a thread that the child does not have.
  if (status != 0 && Status{status} != Status::kForked) limit_refused_executors(executor);
  return status;
}

}  // namespace foothill::api
