// The variables that the commands set, for themselves and for the programs that they run.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace foothill::cli {

// The installation that this command is part of.
std::filesystem::path prefix();

// Does what packaging/set_env.sh does.
void enter_toolkit();

// Flags that stand for FOOTHILL_* variables.
struct SettingFlags {
  // Sets the variables, has the library check all settings, and returns the chip's full name.
  std::string apply() const;  // NOLINT(modernize-use-nodiscard): the name is not always needed

  std::optional<std::string> soc;
  std::optional<std::string> backend;
  std::optional<std::string> streams;
  std::optional<std::string> devices;
  std::optional<std::string> statistics;
  std::optional<std::string> trace;
  std::optional<std::string> checks;
  std::optional<std::string> suppressions;
  std::optional<std::string> strict;
  std::optional<std::string> memory;
  std::optional<std::string> dry_run;
  std::optional<std::string> report;
};

}  // namespace foothill::cli
