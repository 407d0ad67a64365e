#include "process.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

#include "failure.h"

namespace foothill::cli {

std::string reason(int error) { return std::generic_category().message(error); }

std::vector<char*> as_argv(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

int supervise(const std::function<int()>& body) {
  sigset_t signals;
  sigset_t usual_mask;
  sigemptyset(&signals);
  for (const int signal : {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM}) {
    sigaddset(&signals, signal);
  }
  sigprocmask(SIG_BLOCK, &signals, &usual_mask);
  const auto on_child_end = std::signal(SIGCHLD, SIG_DFL);  // an ignored one would never come
  const pid_t child = fork();
  if (child < 0)
    throw Failure(fmt::format("cannot start a process: {}", reason(errno)), kCannotRun);
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGCHLD, on_child_end);
    sigprocmask(SIG_SETMASK, &usual_mask, nullptr);
    _exit(guarded("foothill", body));
  }
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    siginfo_t sent;
    const int signal = sigwaitinfo(&signals, &sent);
    // Those from the terminal have reached the child too.
    if (signal > 0 && signal != SIGCHLD && sent.si_code != SI_KERNEL) kill(child, signal);
  }
  return status;
}

void die_of(int signal) {
  const rlimit no_core = {0, 0};  // it would replace the child's
  setrlimit(RLIMIT_CORE, &no_core);
  sigset_t only;
  sigemptyset(&only);
  sigaddset(&only, signal);
  std::signal(signal, SIG_DFL);
  sigprocmask(SIG_UNBLOCK, &only, nullptr);
  raise(signal);
  _exit(128 + signal);
}

}  // namespace foothill::cli
