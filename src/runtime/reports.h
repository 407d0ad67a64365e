#pragma once

#include <fmt/core.h>
#include <pthread.h>

#include <algorithm>
#include <deque>
#include <optional>
#include <set>

#include "core/error.h"
#include "runtime/command.h"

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
    return std::ranges::find(pending, thread,
                             [](const Report& report) { return report.callback.thread; });
  }

  [[nodiscard]] bool has_any_for(ThreadId thread) const {
    return first_for(thread) != pending.end();
  }

  std::optional<Report> take_for(ThreadId thread) {
    const auto next = first_for(thread);
    if (next == pending.end()) return std::nullopt;
    const Report report = *next;
    pending.erase(next);
    return report;
  }

  std::deque<Report> pending;
  std::multiset<ThreadId> subscribers;  // once for each stream
  std::set<ThreadId> ended;
};

}  // namespace foothill
