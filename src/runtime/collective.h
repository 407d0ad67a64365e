// Collectives as the streams see them: commands that only their communicator's thread runs.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/error.h"
#include "runtime/description.h"
#include "runtime/position.h"

namespace foothill {

namespace comm {
struct Call;
}  // namespace comm

class CollectiveQueue;

struct Collective {
  // As for a Launch.
  template <class Visit>
  void for_each_range(Visit visit) const {
    for (const std::span<const std::byte> range : ranges) visit(range.data(), range.size());
  }

  std::shared_ptr<CollectiveQueue> queue;
  std::shared_ptr<const comm::Call> call;
  std::vector<std::span<const std::byte>> ranges;
  SharedDescription description;
};

// One communicator's collectives, from all streams, in the order of their submission.
class CollectiveQueue {
 public:
  virtual ~CollectiveQueue() = default;

 protected:
  // Runs them on this thread, each when its stream has reached it, until the queue is closed and
  // empty.
  void serve();
  // Waits for those that are queued now. Fails if this thread's own callback holds one back.
  void await_turns();
  // Later submissions are refused.
  void close();

 private:
  friend class Scheduler;

  // Returns its failure, which becomes the stream's fault. No lock is held.
  virtual std::optional<Error> perform(const comm::Call& call) noexcept = 0;
  // Its stream will not go on with it, though the other ranks wait for that. The scheduler's lock
  // is held, and `perform` may be running.
  virtual void abandon(const comm::Call& call) noexcept = 0;

  struct Turn {
    Position position;  // of the stream, once the collective is behind it
    std::shared_ptr<const comm::Call> call;
  };

  // The scheduler's lock guards these.
  std::deque<Turn> turns_;
  std::condition_variable changed_;
  bool is_closed_ = false;
};

}  // namespace foothill
