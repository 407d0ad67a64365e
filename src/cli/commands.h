// The subcommands of `foothill`. Each returns the exit status.
#pragma once

#include <string>
#include <vector>

#include "environment.h"

namespace foothill::cli {

// Becomes the program, so that its status and signals are this process's own.
[[noreturn]] void run(const SettingFlags& settings, std::vector<std::string> command);

// An empty name means all operators.
int ops(const SettingFlags& settings, const std::string& name, bool as_json);

int scan(const SettingFlags& settings, const std::vector<std::string>& paths, bool as_json);

int info(const SettingFlags& settings);

}  // namespace foothill::cli
