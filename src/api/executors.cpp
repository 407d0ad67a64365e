// What can be done to an executor between the phases: keep it, rebind it, destroy it.
#include "aclnn/acl_meta.h"
#include "api/guard.h"
#include "api/handles.h"
#include "api/phases.h"

using namespace foothill;
using namespace foothill::api;

namespace {

// The tensor arguments that a setter's index counts.
struct Counted {
  const char* noun;
  bool (*includes)(Access);
};

constexpr Counted kTensors = {"tensor", [](Access) { return true; }};
constexpr Counted kInputs = {"input tensor", reads};
constexpr Counted kOutputs = {"output tensor", writes};

size_t find_slot(const Executor& executor, Counted counted, size_t index) {
  size_t seen = 0;
  for (size_t slot = 0; slot < executor.plan.slots.size(); ++slot) {
    if (counted.includes(executor.plan.slots[slot].access) && seen++ == index) return slot;
  }
  fail(Status::kInvalidArgument, "index is {}; it must be below {}, the number of {}s of {}", index,
       seen, counted.noun, executor.op->name);
}

aclnnStatus set_address(const char* function, Counted counted, aclOpExecutor* executor,
                        size_t index, aclTensor* tensor, void* address) {
  return guard(function, [&] {
    Tensor& descriptor = resolve(tensor, "tensor");
    // InfiniCore passes no executor, and expects the descriptor to take the address.
    if (executor != nullptr) {
      const auto claim = Table<aclOpExecutor>::claim(executor);
      if (!claim) refuse_handle(executor, "executor");
      const size_t named = find_slot(*claim, counted, index);
      for (size_t slot = 0; slot < claim->plan.slots.size(); ++slot) {
        // A descriptor that was passed twice has one address.
        const bool twin = claim->descriptors[slot] == tensor && claim->descriptors[named] == tensor;
        if (slot == named || twin) claim->addresses[slot] = static_cast<std::byte*>(address);
      }
    }
    descriptor.data = static_cast<std::byte*>(address);
  });
}

aclnnStatus set_member_address(const char* function, aclOpExecutor* executor, size_t list_index,
                               size_t member_index, aclTensorList* tensors, void* address) {
  return guard(function, [&] {
    const auto& members = resolve(tensors, "tensors");
    if (member_index >= members.size()) {
      fail(Status::kInvalidArgument,
           "relativeIndex is {}; it must be below {}, the size of tensors", member_index,
           members.size());
    }
    if (executor != nullptr) {
      fail(Status::kInvalidArgument,
           "irIndex is {}, but {} takes no tensor list; use aclSetTensorAddr", list_index,
           resolve(executor, "executor").op->name);
    }
    resolve(members[member_index], "tensors[relativeIndex]").data =
        static_cast<std::byte*>(address);
  });
}

}  // namespace

aclnnStatus aclSetAclOpExecutorRepeatable(aclOpExecutor* executor) {
  return guard(__func__, [&] {
    require_pointer(Status::kNullExecutor, executor, "executor", "an executor from phase one");
    const auto claim = Table<aclOpExecutor>::claim(executor);
    if (!claim) refuse_handle(executor, "executor");
    claim->repeatable = true;
  });
}

aclnnStatus aclDestroyAclOpExecutor(aclOpExecutor* executor) {
  return guard(__func__, [&] { destroy(executor, "executor"); });
}

#define FOOTHILL_ADDRESS_SETTERS(prefix, role, counted)                                          \
  aclnnStatus prefix##Set##role##TensorAddr(aclOpExecutor* executor, size_t index,               \
                                            aclTensor* tensor, void* addr) {                     \
    return set_address(__func__, counted, executor, index, tensor, addr);                        \
  }                                                                                              \
  aclnnStatus prefix##SetDynamic##role##TensorAddr(aclOpExecutor* executor, size_t irIndex,      \
                                                   size_t relativeIndex, aclTensorList* tensors, \
                                                   void* addr) {                                 \
    return set_member_address(__func__, executor, irIndex, relativeIndex, tensors, addr);        \
  }

FOOTHILL_ADDRESS_SETTERS(acl, , kTensors)
FOOTHILL_ADDRESS_SETTERS(acl, Input, kInputs)
FOOTHILL_ADDRESS_SETTERS(acl, Output, kOutputs)
FOOTHILL_ADDRESS_SETTERS(Acl, , kTensors)
FOOTHILL_ADDRESS_SETTERS(Acl, Input, kInputs)
FOOTHILL_ADDRESS_SETTERS(Acl, Output, kOutputs)
