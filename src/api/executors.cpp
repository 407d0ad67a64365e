// What can be done to an executor between the phases: keep it, rebind it, destroy it.
#include <utility>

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

// The first slot of a tensor or list argument.
size_t find_slot(const Executor& executor, Counted counted, const char* index_name, size_t index) {
  size_t seen = 0;
  for (size_t id = 0; id < executor.plan().slots.size(); ++id) {
    const Slot& slot = executor.plan().slots[id];
    if (slot.member <= 0 && counted.includes(slot.access) && seen++ == index) return id;
  }
  fail(Status::kInvalidArgument, "{} is {}; it must be below {}, the number of {}s of {}",
       index_name, index, seen, counted.noun, executor.op->name);
}

void rebind(Executor& executor, size_t named, const aclTensor* tensor, void* address) {
  executor.follow_raw_moves();  // earlier moves must not undo this one
  for (size_t slot = 0; slot < executor.plan().slots.size(); ++slot) {
    // A descriptor that was passed twice has one address.
    const bool twin = executor.descriptors[slot] == tensor && executor.descriptors[named] == tensor;
    if (slot == named || twin) executor.addresses[slot] = static_cast<std::byte*>(address);
  }
  // The caller will look for an extent that comes from the data in the descriptor that it gave
  // last.
  if (std::ranges::count(executor.plan().data_extents, named, &DataExtent::output) > 0) {
    executor.descriptors[named] = tensor;
  }
}

size_t find_member(const Executor& executor, Counted counted, size_t list_index, size_t member) {
  const std::vector<Slot>& slots = executor.plan().slots;
  const size_t first = find_slot(executor, counted, "irIndex", list_index);
  if (slots[first].member == Slot::kNotInList) {
    fail(Status::kInvalidArgument,
         "irIndex is {}, but {} of {} is no tensor list; use aclSetTensorAddr", list_index,
         slots[first].name, executor.op->name);
  }
  size_t size = 1;
  while (first + size < slots.size() && slots[first + size].member > 0) ++size;
  if (member >= size) {
    fail(Status::kInvalidArgument,
         "relativeIndex is {}; it must be below {}, the size that {} had in phase one", member,
         size, slots[first].name);
  }
  return first + member;
}

aclnnStatus set_address(const char* function, Counted counted, aclOpExecutor* executor,
                        size_t index, aclTensor* tensor, void* address) {
  return guard(function, [&] {
    Tensor& descriptor = resolve(tensor, "tensor");
    // InfiniCore passes no executor, and expects the descriptor to take the address.
    if (executor != nullptr) {
      const auto claim = Table<aclOpExecutor>::claim(executor);
      if (!claim) refuse_handle(executor, "executor");
      const size_t named = find_slot(*claim, counted, "index", index);
      if (const Slot& slot = claim->plan().slots[named]; slot.member != Slot::kNotInList) {
        fail(Status::kInvalidArgument,
             "index is {}, but {} of {} is a tensor list; use aclSetDynamicTensorAddr", index,
             slot.name, claim->op->name);
      }
      rebind(*claim, named, tensor, address);
    }
    descriptor.data = static_cast<std::byte*>(address);
  });
}

aclnnStatus set_member_address(const char* function, Counted counted, aclOpExecutor* executor,
                               size_t list_index, size_t member_index, aclTensorList* tensors,
                               void* address) {
  return guard(function, [&] {
    const auto& members = resolve(tensors, "tensors");
    if (member_index >= members.size()) {
      fail(Status::kInvalidArgument,
           "relativeIndex is {}; it must be below {}, the size of tensors", member_index,
           members.size());
    }
    Tensor& descriptor = resolve(members[member_index], "tensors[relativeIndex]");
    if (executor != nullptr) {
      const auto claim = Table<aclOpExecutor>::claim(executor);
      if (!claim) refuse_handle(executor, "executor");
      rebind(*claim, find_member(*claim, counted, list_index, member_index), members[member_index],
             address);
    }
    descriptor.data = static_cast<std::byte*>(address);
  });
}

}  // namespace

void Executor::take_moved_addresses() {
  const uint64_t seen = std::exchange(raw_moves_seen, raw_moves.load(std::memory_order_relaxed));
  for (size_t slot = 0; slot < descriptors.size(); ++slot) {
    const TensorDescriptor* tensor = Table<aclTensor>::find(descriptors[slot]);
    if (tensor != nullptr && tensor->raw_move > seen) addresses[slot] = tensor->data;
  }
}

aclnnStatus aclSetRawTensorAddr(aclTensor* tensor, void* addr) {
  return guard(__func__, [&] {
    TensorDescriptor& descriptor = resolve(tensor, "tensor");
    descriptor.data = static_cast<std::byte*>(addr);
    descriptor.raw_move = ++raw_moves;
  });
}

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

#define FOOTHILL_ADDRESS_SETTERS(prefix, role, counted)                                            \
  aclnnStatus prefix##Set##role##TensorAddr(aclOpExecutor* executor, size_t index,                 \
                                            aclTensor* tensor, void* addr) {                       \
    return set_address(__func__, counted, executor, index, tensor, addr);                          \
  }                                                                                                \
  aclnnStatus prefix##SetDynamic##role##TensorAddr(aclOpExecutor* executor, size_t irIndex,        \
                                                   size_t relativeIndex, aclTensorList* tensors,   \
                                                   void* addr) {                                   \
    return set_member_address(__func__, counted, executor, irIndex, relativeIndex, tensors, addr); \
  }

FOOTHILL_ADDRESS_SETTERS(acl, , kTensors)
FOOTHILL_ADDRESS_SETTERS(acl, Input, kInputs)
FOOTHILL_ADDRESS_SETTERS(acl, Output, kOutputs)
FOOTHILL_ADDRESS_SETTERS(Acl, , kTensors)
FOOTHILL_ADDRESS_SETTERS(Acl, Input, kInputs)
FOOTHILL_ADDRESS_SETTERS(Acl, Output, kOutputs)
