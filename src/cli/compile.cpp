#include "compile.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <filesystem>

#include "core/quote.h"
#include "environment.h"
#include "failure.h"
#include "process.h"
#include "spelling.h"

namespace foothill::cli {
namespace {

namespace fs = std::filesystem;

sigset_t awaited_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM}) sigaddset(&signals, signal);
  return signals;
}

fs::path temporary_folder() {
  const char* folder = std::getenv("TMPDIR");
  return folder != nullptr && *folder != '\0' ? folder : "/tmp";
}

// A folder that is removed even if the user interrupts, because signals wait until it is gone.
class Scratch {
 public:
  Scratch() : path_(temporary_folder() / "foothill-XXXXXX") {
    const sigset_t signals = awaited_signals();
    sigprocmask(SIG_BLOCK, &signals, &usual_mask_);
    if (mkdtemp(path_.data()) == nullptr) {
      throw Failure(fmt::format("cannot make {}: {}; set TMPDIR", quote(path_), reason(errno)));
    }
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
    sigprocmask(SIG_SETMASK, &usual_mask_, nullptr);
  }

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const sigset_t& usual_mask() const { return usual_mask_; }

 private:
  std::string path_;
  sigset_t usual_mask_{};
};

// Returns the exit status.
int spawn_and_wait(Words words, const sigset_t& mask) {
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
  posix_spawnattr_setsigmask(&attributes, &mask);
  const auto on_child_end = std::signal(SIGCHLD, SIG_DFL);  // an ignored one would never come
  pid_t child = 0;
  const int error =
      posix_spawn(&child, words[0].c_str(), nullptr, &attributes, as_argv(words).data(), environ);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) throw Failure(fmt::format("cannot start the compiler: {}", reason(error)));
  int status = 0;
  const sigset_t signals = awaited_signals();
  int ending = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    const int signal = sigwaitinfo(&signals, nullptr);
    if (signal > 0 && signal != SIGCHLD) kill(child, ending = signal);
  }
  if (ending != 0) raise(ending);
  std::signal(SIGCHLD, on_child_end);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}

}  // namespace

bool is_source_file(const std::string& path) {
  const std::string kind = lower_case(fs::path(path).extension().string());
  return kind == ".c" || kind == ".cc" || kind == ".cpp" || kind == ".cxx" || kind == ".c++";
}

int compile(const std::string& source, Purpose purpose) {
  const bool is_c = source.ends_with(".c");
  if (access(source.c_str(), R_OK) != 0) {
    throw Failure(fmt::format("cannot read {}: {}", quote(source), reason(errno)), kNotFound);
  }
  const Scratch scratch;
  const std::string program = scratch.path() + "/program";
  const std::string root = prefix();
  // The shell only splits the compiler's variables into words; all else reaches it as arguments.
  const char* script =
      is_c ? R"(level=$1; shift; exec ${CC:-cc} $level $CFLAGS -x c "$@" $LDFLAGS $LDLIBS)"
           : R"(level=$1; shift; exec ${CXX:-c++} $level $CXXFLAGS -x c++ "$@" $LDFLAGS $LDLIBS)";
  const bool looks_like_a_flag = source.starts_with('-') || source.starts_with('@');
  // One library is named as a file, since Clang warns of an "-x none" that no file follows.
  const int status = spawn_and_wait(
      {"/bin/sh", "-fc", script, "foothill", purpose == Purpose::kCheck ? "-Og -g" : "-O2",
       looks_like_a_flag ? "./" + source : source, "-x", "none", "-o", program,
       "-I" + root + "/include", "-I" + root + "/include/aclnn", "-I" + root + "/include/aclnnop",
       "-L" + root + "/lib64", root + "/lib64/libascendcl.so", "-lnnopbase", "-lopapi", "-lm",
       "-pthread"},
      scratch.usual_mask());
  if (status == kNotFound) {
    throw Failure(fmt::format("there is no compiler; install g++, or set {}", is_c ? "CC" : "CXX"),
                  kNotFound);
  }
  if (status != 0) {
    throw Failure(
        fmt::format("{} did not compile; `foothill scan` tells whether it calls something "
                    "that Foothill lacks",
                    quote(source)),
        1);
  }
  return open(program.c_str(), O_RDONLY | O_CLOEXEC);
}

}  // namespace foothill::cli
