#include "backend/cpu/team.h"

#include <omp.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstring>
#include <mutex>

#include "backend/cpu/address_room.h"
#include "core/cancellation.h"
#include "core/settings.h"

// Whether the process has never had a second thread; a child of fork inherits it. From glibc 2.32.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-*)
extern "C" [[gnu::weak]] char __libc_single_threaded;

namespace foothill::cpu {
namespace {

// GCC's OpenMP keeps a pool of threads for each thread that has led a team. The thread that forks
// takes its pool into the child, without the threads, and would wait for them for ever.
constinit thread_local bool may_have_dead_pool = false;
constinit thread_local int largest_started = 1;
constinit thread_local int least_refused = kMaxThreads + 1;

bool was_forked_without_exec() {
  std::array<char, 512> line{};
  std::FILE* file = std::fopen("/proc/self/stat", "re");
  if (file == nullptr) return false;
  const bool was_read = std::fread(line.data(), 1, line.size() - 1, file) > 0;
  std::fclose(file);
  const char* after_name = was_read ? std::strrchr(line.data(), ')') : nullptr;
  constexpr unsigned kForkNoExec = 0x40;  // PF_FORKNOEXEC
  unsigned flags = 0;
  return after_name != nullptr &&
         std::sscanf(after_name, ") %*c %*d %*d %*d %*d %*d %u", &flags) == 1 &&
         (flags & kForkNoExec) != 0;
}

constinit bool was_loaded_after_fork = false;

bool may_have_had_threads() {
  return &__libc_single_threaded == nullptr || __libc_single_threaded == 0;
}

[[gnu::constructor]] void watch_for_dead_pools() {
  was_loaded_after_fork = may_have_had_threads() && was_forked_without_exec();
  pthread_atfork(nullptr, nullptr, [] { may_have_dead_pool |= may_have_had_threads(); });
}

// OpenMP ends the process if the system refuses a thread, so they are tried first.
bool system_grants_threads(int count) {
#ifdef KMP_VERSION_MAJOR
  constexpr size_t kHeapOfEach = size_t{80} << 20;  // LLVM's threads allocate as they start
#else
  constexpr size_t kHeapOfEach = 0;
#endif
  const auto pass_gate = [](void* gate) -> void* {
    const std::lock_guard lock(*static_cast<std::mutex*>(gate));
    return nullptr;
  };
  const NoCancellation no_cancellation;
  std::array<pthread_t, kMaxThreads> threads;
  std::mutex gate;
  int started = 0;
  gate.lock();
  while (started < count && pthread_create(&threads[started], nullptr, pass_gate, &gate) == 0)
    ++started;
  const bool has_room_for_bookkeeping =
      has_address_room(kOpenMpBookkeeping + kHeapOfEach * static_cast<size_t>(count));
  gate.unlock();
  for (int i = 0; i < started; ++i) pthread_join(threads[i], nullptr);
  return started == count && has_room_for_bookkeeping;
}

}  // namespace

bool has_started_team() { return largest_started > 1; }

bool can_start_team(int threads) {
  if (may_have_dead_pool || threads >= least_refused) return false;
  if (threads > largest_started) {
    may_have_dead_pool = was_loaded_after_fork && syscall(SYS_gettid) == getpid();
    if (may_have_dead_pool) return false;
    const bool granted = system_grants_threads(threads - largest_started);
    (granted ? largest_started : least_refused) = threads;
    if (!granted) return false;
  }
  // Within the host's own parallel region, the cores are in use already.
  return omp_get_level() == 0;
}

}  // namespace foothill::cpu
