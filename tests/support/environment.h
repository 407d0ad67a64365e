// The environment variables that a test program runs under.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace foothill::test {

// The exit status that CTest counts as a skip.
inline constexpr int kSkipExitStatus = 77;

// Values by variable name; std::nullopt unsets the variable.
using Variables = std::map<std::string, std::optional<std::string>>;

// Changes variables for as long as it lives.
class ScopedEnvironment {
 public:
  explicit ScopedEnvironment(const Variables& variables);
  ~ScopedEnvironment();
  ScopedEnvironment(const ScopedEnvironment&) = delete;
  ScopedEnvironment& operator=(const ScopedEnvironment&) = delete;

 private:
  Variables previous_;
};

// Keeps expected errors off stderr, unless the user has set FOOTHILL_LOG.
void silence_log_by_default();

// Why the program must be skipped, if FOOTHILL_SIMD names a target that this machine lacks.
std::optional<std::string> missing_simd_target();

}  // namespace foothill::test
