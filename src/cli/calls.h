// Finding the AscendCL functions that a file uses.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace foothill::cli {

inline constexpr std::string_view kPhaseOneSuffix = "GetWorkspaceSize";

struct Calls {
  std::map<std::string, size_t> used;  // with the first line, or 0 in a binary
  std::set<std::string> defined;       // the project's own, whatever their names
  bool pastes_names = false;           // a macro builds operators' names, which cannot be followed
};

// Whether the name is formed as those of the API's functions and types are.
bool is_acl_name(std::string_view name);

bool foothill_has(const std::string& function);

// C or C++.
Calls calls_in_source(std::string_view text);

// A program, library, object file or archive.
Calls calls_in_binary(const std::string& path);

}  // namespace foothill::cli
