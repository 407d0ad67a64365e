#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include "commands.h"
#include "compile.h"
#include "core/file_identity.h"
#include "core/quote.h"
#include "failure.h"
#include "output_file.h"
#include "sarif.h"
#include "spelling.h"

namespace foothill::cli {
namespace {

constexpr int kFoundErrors = 3;

// `compiled` is a descriptor for the program, or negative if the command names it.
[[noreturn]] void become(Words command, int compiled) {
  const std::string name = command[0];
  if (compiled >= 0) {
    fexecve(compiled, as_argv(command).data(), environ);
    throw Failure(fmt::format("cannot run the compiled program: {}; set TMPDIR to a folder where "
                              "programs may run",
                              reason(errno)),
                  kCannotRun);
  }
  execvp(name.c_str(), as_argv(command).data());
  const int error = errno;
  const bool is_here = name.find('/') == std::string::npos && access(name.c_str(), X_OK) == 0;
  throw Failure(
      fmt::format(
          "cannot run {}: {}{}", quote(name), reason(error),
          error == ENOENT && is_here ? "; did you mean " + printable("./" + name) + "?" : ""),
      error == ENOENT ? kNotFound : kCannotRun);
}

bool is_checking() {
  const char* value = std::getenv("FOOTHILL_CHECK");
  std::string word;
  std::istringstream(lower_case(value != nullptr ? value : "")) >> word;
  return !word.empty() && word != "off" && word != "0" && word != "false" && word != "no";
}

// The program may change its folder before it starts the runtime.
void make_absolute(std::optional<std::string>& path) {
  if (path && !path->empty()) path = std::filesystem::absolute(*path);
}

void check_outputs(const SettingFlags& settings, const CheckFlags& checking, Words others) {
  if (settings.suppressions) others.push_back(*settings.suppressions);
  if (checking.sarif) {
    check_output(Output::kSarif, *checking.sarif, others);
    others.push_back(*checking.sarif);
  }
  for (const auto& [kind, flag] : {std::pair(Output::kTrace, settings.trace),
                                   std::pair(Output::kDryRunReport, settings.report)}) {
    std::string path = flag.value_or("");
    path.erase(path.find_last_not_of(" \t\r\n") + 1);  // as the library reads its variable
    if (path.empty()) continue;
    check_output(kind, path, others);
    others.push_back(path);
  }
}

// Test runners keep their children's stderr to themselves. Each report is printed once, however
// many processes have made it.
void print_unseen(const std::vector<nlohmann::json>& findings) {
  constexpr size_t kMostShown = 25;  // of each kind, as in a process
  const std::string here = identity_of_stderr();
  std::set<std::string> seen;
  for (const nlohmann::json& finding : findings) {
    if (finding.value("printed_to", here) == here) seen.insert(finding.value("text", ""));
  }
  std::map<std::string, size_t> counts;
  for (const nlohmann::json& finding : findings) {
    const std::string text = finding.value("text", "");
    if (seen.insert(text).second && counts[finding.at("check")]++ < kMostShown)
      fmt::print(stderr, "{}", text);
  }
  for (const auto& [check, count] : counts) {
    if (count > kMostShown)
      fmt::print(stderr, "foothill: [{}] {} more are not shown; SARIF has them all\n",
                 printable(check), count - kMostShown);
  }
}

// Every process that the program starts adds its findings to one log, which only this one keeps.
int run_checked(const Words& command, int compiled, const CheckFlags& checking) {
  const std::optional<std::string>& sarif = checking.sarif;
  const int descriptor = memfd_create("findings", MFD_CLOEXEC);
  if (descriptor < 0)
    throw Failure(fmt::format("cannot make the checker's log: {}", reason(errno)));
  const std::string log_path = fmt::format("/proc/{}/fd/{}", getpid(), descriptor);
  const int status = supervise([&]() -> int {
    setenv("FOOTHILL_CHECK_LOG", log_path.c_str(), 1);
    become(command, compiled);
  });

  const char* outer_path = std::getenv("FOOTHILL_CHECK_LOG");
  std::ofstream outer_log(outer_path != nullptr ? outer_path : "", std::ios::app);
  std::ifstream log(log_path);
  std::vector<nlohmann::json> findings;
  bool was_checked = false;
  for (std::string line; std::getline(log, line); was_checked = true) {
    // A process that was killed may have left half a line.
    auto record = nlohmann::json::parse(line, nullptr, false);
    if (record.contains("check")) {
      findings.push_back(record);
      record["printed_to"] = identity_of_stderr();
      line = record.dump();
    }
    outer_log << line + '\n' << std::flush;
  }
  print_unseen(findings);
  if (sarif) write_output(Output::kSarif, *sarif, sarif_of(findings, command[0], was_checked));
  if (WIFSIGNALED(status)) die_of(WTERMSIG(status));
  if (WEXITSTATUS(status) != 0) return WEXITSTATUS(status);
  if (!was_checked)
    fmt::print(
        stderr,
        "foothill: nothing was checked, since the program never started Foothill's runtime\n");
  const auto is_error = [](const nlohmann::json& finding) {
    return finding.at("severity") == "error";
  };
  const auto errors = std::ranges::count_if(findings, is_error);
  const auto warnings = checking.counts_warnings ? std::ssize(findings) - errors : 0;
  if (errors + warnings == 0) return 0;
  fmt::print(
      stderr, "foothill: {} error{}{} in all, so the exit status is {}\n", errors,
      errors == 1 ? "" : "s",
      warnings > 0 ? fmt::format(" and {} warning{}", warnings, warnings == 1 ? "" : "s") : "",
      kFoundErrors);
  return kFoundErrors;
}

}  // namespace

int run(SettingFlags settings, const CheckFlags& checking, Words command) {
  const bool needs_checks = checking.wanted || checking.sarif || checking.counts_warnings;
  const bool is_asked = needs_checks || settings.suppressions || settings.checks;
  // As from an unset variable in a script, which must not pass unchecked.
  if (settings.checks && settings.checks->find_first_not_of(" \t\r\n") == std::string::npos)
    settings.checks.reset();
  if (is_asked && !settings.checks && !is_checking()) settings.checks = "on";
  check_outputs(settings, checking, command);
  make_absolute(settings.suppressions);
  make_absolute(settings.trace);
  make_absolute(settings.report);
  if (settings.report) settings.dry_run = "on";
  settings.apply();
  if (needs_checks && !is_checking()) {
    throw Failure(fmt::format("--checks is {}; with --check or --sarif, it must name a check",
                              quote(settings.checks.value_or(""))));
  }
  // If this run is cut short, the findings of an earlier one must not pass for its own.
  if (checking.sarif && !is_stream(*checking.sarif))
    write_output(Output::kSarif, *checking.sarif, sarif_of({}, command[0], false));
  if (settings.report && !settings.report->empty()) {
    write_output(Output::kDryRunReport, *settings.report, "");
    // The command inherits this lock, so each of its processes adds to the report in turn.
    flock(open(settings.report->c_str(), O_RDONLY | O_NONBLOCK), LOCK_SH);
  }
  enter_toolkit();
  const Purpose purpose = is_checking() ? Purpose::kCheck : Purpose::kRun;
  const int compiled = is_source_file(command[0]) ? compile(command[0], purpose) : -1;
  if (purpose == Purpose::kRun) become(std::move(command), compiled);
  return run_checked(command, compiled, checking);
}

}  // namespace foothill::cli
