#include "acl/acl_rt.h"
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

}  // namespace

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return guard(__func__, [&, policy_value = static_cast<unsigned>(policy)] {
    require_pointer(Status::kInvalidParam, devPtr, "devPtr", "a variable for the address");
    if (size == 0) fail(Status::kInvalidParam, "size is 0; it must be at least 1");
    check_policy(policy_value);
    Device& device = runtime.current_device();
    device.making_room([&] { *devPtr = device.backend().allocate(size); });
  });
}

aclError aclrtFree(void* devPtr) {
  return guard(__func__, [&] {
    if (devPtr != nullptr) runtime.any_device().free(devPtr);
  });
}

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count,
                     aclrtMemcpyKind kind) {
  return guard(__func__, [&, kind_value = static_cast<int>(kind)] {
    Device& device = runtime.current_device();
    if (kind_value < ACL_MEMCPY_HOST_TO_HOST || kind_value > ACL_MEMCPY_DEFAULT) {
      fail(Status::kInvalidParam, "kind is {}; it must be an aclrtMemcpyKind, from 0 to 4",
           kind_value);
    }
    if (count == 0) return;
    require_pointer(Status::kInvalidParam, dst, "dst", "host or device memory");
    require_pointer(Status::kInvalidParam, src, "src", "host or device memory");
    if (count > destMax) {
      fail(Status::kInvalidParam, "count is {}; it may not exceed destMax, which is {}", count,
           destMax);
    }
    device.copy(dst, src, count);
  });
}
