// Devices, contexts and peer access.
#include <unistd.h>

#include <algorithm>

#include "api/runtime_handles.h"
#include "backend/cpu/cpu_backend.h"
#include "runtime/work.h"

using namespace foothill;
using namespace foothill::api;

namespace {

// Programs ask in order to learn whether a device is set, so a no leaves no message.
template <class Answer>
aclError answer_about_context(const char* function, const void* result, const char* name,
                              Answer answer) {
  const Context* context = nullptr;
  const aclError status = guard(function, [&] {
    require_variable(result, name);
    context = runtime.context_if_set();
    if (context != nullptr) answer(*context);
  });
  return status == ACL_SUCCESS && context == nullptr ? ACL_ERROR_RT_CONTEXT_NULL : status;
}

Context& created_context(aclrtContext handle) {
  Context* context = Table<Context>::find(handle);
  if (context == nullptr) refuse_runtime_handle<Context>(handle, "context", Status::kNoDevice);
  return *context;
}

void set_peer_access(int32_t peer, bool enabled) {
  runtime.current_device().set_peer_access(runtime.device(peer, "peerDeviceId").id(), enabled);
}

}  // namespace

aclError aclrtGetDeviceCount(uint32_t* count) {
  return guard(__func__, [&] {
    require_variable(count, "count");
    *count = static_cast<uint32_t>(runtime.expected_device_count());
  });
}

aclError aclrtSetDevice(int32_t deviceId) {
  return guard(__func__, [&] { runtime.set_device(deviceId); });
}

aclError aclrtGetDevice(int32_t* deviceId) {
  return answer_about_context(__func__, deviceId, "deviceId",
                              [&](const Context& context) { *deviceId = context.device().id(); });
}

aclError aclrtResetDevice(int32_t deviceId) {
  return guard(__func__, [&] { runtime.reset_device(deviceId, Runtime::Reset::kOnce); });
}

aclError aclrtResetDeviceForce(int32_t deviceId) {
  return guard(__func__, [&] { runtime.reset_device(deviceId, Runtime::Reset::kForGood); });
}

aclError aclrtGetPrimaryCtxState(int32_t deviceId, uint32_t* flags, int32_t* active) {
  return guard(__func__, [&] {
    require_variable(active, "active");
    *active = runtime.is_device_active(deviceId) ? 1 : 0;
    if (flags != nullptr) *flags = 0;
  });
}

aclError aclrtGetDeviceUtilizationRate(int32_t deviceId, aclrtUtilizationInfo* utilizationInfo) {
  return guard(__func__, [&] {
    constexpr int32_t kNotMeasured = -1;
    require_variable(utilizationInfo, "utilizationInfo");
    runtime.device(deviceId);
    utilizationInfo->cubeUtilization = utilizationInfo->vectorUtilization = kNotMeasured;
    utilizationInfo->aicpuUtilization = utilizationInfo->memoryUtilization = kNotMeasured;
  });
}

aclError aclrtSynchronizeDevice() {
  return guard(__func__, [] { synchronize(runtime.current_device()); });
}

aclError aclGetDeviceCapability(uint32_t deviceId, aclDeviceInfo deviceInfo, int64_t* value) {
  return guard(__func__, [&, info = static_cast<int>(deviceInfo)] {
    require_variable(value, "value");
    require_enumerator(info, ACL_DEVICE_INFO_L2_SIZE, "deviceInfo", "aclDeviceInfo");
    runtime.device(deviceId);
    // Some Arm kernels do not tell the cache's size.
    const int64_t cache = std::max<int64_t>(sysconf(_SC_LEVEL2_CACHE_SIZE), 256 << 10);
    *value = info == ACL_DEVICE_INFO_L2_SIZE ? cache : cpu::CpuBackend::instance().thread_count();
  });
}

aclError aclrtDeviceCanAccessPeer(int32_t* canAccessPeer, int32_t deviceId, int32_t peerDeviceId) {
  return guard(__func__, [&] {
    require_variable(canAccessPeer, "canAccessPeer");
    const Device& device = runtime.device(deviceId);
    const Device& peer = runtime.device(peerDeviceId, "peerDeviceId");
    *canAccessPeer = device.backend().can_connect(device.id(), peer.id()) ? 1 : 0;
  });
}

aclError aclrtDeviceEnablePeerAccess(int32_t peerDeviceId, uint32_t flags) {
  return guard(__func__, [&] {
    if (flags != 0) fail(Status::kInvalidParam, "flags is {}; it must be 0", flags);
    set_peer_access(peerDeviceId, true);
  });
}

aclError aclrtDeviceDisablePeerAccess(int32_t peerDeviceId) {
  return guard(__func__, [&] { set_peer_access(peerDeviceId, false); });
}

aclError aclrtCreateContext(aclrtContext* context, int32_t deviceId) {
  return guard(__func__, [&] {
    require_variable(context, "context");
    Device& device = runtime.device(deviceId);
    auto claim = Table<Context>::create();
    *context = claim.publish();
    open_stream(claim->default_stream, *context, device, StreamKind::kDefault);
    runtime.set_context(*claim);
  });
}

aclError aclrtDestroyContext(aclrtContext context) {
  return guard(__func__, [&] {
    if (Runtime::is_default_context(context)) {
      fail(Status::kInvalidParam,
           "context is a device's default one; only one from aclrtCreateContext can be destroyed");
    }
    const StreamUse use = {created_context(context).default_stream, context};
    if (!close_stream(use, Closing::kFinishWork)) {
      refuse_runtime_handle<Context>(context, "context", Status::kNoDevice);
    }
    try_destroy(static_cast<Context*>(context));
  });
}

aclError aclrtGetCurrentContext(aclrtContext* context) {
  return answer_about_context(__func__, context, "context", [&](const Context& current) {
    *context = const_cast<void*>(current.default_stream.handle());
  });
}

aclError aclrtSetCurrentContext(aclrtContext context) {
  return guard(__func__, [&] {
    runtime.set_context(Runtime::is_default_context(context) ? runtime.default_context_of(context)
                                                             : created_context(context));
  });
}
