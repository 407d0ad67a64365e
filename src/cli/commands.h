// The subcommands of `foothill`. Each returns the exit status.
#pragma once

#include <string>
#include <vector>

#include "environment.h"
#include "process.h"

namespace foothill::cli {

struct CheckFlags {
  bool wanted = false;
  bool counts_warnings = false;
  std::optional<std::string> sarif;
};

// Unless it checks, it becomes the program, so that the status and signals are this process's own.
int run(SettingFlags settings, const CheckFlags& checking, Words command);

// An empty name means all operators.
int ops(const SettingFlags& settings, const std::string& name, bool as_json);

// One line for each operator that has `part` in its name.
int list_ops(const SettingFlags& settings, const std::string& part);

int scan(const SettingFlags& settings, const std::vector<std::string>& paths, bool as_json);

int info(const SettingFlags& settings);

}  // namespace foothill::cli
