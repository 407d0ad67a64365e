#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "calls.h"
#include "macros.h"

namespace foothill::cli {

// The calls in some files and folders, taken as one project.
class Survey {
 public:
  struct Need {
    const char* kind;  // "function", "header" or "library"
    Place place;
  };

  // Throws if one of the paths itself cannot be read.
  explicit Survey(const std::vector<std::string>& paths);

  // The functions that are called, and the vendor's files that neither Foothill nor the project
  // has. Each operator counts once, under the name of its second phase.
  [[nodiscard]] std::map<std::string, Need> needs() const;

  std::deque<std::string> files;  // those that were read, which every Place points into
  std::map<std::string, std::vector<std::string>> skipped;  // files of other languages, by language
  std::vector<std::string> notes;                           // on all that was not read
  bool is_incomplete = false;  // a note is about C, C++ or a binary that should have been read

 private:
  void add_path(const std::filesystem::path& path);
  void add_folder(const std::filesystem::path& top);
  void add_entry(const std::filesystem::path& path, bool is_top,
                 std::vector<std::filesystem::path>& pending);
  bool add_file(const std::filesystem::path& path);
  void add_calls(const std::filesystem::path& path, Calls calls);
  void add_own_file(const std::filesystem::path& path);
  void note_omissions();
  void note_failure(const std::string& note);

  Places used_;
  std::set<std::string> defined_;
  std::map<std::string, Need> absent_files_;
  std::set<std::string> own_files_;  // by each name that could be taken for the vendor's
  Macros macros_;
  std::set<std::filesystem::path> folders_;   // those that were read, with no link in their paths
  std::vector<std::filesystem::path> links_;  // to folders, or to sources that are gone
};

}  // namespace foothill::cli
