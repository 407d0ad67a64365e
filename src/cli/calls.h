// Finding the AscendCL functions that a file uses.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "macros.h"
#include "source_text.h"

namespace foothill::cli {

inline constexpr std::string_view kPhaseOneSuffix = "GetWorkspaceSize";

struct Calls {
  std::map<std::string, size_t> used;     // each function with its first line, or 0 in a binary
  std::set<std::string> defined;          // the project's own, whatever their names
  std::map<std::string, size_t> headers;  // those named as the vendor's are
  std::set<std::string> libraries;        // likewise
  std::vector<std::string> doubts;        // why the file may have more
};

// Whether the name is formed as those of the API's functions and types are.
bool is_acl_name(std::string_view name);

inline bool is_phase_one(std::string_view name) {
  return name.starts_with("aclnn") && name.ends_with(kPhaseOneSuffix) && is_acl_name(name);
}

bool foothill_has(const std::string& function);

// C or C++. The calls that go through macros are left to `macros`, which keeps `file`.
Calls calls_in_source(const SourceText& source, std::string_view file, Macros& macros);

// Takes a file's first 8 bytes.
bool is_binary(std::string_view head);

// A program, library, object file or archive.
Calls calls_in_binary(const std::string& path);

}  // namespace foothill::cli
