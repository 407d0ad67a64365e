#pragma once

#include <atomic>
#include <cstdint>

#include "backend/cpu/team.h"

namespace foothill::cpu {

// Sharing out work costs some microseconds, so a thread should get at least that much. The unit is
// moving one byte in the second-level cache.
inline constexpr int64_t kWorkPerThread = 256 << 10;

// All the threads or one, because OpenMP ends and restarts threads when a team's size changes.
inline int team_for(int threads, double work) { return work >= 2 * kWorkPerThread ? threads : 1; }

// The right to use more than one thread, which one caller has at a time: OpenMP would give every
// caller a team of its own.
class CoreClaim {
 public:
  explicit CoreClaim(int wanted)
      : threads_(wanted > 1 && can_start_team(wanted) &&
                         !taken.exchange(true, std::memory_order_acquire)
                     ? wanted
                     : 1) {}
  CoreClaim(const CoreClaim&) = delete;
  CoreClaim& operator=(const CoreClaim&) = delete;
  ~CoreClaim() {
    if (threads_ > 1) taken.store(false, std::memory_order_release);
  }

  [[nodiscard]] int threads() const { return threads_; }

 private:
  static inline constinit std::atomic<bool> taken = false;

  int threads_;
};

// Work on items [begin, end). Workers that run at once have different numbers, below `threads`.
using RangeTask = void (*)(const void* context, int worker, int64_t begin, int64_t end) noexcept;

// Shares out items [0, count) among at most `threads` workers, each in the standard floating-point
// mode. A caller that finds the cores taken by another works alone.
void parallel_for(int threads, int64_t count, RangeTask task, const void* context);

template <class Body>
void parallel_for(int threads, int64_t count, const Body& body) {
  // NOLINTNEXTLINE(bugprone-exception-escape): a worker's lists are sized for any step
  const RangeTask task = [](const void* context, int worker, int64_t begin, int64_t end) noexcept {
    (*static_cast<const Body*>(context))(worker, begin, end);
  };
  parallel_for(threads, count, task, &body);
}

}  // namespace foothill::cpu
