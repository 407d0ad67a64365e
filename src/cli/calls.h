// Finding the AscendCL functions that a file uses.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace foothill::cli {

inline constexpr std::string_view kPhaseOneSuffix = "GetWorkspaceSize";

struct Macro {
  // The number of parameters, if the word is none of them.
  [[nodiscard]] size_t index_of(std::string_view word) const {
    return static_cast<size_t>(std::ranges::find(parameters, word) - parameters.begin());
  }

  std::string name;
  std::vector<std::string> parameters;
};

struct MacroUse {
  std::string macro;
  std::vector<std::string> arguments;  // each one word, or else empty
  Macro within;                        // with no name outside a definition
  size_t line;
};

// A macro, and which of its arguments it appends to "aclnn".
using Paste = std::pair<std::string, size_t>;

struct Calls {
  // Functions, and headers that Foothill lacks. Each has its first line, or 0 in a binary.
  std::map<std::string, size_t> used;
  std::set<std::string> defined;  // the project's own, whatever their names
  std::set<Paste> pastes;
  std::vector<MacroUse> macro_uses;
};

// Whether the name is formed as those of the API's functions and types are.
bool is_acl_name(std::string_view name);

inline bool is_phase_one(std::string_view name) {
  return name.starts_with("aclnn") && name.ends_with(kPhaseOneSuffix) && is_acl_name(name);
}

bool foothill_has(const std::string& function);

// C or C++.
Calls calls_in_source(std::string_view text);

// A program, library, object file or archive.
Calls calls_in_binary(const std::string& path);

}  // namespace foothill::cli
