#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <utility>

namespace foothill {

// Numbers the commands of all streams in the order of their queuing.
using Ticket = uint64_t;

// Holds objects until every command that was queued before them has finished. Each object counts
// only the commands since the object before it, so a command that finishes changes one count.
class DeferredReleases {
 public:
  [[nodiscard]] Ticket next_ticket() const { return next_ticket_; }

  // They have the next tickets.
  void begin_commands(size_t count) {
    since_last_ += count;
    next_ticket_ += count;
  }

  void end_command(Ticket ticket) {
    const auto first_later = kept_.upper_bound(ticket);
    --(first_later != kept_.end() ? first_later->second.unfinished : since_last_);
    while (!kept_.empty() && kept_.begin()->second.unfinished == 0) kept_.erase(kept_.begin());
  }

  void keep(std::shared_ptr<const void> object) {
    if (kept_.empty() && since_last_ == 0) return;
    kept_.emplace(next_ticket_, Kept{since_last_, std::move(object)});
    since_last_ = 0;
  }

 private:
  struct Kept {
    size_t unfinished;
    std::shared_ptr<const void> object;
  };

  Ticket next_ticket_ = 0;
  size_t since_last_ = 0;  // unfinished commands that no object awaits
  std::multimap<Ticket, Kept> kept_;
};

}  // namespace foothill
