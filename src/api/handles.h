// The kinds of handle, and how an entry point gets from a handle to its object.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "acl/acl_op.h"
#include "aclnn/acl_meta.h"
#include "api/handle_table.h"
#include "core/scalar.h"
#include "core/tensor.h"
#include "ops/schema.h"
#include "plan/plan.h"
#include "runtime/stream.h"

namespace foothill {
class Event;
namespace comm {
class Communicator;
}  // namespace comm
}  // namespace foothill

namespace foothill::api {

// Counts the calls of aclSetRawTensorAddr. A tensor does not know the executors that were made from
// it, so an executor looks at its tensors again when this count has changed.
inline constinit std::atomic<uint64_t> raw_moves = 0;

struct TensorDescriptor : Tensor {
  uint64_t descriptions = 0;  // counts the calls of aclInitTensor
  uint64_t raw_move = 0;      // the count after its latest one
};

struct Executor {
  void follow_raw_moves() {
    if (raw_moves.load(std::memory_order_relaxed) != raw_moves_seen) take_moved_addresses();
  }
  void take_moved_addresses();

  // Returns the slot. `tensor` is null for an argument that is absent.
  SlotId bind(const void* descriptor, const Tensor* tensor) {
    descriptors.push_back(descriptor);
    addresses.push_back(tensor != nullptr ? tensor->data : nullptr);
    return static_cast<SlotId>(addresses.size() - 1);
  }

  [[nodiscard]] const Plan& plan() const {
    return shared_plan != nullptr ? *shared_plan : own_plan;
  }

  // An element-wise row writes its one step over the last, so a warm call takes no heap memory.
  Plan& start_own_plan() {
    shared_plan.reset();
    own_plan.name = op->name;
    own_plan.slots.clear();
    own_plan.steps.clear();
    return own_plan;
  }

  const Operator* op;
  bool repeatable;
  bool refused;                          // by phase two, at least once
  std::vector<const void*> descriptors;  // by slot; they may be stale
  std::vector<std::byte*> addresses;
  uint64_t raw_moves_seen;
  SharedPlan shared_plan;  // a formula's
  Plan own_plan;
  // Only while the run is observed.
  std::vector<MemoryUse> uses;
  uint64_t workspace_size;
};

// See api/legacy_arguments.h.
struct LegacyTensor;
struct LegacyBuffer;
struct LegacyAttributes;

// Handle is the type that the API's pointers point to.
template <class Handle>
struct KindOf;

#define FOOTHILL_HANDLE_KIND(id, handle, name, object, ends) \
  template <>                                                \
  struct KindOf<handle> {                                    \
    using Object = object;                                   \
    static constexpr uint64_t kId = 0x40 + (id);             \
    static constexpr const char* kName = name;               \
    static constexpr const char* kWhyStale = ends;           \
  }

FOOTHILL_HANDLE_KIND(1, aclTensor, "aclTensor", TensorDescriptor,
                     "destroyed, by itself or with its list");
FOOTHILL_HANDLE_KIND(2, aclScalar, "aclScalar", Scalar, "destroyed, by itself or with its list");
FOOTHILL_HANDLE_KIND(3, aclIntArray, "aclIntArray", std::vector<int64_t>, "destroyed");
FOOTHILL_HANDLE_KIND(4, aclFloatArray, "aclFloatArray", std::vector<float>, "destroyed");
FOOTHILL_HANDLE_KIND(5, aclBoolArray, "aclBoolArray", std::vector<uint8_t>, "destroyed");
FOOTHILL_HANDLE_KIND(6, aclTensorList, "aclTensorList", std::vector<const aclTensor*>, "destroyed");
FOOTHILL_HANDLE_KIND(7, aclScalarList, "aclScalarList", std::vector<const aclScalar*>, "destroyed");
FOOTHILL_HANDLE_KIND(8, aclOpExecutor, "aclOpExecutor", Executor,
                     "used or destroyed; one runs once, unless aclSetAclOpExecutorRepeatable is "
                     "called before its first launch");
// The runtime's handles are void*, so the object's own type names their kind. A call shares those
// objects that it may still use after another thread has destroyed their handle.
FOOTHILL_HANDLE_KIND(9, Stream, "aclrtStream", Stream, "destroyed");
FOOTHILL_HANDLE_KIND(10, Context, "aclrtContext", Context, "destroyed");
FOOTHILL_HANDLE_KIND(11, Event, "aclrtEvent", std::shared_ptr<Event>, "destroyed");
FOOTHILL_HANDLE_KIND(12, Graph, "aclmdlRI", std::shared_ptr<Graph>, "destroyed");
FOOTHILL_HANDLE_KIND(13, PhysicalMemory, "aclrtDrvMemHandle", std::shared_ptr<const PhysicalMemory>,
                     "freed");
FOOTHILL_HANDLE_KIND(14, aclTensorDesc, "aclTensorDesc", LegacyTensor, "destroyed");
FOOTHILL_HANDLE_KIND(15, aclDataBuffer, "aclDataBuffer", LegacyBuffer, "destroyed");
FOOTHILL_HANDLE_KIND(16, aclopAttr, "aclopAttr", LegacyAttributes, "destroyed");
FOOTHILL_HANDLE_KIND(17, comm::Communicator, "HcclComm", std::shared_ptr<comm::Communicator>,
                     "destroyed");

#undef FOOTHILL_HANDLE_KIND

template <class Handle>
using Table = HandleTable<KindOf<Handle>>;

// Explains why a handle is not live.
template <class Handle>
[[noreturn, gnu::noinline]] void refuse_handle(const Handle* handle, std::string_view name,
                                               Status status = Status::kInvalidArgument) {
  using Kind = KindOf<Handle>;
  const void* pointer = handle;
  if (handle == nullptr) {
    fail(status == Status::kInvalidArgument ? Status::kNullArgument : Status::kInvalidParam,
         "{} is null; it must be an {}", name, Kind::kName);
  }
  if (Table<Handle>::is_of_kind(handle)) {
    announce<&Observer::given_stale>(pointer, Kind::kName, name);
    fail(status, "{} is {}, an {} that was already {}", name, pointer, Kind::kName,
         Kind::kWhyStale);
  }
  fail(status, "{} is {}, which is not an {}", name, pointer, Kind::kName);
}

template <class Handle>
auto& resolve(const Handle* handle, const auto& name) {
  auto* object = Table<Handle>::find(handle);
  if (object == nullptr) refuse_handle(handle, name);
  return *object;
}

// Makes a handle whose object `fill` sets up.
template <class Handle, class Fill>
Handle* create(Fill fill) {
  auto claim = Table<Handle>::create();
  fill(*claim);
  return static_cast<Handle*>(claim.publish());
}

// False if the handle is not live.
template <class Handle>
bool try_destroy(const Handle* handle) {
  auto claim = Table<Handle>::claim(handle);
  claim.destroy();
  return static_cast<bool>(claim);
}

// Like free(), it accepts null.
template <class Handle>
void destroy(const Handle* handle, std::string_view name) {
  if (handle != nullptr && !try_destroy(handle)) refuse_handle(handle, name);
}

}  // namespace foothill::api
