#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>

#include "core/error.h"
#include "runtime/command.h"
#include "runtime/deferred_releases.h"
#include "runtime/device.h"
#include "runtime/stream_list.h"
#include "runtime/stream_scratch.h"

namespace foothill {

enum class StreamKind : uint8_t { kCreated, kDefault };

// A queue of commands. It has no thread: whoever launches or waits does the work. While it has
// nothing queued, a caller may enter it and run a command with no lock; all else is the
// scheduler's.
class Stream {
 public:
  // A Stream object is reused, and its handle tells each use from the others. Null while closed.
  [[nodiscard]] const void* handle() const { return handle_.load(std::memory_order_acquire); }
  [[nodiscard]] Device& device() const { return *device_.load(std::memory_order_relaxed); }

  [[nodiscard]] StreamId id() const {
    return {number_.load(std::memory_order_relaxed), device().id()};
  }

  // Where there is a queue, a command counts as finished here once that has been given it.
  [[nodiscard]] Queue* device_queue() const {
    return device_queue_.load(std::memory_order_acquire);
  }
  [[nodiscard]] Worker& worker() const {
    Queue* queue = device_queue();
    return queue != nullptr ? static_cast<Worker&>(*queue) : device().backend();
  }

  // True if there is nothing to wait for or to report.
  [[nodiscard]] bool is_idle() const {
    return (gate_.load(std::memory_order_acquire) & kScheduled) == 0;
  }

  // False, having done nothing, unless the stream is idle and nobody else is inside.
  template <class Work>
  bool try_run(const void* handle, Work work) {
    uint8_t idle = 0;
    if (!gate_.compare_exchange_strong(idle, kEntered, std::memory_order_acquire)) return false;
    const std::unique_ptr<Stream, Leave> leave(this);
    if (handle != this->handle()) return false;
    work();
    return true;
  }

  StreamScratch scratch;  // for whoever runs the stream's command

  // From here on, the scheduler's lock must be held.

  [[nodiscard]] StreamId id_with_capture() const {
    return {id().number, id().device, capture.get()};
  }
  [[nodiscard]] Position end() { return {this, submitted_}; }
  [[nodiscard]] uint64_t finished() const { return submitted_ - queue_.size(); }

  // Lets callers enter, or stops them, after a change to `capture` or `fault`.
  void update_gate();

  [[nodiscard]] bool has_failed_collective() const {
    return fault && is_collective_failure(fault->status());
  }

  std::shared_ptr<Graph> capture;
  std::optional<Error> fault;  // the first failure that no wait has reported
  bool stops_on_failure = false;
  std::optional<ThreadId> subscriber;

 private:
  friend class Scheduler;
  friend class WaitChain;

  static constexpr uint8_t kEntered = 1;
  static constexpr uint8_t kScheduled = 2;

  // The command at the front stays in the queue until it has finished.
  enum class Front : uint8_t { kReady, kRunning, kAwaitsCallback, kInCollective };

  struct Queued {
    Task task;
    Ticket ticket = 0;
  };

  // A position further along the waits that hold the stream back. See WaitChain.
  struct Shortcut {
    [[nodiscard]] bool holds(uint64_t drops_now) const {
      return drops == drops_now && !position.reached();
    }

    Position position;
    uint64_t drops = 0;
  };

  struct Leave {
    void operator()(Stream* stream) const {
      if ((stream->gate_.fetch_sub(kEntered, std::memory_order_release) & kScheduled) != 0) wake();
    }
  };

  static void wake();
  [[nodiscard]] bool is_working() const {
    return front_ == Front::kRunning || (gate_ & kEntered) != 0;
  }
  [[nodiscard]] const Command& front_command() const { return *queue_.front().task; }
  // What the front command waits for. It counts as reached if that is no wait.
  [[nodiscard]] Position awaited() const {
    const auto* wait = std::get_if<Wait>(&front_command());
    return wait != nullptr ? wait->position : Position();
  }

  std::atomic<uint8_t> gate_ = kScheduled;
  std::atomic<const void*> handle_ = nullptr;
  std::atomic<Device*> device_ = nullptr;
  std::atomic<Queue*> device_queue_ = nullptr;
  std::atomic<int64_t> number_ = 0;
  std::deque<Queued> queue_;
  uint64_t submitted_ = 0;
  Front front_ = Front::kReady;
  Position last_callback_;
  Shortcut shortcut_;
  std::multimap<uint64_t, Stream*> held_waiters_;  // by the count of this one's that each awaits
  // Its places in the scheduler's lists.
  StreamList::Link work_link_{this};
  StreamList::Link fault_link_{this};
  StreamList::Link callback_link_{this};
};

// A stream as a caller named it.
struct StreamUse {
  // Fails if the stream has been destroyed since.
  void require_open() const;

  Stream& stream;
  const void* handle;
};

// A context is a device and a default stream, whose handle is the context's.
struct Context {
  [[nodiscard]] Device& device() const { return default_stream.device(); }

  Stream default_stream;
};

}  // namespace foothill
