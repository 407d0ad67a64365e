#include "outcome.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace foothill::test {

ScratchFolder::ScratchFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "foothill-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string contents_of(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

Outcome run_mistakes(std::vector<std::string> arguments, Settings settings) {
  const ScratchFolder folder;
  settings.emplace("FOOTHILL_CHECK_LOG", folder / "log");
  settings.emplace("FOOTHILL_LOG", "on");
  arguments.insert(arguments.begin(), FOOTHILL_MISTAKES);
  std::vector<char*> argv(arguments.size() + 1);
  for (size_t i = 0; i < arguments.size(); ++i) argv[i] = arguments[i].data();

  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    const rlimit no_core = {0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    alarm(60);
    for (const auto& [name, value] : settings) setenv(name.c_str(), value.c_str(), 1);
    if (std::freopen((folder / "output").c_str(), "w", stdout) != nullptr &&
        std::freopen((folder / "errors").c_str(), "w", stderr) != nullptr) {
      execv(argv[0], argv.data());
    }
    _exit(127);
  }
  int status = 0;
  waitpid(child, &status, 0);
  Outcome outcome = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                     contents_of(folder / "output"),
                     contents_of(folder / "errors"),
                     {}};
  std::ifstream log(folder / "log");
  for (std::string line; std::getline(log, line);) {
    if (auto record = nlohmann::json::parse(line); record.contains("check"))
      outcome.findings.push_back(record);
  }
  return outcome;
}

}  // namespace foothill::test
