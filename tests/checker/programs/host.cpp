// Programs that use signals, cancellation and exit in ways that an observer must not disturb.
#include <pthread.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <thread>

#include "kit.h"

namespace mistakes {
namespace {

void launch_quietly(aclTensor* x) {
  ok(aclnnInplaceCeil(nullptr, 0, plan(aclnnInplaceCeilGetWorkspaceSize, x), nullptr));
}

[[noreturn]] void launch_for_ever() {
  ok(aclrtSetDevice(0));
  const Memory memory;
  for (const Tensor x(memory);;) launch_quietly(x);
}

void launch_on_another_thread() {
  std::thread(launch_for_ever).detach();
  usleep(5000);
}

void say(const char* text) { ok(write(STDOUT_FILENO, text, std::strlen(text)) < 0); }

// Tells what the kernel has set up for it. The second call ends the process.
void describe_delivery(int signal) {
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  stack_t stack;
  sigaltstack(nullptr, &stack);
  say(sigismember(&blocked, signal) == 1 ? "deferred, " : "not deferred, ");
  say(sigismember(&blocked, SIGUSR1) == 1 ? "masked, " : "not masked, ");
  say((stack.ss_flags & SS_ONSTACK) != 0 ? "own stack\n" : "usual stack\n");
  static int calls = 0;
  if (++calls == 2) _exit(7);
}

void describe_with_info(int signal, siginfo_t* info, void* /*context*/) {
  say(info->si_code > 0 && info->si_addr == reinterpret_cast<void*>(8) ? "at 8, " : "sent, ");
  describe_delivery(signal);
}

}  // namespace

// The argument has a word for each choice.
SCENARIO(crash_handler) {
  const auto has = [&](const char* word) { return argument.find(word) != std::string::npos; };
  static std::array<char, 1 << 18> own_stack;
  const stack_t stack = {own_stack.data(), 0, own_stack.size()};
  ok(sigaltstack(&stack, nullptr));
  struct sigaction action = {};
  action.sa_handler = has("ignore") ? SIG_IGN : has("default") ? SIG_DFL : describe_delivery;
  if (has("siginfo")) action.sa_sigaction = describe_with_info;
  if (has("mask")) sigaddset(&action.sa_mask, SIGUSR1);
  const std::map<std::string, unsigned> flags = {{"siginfo", SA_SIGINFO},
                                                 {"resethand", SA_RESETHAND},
                                                 {"nodefer", SA_NODEFER},
                                                 {"onstack", SA_ONSTACK}};
  for (const auto& [word, flag] : flags)
    action.sa_flags |= has(word.c_str()) ? static_cast<int>(flag) : 0;
  ok(sigaction(SIGSEGV, &action, nullptr));
  start();
  if (has("send")) {
    raise(SIGSEGV);
    say("survived\n");
  }
  if (has("device")) *static_cast<volatile char*>(allocate()) = 1;
  const volatile uintptr_t nowhere = 8;
  *reinterpret_cast<volatile char*>(nowhere) = 1;
}

// The thread makes findings, refusals and enough of a trace to flush it, all while it is cancelled.
SCENARIO(cancelled_thread) {
  const auto work = [](void* /*unused*/) -> void* {
    start();
    pthread_cancel(pthread_self());
    aclTensor* unwritten = describe(allocate());
    for (int i = 0; i < 1000; ++i) launch_quietly(unwritten);
    ok(aclrtSetDevice(-1) == 0);
    ok(aclFinalize());
    std::fputs("came to its own cancellation point\n", stdout);  // into the buffer
    pthread_testcancel();
    return nullptr;
  };
  pthread_t thread{};
  void* result = nullptr;
  ok(pthread_create(&thread, nullptr, work, nullptr));
  ok(pthread_join(thread, &result));
  ok(result != PTHREAD_CANCELED);
}

SCENARIO(cancelled_at_exit) {
  start();
  launch_quietly(describe(allocate()));
  pthread_cancel(pthread_self());
}

// The argument is the signal, which comes as soon as the trace has grown a few times.
SCENARIO(killed) {
  start();
  launch_on_another_thread();
  const auto size = [] { return std::filesystem::file_size(std::getenv("FOOTHILL_TRACE")); };
  for (int i = 0; i < 3; ++i) {
    for (const auto earlier = size(); size() == earlier;) std::this_thread::yield();
  }
  kill(getpid(), std::stoi(argument));
  pause();
}

// The argument is the largest size of a file.
SCENARIO(out_of_room) {
  const rlimit limit = {std::stoul(argument), RLIM_INFINITY};
  ok(setrlimit(RLIMIT_FSIZE, &limit));
  start();
  const Memory unwritten(kBytes, false);
  const Tensor x(unwritten);
  for (int i = 0; i < 2000; ++i) launch_quietly(x);
}

SCENARIO(exit_while_launching) {
  start();
  launch_on_another_thread();
}

SCENARIO(exit_from_signal_handler) {
  start();
  // NOLINTNEXTLINE(bugprone-signal-handler): programs do this on Ctrl-C
  std::signal(SIGVTALRM, [](int /*signal*/) { std::exit(5); });
  const itimerval soon = {{}, {0, 10000}};
  ok(setitimer(ITIMER_VIRTUAL, &soon, nullptr));
  for (;;) aclrtGetSocName();
}

SCENARIO(static_destructor) {
  static const struct Late {
    ~Late() {
      const Memory unwritten(kBytes, false);
      launch_quietly(Tensor(unwritten));
      ok(aclrtSynchronizeDevice());
    }
  } late;
  start();
}

SCENARIO(refused_phases) {
  start();
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  show(aclnnInplaceCeilGetWorkspaceSize(nullptr, &size, &executor));
  show(aclnnInplaceCeil(nullptr, 0, nullptr, nullptr));
  show(aclrtSetDevice(-1));
}

}  // namespace mistakes
