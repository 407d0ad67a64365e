#include "output_file.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cctype>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <fstream>

#include "compile.h"
#include "core/quote.h"
#include "failure.h"
#include "spelling.h"

namespace foothill::cli {
namespace {

namespace fs = std::filesystem;

struct OutputNames {
  const char* flag;
  const char* noun;
};

OutputNames names_of(Output kind) {
  constexpr OutputNames kNames[] = {
      {"--sarif", "a SARIF report"}, {"--trace", "a trace"}, {"--report", "a dry run's report"}};
  return kNames[static_cast<size_t>(kind)];
}

[[noreturn]] void refuse_output(Output kind, const std::string& path, const std::string& problem) {
  throw Failure(fmt::format("{} is {}{}", names_of(kind).flag, quote(path), problem));
}

[[noreturn]] void refuse_unwritable(Output kind, const std::string& path, int error) {
  refuse_output(kind, path, ", which cannot be written: " + reason(error));
}

// Where the links lead, even if no file is there yet.
fs::path target_of(fs::path path) {
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  for (int i = 0; i < kMostLinks && fs::is_symlink(path, ignored); ++i)
    path = path.parent_path() / fs::read_symlink(path, ignored);
  return fs::weakly_canonical(fs::current_path(ignored) / path, ignored);
}

bool is_same_file(const std::string& first, const std::string& second) {
  std::error_code ignored;
  if (fs::exists(first, ignored)) return fs::equivalent(first, second, ignored);
  return !target_of(first).empty() && target_of(first) == target_of(second);
}

bool is_earlier_output(Output kind, const fs::path& path) {
  std::string head(1024, '\0');
  std::ifstream file(path, std::ios::binary);
  head.resize(static_cast<size_t>(file.read(head.data(), std::ssize(head)).gcount()));
  std::erase_if(head, [](unsigned char byte) { return std::isspace(byte) != 0; });
  const auto has = [&](const char* part) { return head.find(part) != std::string::npos; };
  if (kind == Output::kDryRunReport) return head.starts_with(R"({"dry_run":)");
  if (kind == Output::kTrace) return head == "[]" || (head.starts_with("[{") && has(R"("ph":)"));
  return lower_case(target_of(path).extension().string()) == ".sarif" ||
         (head.starts_with(R"({"$schema":)") && has("sarif-"));
}

// Returns errno, or 0.
int write_and_close(std::FILE* file, std::string_view text) {
  if (file == nullptr) return errno;
  const int error = std::fwrite(text.data(), 1, text.size(), file) == text.size() ? 0 : errno;
  return std::fclose(file) == 0 ? error : errno;
}

// Returns errno, or 0.
int replace_file(const fs::path& path, std::string_view text) {
  const fs::path draft = path.parent_path() / fmt::format(".foothill-{}", getpid());
  sigset_t all;
  sigset_t usual_mask;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, &usual_mask);  // so that no draft is left behind
  const auto on_size_limit = std::signal(SIGXFSZ, SIG_IGN);
  unlink(draft.c_str());
  int error = write_and_close(std::fopen(draft.c_str(), "wx"), text);
  struct stat old = {};
  if (stat(path.c_str(), &old) == 0) chmod(draft.c_str(), old.st_mode);
  if (error == 0 && std::rename(draft.c_str(), path.c_str()) != 0) error = errno;
  if (error != 0) unlink(draft.c_str());
  std::signal(SIGXFSZ, SIG_IGN);  // discards one that is pending
  sigprocmask(SIG_SETMASK, &usual_mask, nullptr);
  std::signal(SIGXFSZ, on_size_limit);
  return error;
}

}  // namespace

void check_output(Output kind, const std::string& path, const Words& others) {
  const std::string forgotten = "; was the name of the output forgotten?";
  if (path.starts_with("--")) refuse_output(kind, path, ", which is a flag" + forgotten);
  if (is_source_file(path)) refuse_output(kind, path, ", which is a source file" + forgotten);
  if (kind == Output::kSarif && is_stream(path)) return;

  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  const bool is_there = fs::exists(status);
  if (is_there && !fs::is_regular_file(status))
    refuse_output(kind, path, "; it must name a regular file");
  for (const std::string& other : others) {
    if (is_same_file(path, other))
      refuse_output(kind, path, ", which the command also names; give the output its own file");
  }
  if (is_there && fs::file_size(path, error) > 0 && !is_earlier_output(kind, path)) {
    refuse_output(
        kind, path,
        fmt::format(", which exists and is not {}{} To replace that file, remove it first",
                    names_of(kind).noun, forgotten));
  }
  const fs::path written = is_there ? fs::path(path) : target_of(path).parent_path() / ".";
  if (access(written.c_str(), W_OK) != 0) refuse_unwritable(kind, path, errno);
}

bool is_stream(const std::string& path) {
  std::error_code ignored;
  return fs::is_fifo(path, ignored) || fs::is_character_file(path, ignored) ||
         fs::equivalent(path, "/dev/stdout", ignored) ||
         fs::equivalent(path, "/dev/stderr", ignored);
}

void write_output(Output kind, const std::string& path, std::string_view text) {
  int error = is_stream(path) ? write_and_close(std::fopen(path.c_str(), "a"), text)
                              : replace_file(target_of(path), text);
  // A file that is mounted into a container, or lies in a read-only folder, cannot be renamed over.
  if (error == EBUSY || error == EACCES || error == EPERM || error == EROFS)
    error = write_and_close(std::fopen(path.c_str(), "w"), text);
  if (error != 0) refuse_unwritable(kind, path, error);
}

}  // namespace foothill::cli
