// Runs the programs in programs/, each in a process of its own.
#pragma once

#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>
#include <vector>

namespace foothill::test {

using Settings = std::map<std::string, std::string>;

class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  [[nodiscard]] std::string operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

struct Outcome {
  int status;  // as a shell gives it
  std::string output;
  std::string errors;
  std::vector<nlohmann::json> findings;
};

// With no arguments, it lists the programs.
Outcome run_mistakes(std::vector<std::string> arguments, Settings settings);

inline Outcome run_scenario(const std::string& name, const std::string& argument,
                            Settings settings) {
  return run_mistakes({"scenario", name, argument}, std::move(settings));
}

std::string contents_of(const std::string& path);

}  // namespace foothill::test
