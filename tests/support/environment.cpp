#include "support/environment.h"

#include <fmt/format.h>
#include <foothill/foothill.h>
#include <strings.h>

#include <cstdlib>

namespace foothill::test {
namespace {

std::optional<std::string> get_variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  if (value == nullptr) return std::nullopt;
  return value;
}

void set_variables(const Variables& variables) {
  for (const auto& [name, value] : variables) {
    if (value) {
      setenv(name.c_str(), value->c_str(), /*replace=*/1);
    } else {
      unsetenv(name.c_str());
    }
  }
}

}  // namespace

ScopedEnvironment::ScopedEnvironment(const Variables& variables) {
  for (const auto& [name, value] : variables) previous_[name] = get_variable(name);
  set_variables(variables);
}

ScopedEnvironment::~ScopedEnvironment() { set_variables(previous_); }

void silence_log_by_default() { setenv("FOOTHILL_LOG", "off", /*replace=*/0); }

std::optional<std::string> missing_simd_target() {
  const std::string wanted = get_variable("FOOTHILL_SIMD").value_or("");
  if (wanted.empty()) return std::nullopt;
  for (size_t i = 0; const char* target = foothillGetAvailableSimdTarget(i); ++i) {
    if (strcasecmp(target, wanted.c_str()) == 0) return std::nullopt;
  }
  return fmt::format("FOOTHILL_SIMD is {}, which this machine does not have", wanted);
}

}  // namespace foothill::test
