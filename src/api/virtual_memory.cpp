#include <algorithm>
#include <bit>

#include "api/runtime_handles.h"
#include "runtime/faults.h"
#include "runtime/memory.h"

using namespace foothill;
using namespace foothill::api;

namespace {

constexpr size_t kGranularity = VirtualMemory::kGranularity;
constexpr size_t kMaxSize = size_t{1} << 42;
constexpr size_t kMaxAlignment = size_t{1} << 30;

size_t in_granules(size_t size) {
  if (size == 0 || size > kMaxSize) {
    fail(size == 0 ? Status::kInvalidParam : Status::kOutOfDeviceMemory,
         "size is {}; it must be from 1 to 2^42", size);
  }
  return (size + kGranularity - 1) / kGranularity * kGranularity;
}

void require_at_most(uint64_t most, uint64_t value, const char* name) {
  if (value > most)
    fail(Status::kInvalidParam, "{} is {}; it may not exceed {}", name, value, most);
}

Device& device_for(const aclrtPhysicalMemProp* prop) {
  require_pointer(Status::kInvalidParam, prop, "prop", "an aclrtPhysicalMemProp");
  require_at_most(0, load_element<uint32_t>(&prop->handleType), "prop->handleType");
  require_at_most(0, load_element<uint32_t>(&prop->allocationType), "prop->allocationType");
  require_enumerator(load_element<int>(&prop->memAttr), ACL_HBM_MEM_P2P_NORMAL, "prop->memAttr",
                     "aclrtMemAttr");
  if (const int type = load_element<int>(&prop->location.type);
      type != ACL_MEM_LOCATION_TYPE_DEVICE) {
    fail(Status::kInvalidParam,
         "prop->location.type is {}; it must be ACL_MEM_LOCATION_TYPE_DEVICE (1)", type);
  }
  return runtime.device(prop->location.id, "prop->location.id");
}

}  // namespace

aclError aclrtMemGetAllocationGranularity(aclrtPhysicalMemProp* prop,
                                          aclrtMemGranularityOptions option, size_t* granularity) {
  return guard(__func__, [&, option_value = static_cast<int>(option)] {
    require_variable(granularity, "granularity");
    require_enumerator(option_value, ACL_RT_MEM_ALLOC_GRANULARITY_RECOMMENDED, "option",
                       "aclrtMemGranularityOptions");
    device_for(prop).backend().virtual_memory();  // clients take a refusal here to mean "none"
    *granularity = kGranularity;
  });
}

aclError aclrtReserveMemAddress(void** virPtr, size_t size, size_t alignment, void* /*expectPtr*/,
                                uint64_t flags) {
  return guard(__func__, [&] {
    require_variable(virPtr, "virPtr");
    require_at_most(1, flags, "flags");
    if (alignment > kMaxAlignment || std::popcount(alignment) > 1) {
      fail(Status::kInvalidParam, "alignment is {}; it must be 0 or a power of two up to 2^30",
           alignment);
    }
    runtime.require_running();
    *virPtr = runtime.backend().virtual_memory().reserve(in_granules(size),
                                                         std::max(alignment, kGranularity));
  });
}

aclError aclrtReleaseMemAddress(void* virPtr) {
  return guard(__func__, [&] {
    runtime.backend().virtual_memory().release(static_cast<std::byte*>(virPtr));
  });
}

aclError aclrtMallocPhysical(aclrtDrvMemHandle* handle, size_t size,
                             const aclrtPhysicalMemProp* prop, uint64_t flags) {
  return guard(__func__, [&] {
    require_variable(handle, "handle");
    require_at_most(0, flags, "flags");
    Device& device = device_for(prop);
    const size_t rounded = in_granules(size);
    Faults::count_allocation(size);
    *handle = create<PhysicalMemory>([&](auto& created) {
      created = making_room([&] { return device.allocate_physical(rounded); });
    });
  });
}

aclError aclrtFreePhysical(aclrtDrvMemHandle handle) {
  return guard(__func__, [&] { destroy_shared<PhysicalMemory>(handle, "handle"); });
}

aclError aclrtMapMem(void* virPtr, size_t size, size_t offset, aclrtDrvMemHandle handle,
                     uint64_t flags) {
  return guard(__func__, [&] {
    require_at_most(0, flags, "flags");
    const auto memory = share<PhysicalMemory>(handle, "handle");
    if (reinterpret_cast<uintptr_t>(virPtr) % kGranularity != 0 || offset % kGranularity != 0) {
      fail(Status::kInvalidParam,
           "virPtr is {} and offset {}; both must be multiples of the granularity, {}", virPtr,
           offset, kGranularity);
    }
    if (offset > memory->size || size > memory->size - offset) {
      fail(Status::kInvalidParam, "offset is {} and size {}, but handle has only {} bytes", offset,
           size, memory->size);
    }
    runtime.backend().virtual_memory().map(static_cast<std::byte*>(virPtr), in_granules(size),
                                           memory, offset);
    announce<&Observer::allocated>(
        Allocation{reinterpret_cast<uintptr_t>(virPtr), in_granules(size), memory->owner, handle});
  });
}

aclError aclrtUnmapMem(void* virPtr) {
  return guard(__func__, [&] { unmap(runtime.backend(), virPtr); });
}
