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

// A contiguous tensor stays so, since its elements were packed. It does not touch the address,
// which another thread may be setting.
void set_extent(Tensor& tensor, size_t axis, int64_t extent) {
  if (axis >= tensor.shape.size()) return;
  Dims shape = tensor.shape;
  shape[axis] = extent;
  Tensor changed;
  changed.describe({shape.begin(), shape.size(), kDTypes[index_of(tensor.dtype)].acl_value,
                    tensor.contiguous ? nullptr : tensor.strides.begin(), tensor.offset, 0, nullptr,
                    0, nullptr});
  tensor.shape[axis] = extent;
  tensor.strides = changed.strides;
  tensor.count = changed.count;
  tensor.reach = changed.reach;
  tensor.contiguous = changed.contiguous;
}

// It leaves alone a descriptor that has been destroyed, or described anew, since the launch.
void receive_extent(const ExtentReceiver::Target& target, size_t axis, int64_t extent) {
  const auto tensor = Table<aclTensor>::claim(target.descriptor);
  if (tensor && tensor->descriptions == target.version) set_extent(*tensor, axis, extent);
}

[[gnu::noinline]] ExtentReceiver receiver_for(const Executor& executor) {
  ExtentReceiver receiver = {receive_extent, {}};
  for (const DataExtent& extent : executor.plan().data_extents) {
    const void* descriptor = executor.descriptors[extent.output];
    const TensorDescriptor* tensor = Table<aclTensor>::find(descriptor);
    receiver.targets.push_back({descriptor, tensor != nullptr ? tensor->descriptions : 0});
  }
  return receiver;
}

[[gnu::noinline]] void describe_and_launch(StreamUse use, const Executor& executor,
                                           const LaunchRequest& request, Workspace workspace) {
  launch_observed(use, request,
                  describe_launch(use.stream.device().backend(), request.plan, request.addresses,
                                  executor.uses, workspace));
}

}  // namespace

uint64_t describe_arguments(Executor& executor) {
  executor.uses.clear();
  for (size_t i = 0; i < executor.plan().slots.size(); ++i) {
    executor.uses.push_back(
        MemoryUse::of(executor.plan().slots[i], Table<aclTensor>::find(executor.descriptors[i])));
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
    claim->follow_raw_moves();
    const StreamUse use = stream_for_work(stream);
    const Plan& plan = claim->plan();
    const LaunchRequest request = {
        plan, claim->shared_plan, claim->addresses,
        plan.data_extents.empty() ? ExtentReceiver() : receiver_for(*claim)};
    if (Observers::any()) {
      describe_and_launch(use, *claim, request, {workspace, workspace_size, claim->workspace_size});
    } else {
      launch(use, request);
    }
    if (!claim->repeatable) claim.destroy();
  });
  // After a fork, a claim may be held by a thread that the child does not have.
  if (status != 0 && Status{status} != Status::kForked) limit_refused_executors(executor);
  return status;
}

}  // namespace foothill::api
