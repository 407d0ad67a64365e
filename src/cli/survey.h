#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "calls.h"

namespace foothill::cli {

struct Place {
  std::string file;
  size_t line;  // 0 in a binary
};

// The calls in some files and folders, taken as one project.
class Survey {
 public:
  // Throws if one of the paths itself cannot be read.
  explicit Survey(const std::vector<std::string>& paths);

  // Each operator counts once, under the name of its second phase.
  [[nodiscard]] std::map<std::string, Place> calls() const;

  size_t files = 0;
  std::vector<std::string> notes;  // on what could not be read

 private:
  void add_path(const std::filesystem::path& path);
  void add_folder(const std::filesystem::path& top);
  bool add_file(const std::filesystem::path& path);
  void follow_macros();

  std::map<std::string, Place> used_;
  std::set<std::string> defined_;
  std::map<Paste, std::string> pastes_;                      // with the file of each
  std::map<std::string, std::vector<MacroUse>> macro_uses_;  // by file
};

}  // namespace foothill::cli
