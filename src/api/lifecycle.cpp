// Starting and stopping the runtime, and queries about it.
#include "acl/acl.h"
#include "aclnn/aclnn_base.h"
#include "api/config_file.h"
#include "api/guard.h"
#include "backend/cpu/cpu_backend.h"
#include "foothill/foothill.h"

using namespace foothill;
using namespace foothill::api;

aclError aclInit(const char* configPath) {
  bool repeated = false;
  const aclError status = guard(__func__, [&] {
    repeated = !runtime.initialize(read_config_file(configPath).default_device);
    // Not logged: ggml does this for every back end.
    if (repeated)
      remember_error("aclInit", Status::kRepeatInitialize,
                     "the runtime is already initialised, and stays usable");
  });
  return repeated ? ACL_ERROR_REPEAT_INITIALIZE : status;
}

aclError aclFinalize() {
  return guard(__func__, [] { runtime.finalize(); });
}

aclnnStatus aclnnInit(const char* configPath) {
  return guard(__func__, [&] {
    read_config_file(configPath);
    runtime.require_running();
  });
}

aclnnStatus aclnnFinalize() {
  return guard(__func__, [] { /* operators hold nothing that needs releasing */ });
}

aclError aclrtGetVersion(int32_t* majorVersion, int32_t* minorVersion, int32_t* patchVersion) {
  return guard(__func__, [&] {
    require_variable(majorVersion, "majorVersion");
    require_variable(minorVersion, "minorVersion");
    require_variable(patchVersion, "patchVersion");
    *majorVersion = ACL_MAJOR_VERSION;
    *minorVersion = ACL_MINOR_VERSION;
    *patchVersion = ACL_PATCH_VERSION;
  });
}

aclError aclrtGetRunMode(aclrtRunMode* runMode) {
  return guard(__func__, [&] {
    require_variable(runMode, "runMode");
    *runMode = ACL_HOST;
  });
}

const char* aclrtGetSocName() {
  return guard_value(__func__, [] { return runtime.expected_chip().name; });
}

const char* foothillGetVersion() { return FOOTHILL_VERSION; }

const char* foothillGetBackend() {
  return guard_value(__func__, [] {
    runtime.require_running();
    return runtime.backend().description();
  });
}

const char* foothillGetSimdTarget() {
  return guard_value(__func__, [] {
    runtime.require_running();
    return cpu::CpuBackend::instance().simd_target();
  });
}

const char* foothillGetAvailableSimdTarget(size_t index) {
  return guard_value(__func__, [&] {
    const auto targets = cpu::available_simd_targets();
    return index < targets.size() ? name_of(targets[index]) : nullptr;
  });
}

int32_t foothillGetThreadCount() {
  return guard_value(__func__, [] {
    runtime.require_running();
    return cpu::CpuBackend::instance().thread_count();
  });
}
