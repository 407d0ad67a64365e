// Options that tune an NPU. They are checked, and none of them changes a result: Foothill is always
// deterministic, always checks bounds, and compiles nothing.
#include <array>
#include <atomic>
#include <cstring>
#include <functional>
#include <mutex>
#include <string>

#include "acl/acl_op_compiler.h"
#include "api/runtime_handles.h"

using namespace foothill;
using namespace foothill::api;

namespace {

void require_switch(int64_t value, const char* name) {
  if (value != 0 && value != 1)
    fail(Status::kInvalidParam, "{} is {}; it must be 0 or 1", name, value);
}

std::atomic<int64_t>& system_option(int option) {
  static constinit std::array<std::atomic<int64_t>, ACL_OPT_STRONG_CONSISTENCY + 1> values = {};
  require_enumerator(option, ACL_OPT_STRONG_CONSISTENCY, "opt", "aclSysParamOpt");
  return values[static_cast<size_t>(option)];
}

// Calls use(text) under the lock of the compiler's options.
void with_compile_option(int option, const std::function<void(std::string&)>& use) {
  static constinit std::mutex mutex;
  static auto* values = new std::array<std::string, ACL_OP_DEBUG_OPTION + 1>;
  require_enumerator(option, ACL_OP_DEBUG_OPTION, "opt", "aclCompileOpt");
  const std::lock_guard lock(mutex);
  // Told this, torch_npu takes the aclnn operators on every chip.
  (*values)[ACL_OP_JIT_COMPILE] = "disable";
  use((*values)[static_cast<size_t>(option)]);
}

}  // namespace

aclError aclrtCtxSetSysParamOpt(aclSysParamOpt opt, int64_t value) {
  return guard(__func__, [&, option = static_cast<int>(opt)] {
    runtime.current_context();
    require_enumerator(option, ACL_OPT_STRONG_CONSISTENCY, "opt", "aclSysParamOpt");
    require_switch(value, "value");
  });
}

aclError aclrtSetSysParamOpt(aclSysParamOpt opt, int64_t value) {
  return guard(__func__, [&, option = static_cast<int>(opt)] {
    std::atomic<int64_t>& kept = system_option(option);
    require_switch(value, "value");
    kept.store(value, std::memory_order_relaxed);
  });
}

aclError aclrtGetSysParamOpt(aclSysParamOpt opt, int64_t* value) {
  return guard(__func__, [&, option = static_cast<int>(opt)] {
    require_variable(value, "value");
    *value = system_option(option).load(std::memory_order_relaxed);
  });
}

// torch_npu asks for saturation on the older chips and ignores the answer, so a message would only
// turn up in some later exception.
aclError aclrtSetDeviceSatMode(aclrtFloatOverflowMode mode) {
  const int value = mode;
  const aclError status = guard(__func__, [&] {
    require_enumerator(value, ACL_RT_OVERFLOW_MODE_INFNAN, "mode", "aclrtFloatOverflowMode");
    runtime.current_context();
  });
  const bool saturates = status == ACL_SUCCESS && value == ACL_RT_OVERFLOW_MODE_SATURATION;
  return saturates ? ACL_ERROR_FEATURE_UNSUPPORTED : status;
}

aclError aclrtGetDeviceSatMode(aclrtFloatOverflowMode* mode) {
  return guard(__func__, [&] {
    require_variable(mode, "mode");
    runtime.current_context();
    *mode = ACL_RT_OVERFLOW_MODE_INFNAN;
  });
}

// A limit that suits an NPU would cut short a right program on a CPU.
aclError aclrtSetOpExecuteTimeOut(uint32_t /*timeout*/) {
  return guard(__func__, [] { runtime.require_running(); });
}

// A wait for an event ends when the work before it does, and a collective has a limit of its own.
aclError aclrtSetOpWaitTimeout(uint32_t /*timeout*/) {
  return guard(__func__, [] { runtime.require_running(); });
}

aclError aclrtSetOpExecuteTimeOutV2(uint64_t /*timeout*/, uint64_t* actualTimeout) {
  return guard(__func__, [&] {
    require_variable(actualTimeout, "actualTimeout");
    runtime.require_running();
    *actualTimeout = UINT64_MAX;
  });
}

aclError aclrtSetStreamOverflowSwitch(aclrtStream stream, uint32_t flag) {
  return guard(__func__, [&] {
    any_stream(stream);
    require_switch(flag, "flag");
  });
}

aclError aclrtSetStreamAttribute(aclrtStream stream, aclrtStreamAttr stmAttrType,
                                 aclrtStreamAttrValue* value) {
  return guard(__func__, [&, type = load_element<int>(&stmAttrType)] {
    any_stream(stream);
    if (type != ACL_STREAM_ATTR_CACHE_OP_INFO) {
      // Clients take this status to mean a toolkit that lacks the attribute.
      fail(Status::kInvalidRuntimeParam,
           "stmAttrType is {}; it must be ACL_STREAM_ATTR_CACHE_OP_INFO (4)", type);
    }
    require_pointer(Status::kInvalidParam, value, "value", "an aclrtStreamAttrValue");
    require_switch(load_element<uint32_t>(value), "value->cacheOpInfoSwitch");
  });
}

aclError aclSetCompileopt(aclCompileOpt opt, const char* value) {
  return guard(__func__, [&, option = static_cast<int>(opt)] {
    require_pointer(Status::kInvalidParam, value, "value", "a string, which may be empty");
    with_compile_option(option, [&](std::string& text) { text = value; });
  });
}

size_t aclGetCompileoptSize(aclCompileOpt opt) {
  return guard_value(__func__, [option = static_cast<int>(opt)] {
    size_t size = 0;
    with_compile_option(option, [&](const std::string& text) { size = text.size() + 1; });
    return size;
  });
}

aclError aclGetCompileopt(aclCompileOpt opt, char* value, size_t length) {
  return guard(__func__, [&, option = static_cast<int>(opt)] {
    require_pointer(Status::kInvalidParam, value, "value", "a buffer for the option");
    with_compile_option(option, [&](const std::string& text) {
      if (length <= text.size()) {
        fail(Status::kInvalidParam, "length is {}; the option needs {} bytes", length,
             text.size() + 1);
      }
      std::memcpy(value, text.c_str(), text.size() + 1);
    });
  });
}
