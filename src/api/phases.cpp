#include "api/phases.h"

#include <array>
#include <mutex>
#include <utility>

#include "api/guard.h"
#include "api/handles.h"

namespace foothill::api {
namespace {

constexpr size_t kMaxArguments = kMaxMapInputs + 1;

[[noreturn]] void refuse_argument(const RawArgument& raw) {
  if (raw.is_tensor) refuse_handle(static_cast<const aclTensor*>(raw.handle), raw.name);
  refuse_handle(static_cast<const aclScalar*>(raw.handle), raw.name);
}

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

}  // namespace

aclnnStatus phase_one(const Operator& op, std::initializer_list<RawArgument> arguments,
                      uint64_t* workspace_size, aclOpExecutor** executor) noexcept {
  return guard(op.name, [&] {
    // The vendor reports a null pointer before any other fault.
    for (const RawArgument& raw : arguments) {
      if (raw.handle == nullptr) refuse_argument(raw);
    }
    require_result(workspace_size, "workspaceSize");
    require_result(executor, "executor");

    *executor = create<aclOpExecutor>([&](Executor& created) {
      InlineVector<Argument, kMaxArguments> resolved;
      size_t slot = 0;
      for (const RawArgument& raw : arguments) {
        const Tensor* tensor = raw.is_tensor ? Table<aclTensor>::find(raw.handle) : nullptr;
        const Scalar* scalar = raw.is_tensor ? nullptr : Table<aclScalar>::find(raw.handle);
        if (tensor == nullptr && scalar == nullptr) refuse_argument(raw);
        resolved.emplace_back(raw.name, raw.access, tensor, scalar);
        if (tensor == nullptr) continue;
        created.descriptors[slot] = raw.handle;
        created.addresses[slot++] = tensor->data;
      }
      created.op = &op;
      created.repeatable = false;
      created.refused = false;
      created.plan.slots.clear();
      created.plan.steps.clear();
      op.lower({runtime.chip(), resolved}, created.plan);
    });
    // Temporaries come from the runtime, since ggml's workspaces lie on live tensors.
    *workspace_size = 0;
  });
}

aclnnStatus phase_two(const Operator& op, aclOpExecutor* executor, aclrtStream stream) noexcept {
  const aclnnStatus status = guard(op.name, [&] {
    auto claim = Table<aclOpExecutor>::claim(executor);
    if (!claim) refuse_handle(executor, "executor");
    if (claim->op != &op) {
      fail(Status::kInvalidArgument,
           "executor comes from {}GetWorkspaceSize; it must come from {}GetWorkspaceSize",
           claim->op->name, op.name);
    }
    Device& device = runtime.current_device();
    Stream& queue = resolve_stream(stream, device.default_stream());
    device.making_room([&] {
      queue.launch(stream, device.backend(), runtime.stream_policy(), claim->plan,
                   claim->addresses);
    });
    if (!claim->repeatable) claim.destroy();
  });
  // After a fork, a claim may be held by a thread that the child does not have.
  if (status != 0 && Status{status} != Status::kUnsupported) limit_refused_executors(executor);
  return status;
}

}  // namespace foothill::api
