// Runs queued commands in order. One lock guards all queues, and is never held while a command or
// a callback runs. A wait only ever names earlier commands, so streams alone cannot form a cycle.
#pragma once

#include <pthread.h>

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/settings.h"
#include "runtime/reports.h"
#include "runtime/stream.h"
#include "runtime/wait_chain.h"

namespace foothill {

// How long to wait for other threads. Work that can run is run in any case.
struct Patience {
  static Patience poll() { return {Clock::time_point()}; }
  // For work that another thread is doing. A callback may never be run, nor a rank ever come.
  static Patience for_work() { return {std::nullopt, false, false}; }
  static Patience for_this_process() { return {std::nullopt, true, false}; }

  std::optional<Clock::time_point> deadline = std::nullopt;
  bool for_callbacks = true;
  bool for_collectives = true;
};

class Scheduler {
 public:
  static constexpr size_t kMaxQueued = 1024;
  // The thread that launches may be the one that has yet to make another rank's call.
  static constexpr size_t kMaxQueuedBehindCollective = 1 << 18;

  static inline constinit std::atomic<StreamPolicy> policy = StreamPolicy::kEager;
  static bool is_eager() { return policy.load(std::memory_order_relaxed) == StreamPolicy::kEager; }

  void open(Stream& stream, const void* handle, Device& device, StreamKind kind);
  // Drops whatever is still queued.
  void close(Stream& stream);
  void reset(Stream& stream);
  void unsubscribe(Stream& stream);

  // Queues the tasks, or adds them to the stream's capture. It changes nothing if it fails.
  Position enqueue(StreamUse use, std::span<const Task> tasks);
  // Under the eager policy, runs up to the position unless a callback or a collective holds it.
  void start(Position position);

  // Runs the position's stream, and those that it waits for. False if patience ran out. Fails if
  // the wait could never end.
  bool advance(Position target, Patience patience = {});
  // The same, for all that is queued now on one device or, if that is null, on any.
  void advance_all(const Device* device);
  // Runs all that is queued now, but for what callbacks and collectives hold back.
  void advance_unheld();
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

  // See CollectiveQueue::serve.
  void serve(CollectiveQueue& queue);

  // Holds an object until all that is queued now has finished.
  void keep_for_queued_work(std::shared_ptr<const void> object) {
    deferred_.keep(std::move(object));
  }

  void notify() {
    ++changes_;
    pthread_cond_broadcast(&changed_);
  }
  // Until something changes. False if the deadline has passed. The thread may be cancelled here.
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

  // A device's streams that have a queue are in one of the first two. Those that were found behind
  // a callback or a collective are set aside, and cost nothing until their front command can
  // finish.
  struct Lists {
    StreamList ready;
    StreamList held;
    StreamList faulted;
  };

  Lists& lists_of(const Stream& stream) { return lists_[stream.device().id()]; }
  void set_aside(Stream& stream);
  void release(Stream& stream);
  static void clear_fault(Stream& stream);
  void start_held();
  void run_command(Stream& stream, const Command& command);
  void run_front(Stream& stream);
  void post(Stream& stream, const Callback& callback);
  void drop_front(Stream& stream);
  void await_callback(Position target, ThreadId holder, Clock::time_point& complain_at);
  void refuse_cycle(ThreadId holder) const;
  // `last` is the stream's end before these tasks. It changes nothing if it fails.
  static void queue_collectives(Position last, std::span<const Task> tasks);
  void run_collective(CollectiveQueue& queue, const CollectiveQueue::Turn& turn);
  static void abandon_collective(const Stream& stream);

  std::mutex mutex_;
  // Not a std::condition_variable, whose wait aborts a cancelled thread before GCC 12.
  pthread_cond_t changed_ = PTHREAD_COND_INITIALIZER;
  uint64_t changes_ = 0;
  uint64_t releases_ = 0;  // of streams that were set aside
  uint64_t drops_ = 0;     // see WaitChain
  int64_t created_streams_ = 0;
  int64_t default_streams_ = 0;
  std::array<Lists, kPinnedHost + 1> lists_;  // by device
  StreamList with_callbacks_;                 // and some whose callbacks have all run
  std::map<ThreadId, Position> awaiting_callback_;
  DeferredReleases deferred_;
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
