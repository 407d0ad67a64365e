// Turns a wait that will not end into a message. Its thread follows the notices of the other ranks,
// and the call that this rank is in.
#pragma once

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "comm/call.h"
#include "comm/link.h"
#include "comm/roster.h"
#include "comm/transport.h"
#include "comm/variables.h"
#include "core/error.h"

namespace foothill::comm {

inline constexpr auto kWatchInterval = std::chrono::milliseconds(100);
// For a notice to make its way round, or for the last bytes of a rank that has gone.
inline constexpr auto kTimeForNews = std::chrono::seconds(2);

// When a wait is logged.
inline Seconds late_after(Seconds timeout) {
  constexpr Seconds kUsually(10);
  return timeout.count() > 0 ? std::min(kUsually, timeout / 2) : kUsually;
}

class Watch {
 public:
  Watch(Roster roster, Link link, const Variables& variables);
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  // Tells the other ranks that this one has left.
  ~Watch();

  [[nodiscard]] const Roster& roster() const { return roster_; }
  // The communicator's failure: the first that any rank had, and so the same on all. It lasts.
  [[nodiscard]] std::optional<Error> failure() const;
  // Makes this the failure, unless another is first. It does not wait.
  void propose(const Error& error);
  // The communicator is being destroyed, so a call may no longer wait long for another rank.
  void hurry();

  // The rest is for the thread that performs the calls. Once there is a failure, each throws it.

  // Returns the number of collectives so far.
  uint64_t begin(const Call& call);
  // Every rank is known to be in the collective.
  void all_have_come();
  void await(Request& request, int peer);
  // The transport has failed towards that rank.
  [[noreturn]] void lose(int peer, const char* reason);
  // It never throws the failure. With an error, it returns the failure that was agreed on.
  std::optional<Error> end(const std::optional<Error>& error);

 private:
  struct Gone {
    Departure how;
    Clock::time_point time;
  };

  // These need the lock.
  void hear(const Notice& notice);
  void note_departure(const std::vector<int>& ranks, Departure how);
  void look_at_call(Clock::time_point now);
  void tell_progress();
  void propose_locked(const Error& error);
  void adopt(const Error& error);
  [[nodiscard]] bool holds_up_call(int rank) const;
  [[nodiscard]] bool has_root_died() const;
  [[nodiscard]] std::vector<int> missing() const;
  [[nodiscard]] std::string lateness(Seconds waited) const;
  [[nodiscard]] Error loss(const std::string& cause) const;
  void log(const std::string& text) const;

  void run() noexcept;

  const Roster roster_;
  const Seconds timeout_;
  const bool logs_;

  mutable std::mutex mutex_;
  std::condition_variable has_news_;
  Link link_;
  std::vector<Progress> progress_;  // by rank; the latest that each has told
  std::vector<std::optional<Gone>> gone_;
  std::optional<Error> proposed_;
  Clock::time_point proposed_at_;
  std::optional<Error> failure_;
  std::optional<Clock::time_point> hurried_at_;
  std::optional<Clock::time_point> leaves_by_;
  Clock::time_point logged_at_;
  bool has_told_progress_ = true;
  bool has_lost_rendezvous_ = false;

  // The call in progress, if any.
  const Call* call_ = nullptr;
  Request* awaited_ = nullptr;
  int awaited_peer_ = 0;
  bool awaits_all_ = false;
  bool has_complained_ = false;
  bool may_be_deadlocked_ = false;  // by what is new since the last search
  Clock::time_point moved_at_;

  std::thread thread_;
};

}  // namespace foothill::comm
