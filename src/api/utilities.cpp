// Calls that need no runtime.
#include <array>
#include <cstdarg>
#include <cstdio>

#include "acl/acl_base.h"
#include "api/guard.h"
#include "core/scalar.h"
#include "foothill/foothill.h"

using namespace foothill;
using namespace foothill::api;

size_t aclDataTypeSize(aclDataType dataType) {
  const int value = dataType;
  const std::optional<DType> dtype = dtype_from_acl(value);
  if (dtype && dtype != DType::kString && dtype != DType::kUndefined) {
    return static_cast<size_t>(size_of(*dtype));
  }
  guard(__func__, [&] {
    fail(Status::kInvalidParam, "dataType is {}; it must be an aclDataType of a fixed size", value);
  });
  return 0;
}

float aclFloat16ToFloat(aclFloat16 value) {
  return load_element<float>(Scalar::of(Float16{value}).cast(DType::kFloat).bytes.data());
}

aclFloat16 aclFloatToFloat16(float value) {
  return load_element<aclFloat16>(Scalar::of(value).cast(DType::kFloat16).bytes.data());
}

void aclAppLog(aclLogLevel logLevel, const char* func, const char* file, uint32_t line,
               const char* fmt, ...) {
  static constexpr std::array kLevels = {"debug", "info", "warning", "error"};
  std::array<char, 1024> text{};
  va_list arguments;
  va_start(arguments, fmt);
  if (fmt != nullptr) std::vsnprintf(text.data(), text.size(), fmt, arguments);
  va_end(arguments);
  guard(__func__, [&, level = static_cast<int>(logLevel)] {
    require_enumerator(level, ACL_ERROR, "logLevel", "aclLogLevel");
    require_pointer(Status::kInvalidParam, fmt, "fmt", "a format for printf");
    if (!logging_enabled()) return;
    std::fprintf(stderr, "%s:%u: %s: %s: %s\n", file != nullptr ? file : "?", line,
                 func != nullptr ? func : "?", kLevels[static_cast<size_t>(level)], text.data());
  });
}

aclError foothillRefuseFunction(const char* function, const char* feature) {
  return guard(function != nullptr ? function : __func__, [&] {
    require_pointer(Status::kInvalidParam, function, "function", "a function's name");
    require_pointer(Status::kInvalidParam, feature, "feature", "the name of what Foothill lacks");
    fail(Status::kNotSupported,
         "Foothill has no {}; this function exists only so that torch_npu loads", feature);
  });
}
