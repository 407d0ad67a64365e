#pragma once

#include <fmt/format.h>
#include <pthread.h>

#include <map>
#include <optional>
#include <set>
#include <utility>

#include "core/error.h"
#include "runtime/command.h"
#include "runtime/deferred_releases.h"

namespace foothill {

inline ThreadId this_thread() { return pthread_self(); }

inline Error callback_dropped(ThreadId thread) {
  return {Status::kNoCallbackThread,
          fmt::format("a callback was dropped, since thread {}, which was to run it, has ended",
                      thread)};
}

// A callback whose turn has come.
struct Report {
  Callback callback;
  Position position;  // of the stream, once the callback is behind it
  StreamId stream;
};

// The threads that run callbacks, and what waits for them. The scheduler's lock guards it.
struct Reports {
  [[nodiscard]] auto first_for(ThreadId thread) const {
    const auto first = pending.lower_bound({thread, 0});
    return first != pending.end() && first->first.first == thread ? first : pending.end();
  }

  [[nodiscard]] bool has_any_for(ThreadId thread) const {
    return first_for(thread) != pending.end();
  }

  std::optional<Report> take_for(ThreadId thread) {
    const auto next = first_for(thread);
    if (next == pending.end()) return std::nullopt;
    const Report report = next->second;
    pending.erase(next);
    return report;
  }

  std::map<std::pair<ThreadId, Ticket>, Report> pending;
  std::multiset<ThreadId> subscribers;  // once for each stream
  std::set<ThreadId> ended;
};

}  // namespace foothill
