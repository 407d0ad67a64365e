#include "observe/fault_handler.h"

#include <ucontext.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "core/cancellation.h"
#include "observe/guarded_pinned_memory.h"
#include "runtime/runtime.h"

namespace foothill::observe {
namespace {

struct Watched {
  uintptr_t hidden_begin;
  size_t hidden_size;
  GuardedPinnedMemory* pinned;
};

constinit Watched watched = {};
constinit struct sigaction earlier_handler = {};

bool calls_a_function(const struct sigaction& action) {
  return action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN;
}

// Does what the kernel would have done with the earlier action.
void pass_on(int signal, siginfo_t* info, void* context) {
  static constinit std::atomic<bool> was_reset = false;
  const bool was_sent = info->si_code <= 0;
  if (earlier_handler.sa_handler == SIG_IGN && was_sent) return;  // a fault cannot be ignored
  if (!calls_a_function(earlier_handler) ||
      ((earlier_handler.sa_flags & SA_RESETHAND) != 0 && was_reset.exchange(true))) {
    std::signal(signal, SIG_DFL);
    if (was_sent) raise(signal);  // a fault comes again by itself
  } else if ((earlier_handler.sa_flags & SA_SIGINFO) != 0) {
    earlier_handler.sa_sigaction(signal, info, context);
  } else {
    earlier_handler.sa_handler(signal);
  }
}

// This may be a small signal stack, and libdw needs a large one.
template <class Report>
void on_large_stack(Report report) {
  std::thread(report).join();
}

void stop_at_device_memory(uintptr_t address) {
  static constinit std::mutex reporting;
  static constinit bool has_reported = false;
  const std::lock_guard lock(reporting);
  if (!std::exchange(has_reported, true)) {
    on_large_stack([address, site = Site::of_fault()] {
      announce<&Observer::host_touched>(address, site);
      announce<&Observer::exiting>(false);
    });
  }
  std::signal(SIGSEGV, SIG_DFL);  // the instruction faults again, where a debugger shows it
}

// Nothing where the processor does not tell.
std::optional<bool> is_write([[maybe_unused]] const void* context) {
#ifdef __x86_64__
  constexpr greg_t kWriteBit = 2;  // of a page fault's error code
  return (static_cast<const ucontext_t*>(context)->uc_mcontext.gregs[REG_ERR] & kWriteBit) != 0;
#else
  return std::nullopt;
#endif
}

// No guard is the cause of such a fault, and it would come again for ever.
bool is_jump_to([[maybe_unused]] uintptr_t address, const void* context) {
  [[maybe_unused]] const auto& machine = static_cast<const ucontext_t*>(context)->uc_mcontext;
#if defined(__x86_64__)
  return static_cast<uintptr_t>(machine.gregs[REG_RIP]) == address;
#elif defined(__aarch64__)
  return machine.pc == address;
#else
  return false;
#endif
}

bool pass_guard(uintptr_t address, const void* context) {
  const auto is_readable =
      watched.pinned != nullptr ? watched.pinned->is_readable(address) : std::nullopt;
  if (!is_readable || is_jump_to(address, context)) return false;
  try {
    const bool writes = is_write(context).value_or(*is_readable);
    if (!Runtime::is_forked()) {
      on_large_stack([address, writes, site = Site::of_fault()] {
        announce<&Observer::host_touched_pinned>(address, writes, site);
      });
    }
  } catch (const std::exception&) {
    // With no thread or memory for a report, the program must still go on.
  }
  watched.pinned->let_pass(address);
  return true;
}

// The fault is the program's own instruction's, so more than the signal-safe functions will work.
void on_fault(int signal, siginfo_t* info, void* context) {
  if (info->si_code > 0) {
    const auto address = reinterpret_cast<uintptr_t>(info->si_addr);
    const int error = errno;
    const NoCancellation no_cancellation;
    if (address - watched.hidden_begin < watched.hidden_size) return stop_at_device_memory(address);
    const bool has_passed = pass_guard(address, context);
    errno = error;
    if (has_passed) return;
  }
  pass_on(signal, info, context);
}

}  // namespace

// With the earlier handler's mask and flags, so that it runs on the stack that it asked for and
// with the same signals blocked.
void install_fault_handler(uintptr_t hidden_begin, size_t hidden_size,
                           GuardedPinnedMemory* pinned) {
  watched = {hidden_begin, hidden_size, pinned};
  sigaction(SIGSEGV, nullptr, &earlier_handler);
  struct sigaction handler = earlier_handler;
  handler.sa_sigaction = on_fault;
  handler.sa_flags =
      SA_SIGINFO | (calls_a_function(earlier_handler)
                        ? earlier_handler.sa_flags & (SA_ONSTACK | SA_NODEFER | SA_RESTART)
                        : SA_RESTART);
  sigaction(SIGSEGV, &handler, nullptr);
}

bool has_fault_handler() {
  struct sigaction now = {};
  sigaction(SIGSEGV, nullptr, &now);
  return now.sa_sigaction == on_fault;
}

}  // namespace foothill::observe
