// Allocating device memory and pinned host memory.
#include "runtime/memory.h"

#include "acl/acl_rt.h"
#include "acl/ops/acl_dvpp.h"
#include "api/guard.h"

using namespace foothill;
using namespace foothill::api;

namespace {

void check_policy(unsigned policy) {
  constexpr unsigned kBandwidthFlags = ACL_MEM_TYPE_LOW_BAND_WIDTH | ACL_MEM_TYPE_HIGH_BAND_WIDTH;
  if ((policy & ~kBandwidthFlags) > ACL_MEM_MALLOC_NORMAL_ONLY_P2P) {
    fail(Status::kInvalidParam,
         "policy is {}; it must be an aclrtMemMallocPolicy, such as ACL_MEM_MALLOC_HUGE_FIRST",
         static_cast<int>(policy));
  }
}

void check_request(const void* result, const char* name, size_t size) {
  require_pointer(Status::kInvalidParam, result, name, "a variable for the address");
  if (size == 0) fail(Status::kInvalidParam, "size is 0; it must be at least 1");
}

aclError allocate(const char* function, void** address, size_t size, unsigned policy) {
  return guard(function, [&] {
    check_request(address, "devPtr", size);
    check_policy(policy);
    *address = allocate_on(runtime.current_device(), size);
  });
}

aclError release(const char* function, void* address) {
  return guard(function, [&] {
    if (address != nullptr) free_on_device(runtime, address);
  });
}

}  // namespace

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return allocate(__func__, devPtr, size, policy);
}

aclError aclrtMallocAlign32(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return allocate(__func__, devPtr, size, policy);
}

aclError aclrtFree(void* devPtr) { return release(__func__, devPtr); }

aclError acldvppMalloc(void** devPtr, size_t size) {
  return allocate(__func__, devPtr, size, ACL_MEM_MALLOC_HUGE_FIRST);
}

aclError acldvppFree(void* devPtr) { return release(__func__, devPtr); }

// It needs no device: ggml pins memory on threads that have set none.
aclError aclrtMallocHost(void** hostPtr, size_t size) {
  return guard(__func__, [&] {
    check_request(hostPtr, "hostPtr", size);
    runtime.require_running();
    *hostPtr = allocate_on(runtime.owning_device(kPinnedHost), size);
  });
}

aclError aclrtFreeHost(void* hostPtr) {
  return guard(__func__, [&] {
    if (hostPtr != nullptr) free_pinned(runtime, hostPtr);
  });
}

aclError aclrtGetMemInfo(aclrtMemAttr attr, size_t* free, size_t* total) {
  return guard(__func__, [&, attribute = static_cast<int>(attr)] {
    require_enumerator(attribute, ACL_HBM_MEM_P2P_NORMAL, "attr", "aclrtMemAttr");
    require_variable(free, "free");
    require_variable(total, "total");
    const Device& device = runtime.current_device();
    *free = std::min(device.available(), device.backend().free_memory(device.id()));
    *total = device.capacity();
  });
}
