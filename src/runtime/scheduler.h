// Runs queued commands in order. One lock guards all queues, and is never held while a command or
// a callback runs. A wait only ever names earlier commands, so streams alone cannot form a cycle.
#pragma once

#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "core/settings.h"
#include "runtime/reports.h"
#include "runtime/stream.h"

namespace foothill {

// How long to wait for other threads. Work that can run is run in any case.
struct Patience {
  static Patience poll() { return {Clock::time_point()}; }
  // For work that another thread is doing, but not for a callback, which may never be run.
  static Patience for_work() { return {std::nullopt, false}; }

  std::optional<Clock::time_point> deadline = std::nullopt;
  bool for_callbacks = true;
};

class Scheduler {
 public:
  static constexpr size_t kMaxQueued = 1024;

  static inline constinit std::atomic<StreamPolicy> policy = StreamPolicy::kEager;
  static bool is_eager() { return policy.load(std::memory_order_relaxed) == StreamPolicy::kEager; }

  void open(Stream& stream, const void* handle, Device& device, StreamKind kind);
  // Drops whatever is still queued.
  void close(Stream& stream);
  void reset(Stream& stream);
  void unsubscribe(Stream& stream);

  // Queues the tasks, or adds them to the stream's capture. It changes nothing if it fails.
  Position enqueue(StreamUse use, std::span<const Task> tasks);
  // Under the eager policy, runs up to the position unless a callback holds it back.
  void start(Position position);

  // Runs the position's stream, and those that it waits for. False if patience ran out. Fails if
  // the wait could never end.
  bool advance(Position target, Patience patience = {});
  // The same, for all that is queued now on one device or, if that is null, on any.
  bool advance_all(const Device* device, Patience patience = {});
  // Waits for the work that the stream has given to its device. False if the deadline came first.
  bool finish_device_queue(const Stream& stream, Deadline deadline = std::nullopt);
  // Runs the streams that have callbacks queued, until one is ready for this thread or none can go
  // on.
  void advance_callbacks();

  // Fails with the first fault of a stream of the device.
  void report_faults(const Device& device);
  void set_fault(Stream& stream, const Error& error);
  void report_fault(Stream& stream);

  // Lets a stream go on past a callback, and under the eager policy runs all that this held.
  void finish(const Report& report);

  // Holds an object until all that is queued now has finished.
  void keep_for_queued_work(std::shared_ptr<const void> object);

  void notify() {
    ++changes_;
    changed_.notify_all();
  }
  // Until something changes. False if the deadline has passed.
  bool sleep(std::optional<Clock::time_point> deadline);
  // For a callback, and for commands.
  template <class Work>
  void unlocked(Work work) {
    const std::unique_ptr<std::mutex, Relock> relock(&mutex_);
    mutex_.unlock();
    work();
  }

  Reports reports;

 private:
  friend class Schedule;

  struct Relock {
    void operator()(std::mutex* mutex) const { mutex->lock(); }
  };

  struct Kept {
    std::vector<Position> until;
    std::shared_ptr<const void> object;
  };

  static Stream& holding_back(Position target);
  void clear_fault(Stream& stream);
  void start_held();
  void run_command(Stream& stream, const Command& command);
  void run_front(Stream& stream);
  void post(Stream& stream, const Callback& callback);
  void drop_front(Stream& stream);
  void await_callback(Position target, Clock::time_point& complain_at);
  [[nodiscard]] std::vector<Position> ends(const Device* device) const;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  uint64_t changes_ = 0;
  int64_t created_streams_ = 0;
  int64_t default_streams_ = 0;
  std::vector<Stream*> active_;  // those with a queue or a fault
  std::map<ThreadId, Position> awaiting_callback_;
  std::vector<Kept> kept_;
};

// The way to the process's one scheduler: it holds the lock for as long as it lives.
class Schedule {
 public:
  Schedule() : scheduler_(instance()), lock_(scheduler_.mutex_) {}
  Scheduler* operator->() const { return &scheduler_; }

 private:
  static Scheduler& instance();

  Scheduler& scheduler_;
  std::lock_guard<std::mutex> lock_;
};

}  // namespace foothill
