// What the runtime tells the checker and the trace.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "core/cancellation.h"
#include "core/error.h"
#include "runtime/description.h"

namespace foothill {

class Event;
class Stream;
struct Graph;

struct StreamId {
  // Created streams count up from 1, and default streams down from -1. 0 is no stream.
  int64_t number = 0;
  Owner device = 0;
  const Graph* capture = nullptr;  // that its work goes into, in place of running
};

// A stream and a count of its commands, as in Position. No two records of events have the same.
using RecordId = std::pair<const Stream*, uint64_t>;

struct Allocation {
  [[nodiscard]] uintptr_t end() const { return begin + size; }

  uintptr_t begin;
  size_t size;
  Owner owner;
  const void* mapped_from = nullptr;  // the handle of its physical memory
};

// A command as it runs.
struct Run {
  // The argument that a step's view is of, or of a copy of. Null if there is none.
  [[nodiscard]] const MemoryUse* use_of(const View& view) const {
    SlotId slot = view.slot;
    if (view.has_slot() && slot >= work.uses.size()) {
      slot = origins.empty() ? View::kNoSlot : origins[slot - work.uses.size()];
    }
    return slot != View::kNoSlot ? &work.uses[slot] : nullptr;
  }

  const Description& work;
  StreamId stream;
  // Of a launch, with the copies that it makes of some inputs.
  std::span<const Step> steps = {};
  Addresses addresses = {};
  std::span<const SlotId> origins = {};  // by temporary: the use that it copies, or kNoSlot
};

// Each function is called on the thread that causes it, and no two at once. None may call the
// runtime, whose locks may be held.
class Observer {
 public:
  virtual ~Observer() = default;

  // An entry point has returned, with 0 unless it failed. Only if Observers::times_calls is set.
  virtual void called(const char* /*function*/, Clock::time_point /*start*/, int /*status*/) {}
  // The entry point that this thread is in fails, and not as part of polling.
  virtual void refused(Status, const char* /*message*/) {}
  // It is asked for something that the chip is reported to refuse.
  virtual void objected(const Objection&) {}
  // A test has ended. What it found is to be reported now, and again if a later test finds it.
  virtual void test_ended() {}
  // The process ends, or is about to be ended by a fault.
  virtual void exiting(bool /*is_orderly*/) {}

  // Against a device's capacity: an allocation, or physical memory, which may not be mapped.
  virtual void charged(Owner, const void* /*block*/, size_t /*size*/) {}
  virtual void discharged(Owner, const void* /*block*/, size_t /*size*/) {}
  virtual void ran_out_of_memory(Owner, const Error&) {}

  virtual void allocated(const Allocation&) {}
  virtual void asked_to_free(uintptr_t /*address*/) {}
  virtual void freed(const Allocation&) {}
  // Host code has faulted on device memory.
  virtual void host_touched(uintptr_t /*address*/, const Site&) {}
  // It has faulted on a guard of pinned memory, and will go on.
  virtual void host_touched_pinned(uintptr_t /*address*/, bool /*writes*/, const Site&) {}
  // The program's own allocator has handed these bytes out again.
  virtual void marked_uninitialized(uintptr_t /*begin*/, uintptr_t /*end*/) {}
  virtual void marked_initialized(uintptr_t /*begin*/, uintptr_t /*end*/) {}

  virtual void created(const void* /*handle*/, const char* /*type*/) {}
  virtual void destroyed(const void* /*handle*/) {}
  virtual void given_stale(const void* /*handle*/, const char* /*type*/,
                           std::string_view /*argument*/) {}
  virtual void given_foreign_executor(const void* /*handle*/) {}
  virtual void phase_one_began() {}
  // At the end of phase one. It may raise the size.
  virtual void sizing_workspace(std::span<const MemoryUse>, uint64_t& /*size*/) {}

  // Before the runtime has checked the work, which it may then refuse.
  virtual void requested(const Description&, StreamId) {}
  virtual void planned(const Description&, const Plan&, StreamId) {}  // after that, for a launch
  virtual void asked_to_replay(const Description&, StreamId) {}
  // The work has its place in a stream or a capture. On no stream, it is done at once.
  virtual void submitted(const SharedDescription&, StreamId) {}
  virtual void about_to_run(const Run&, const Step&) {}
  virtual void ran(const Run&, Clock::time_point /*start*/, Clock::time_point /*end*/) {}
  virtual void failed(const Description&, StreamId, const Error&) {}

  // The program's order.
  virtual void recorded(const Event*, StreamId) {}
  virtual void event_made(const Event*) {}
  virtual void event_cleared(const Event*) {}
  virtual void event_ended(const Event*) {}
  virtual void stream_will_wait(StreamId, const Event*) {}
  virtual void host_will_wait(const Event*) {}
  virtual void waited_for_event(const Event*) {}
  virtual void waited_for_stream(StreamId) {}
  virtual void waited_for_device(std::optional<Owner> /*or_all*/) {}
  virtual void stream_closed(StreamId) {}
  virtual void capture_ended(const Graph*, StreamId /*first*/) {}
  // Its work is submitted next.
  virtual void replaying(const Graph*, StreamId) {}
  // `place` is the callback's in its stream.
  virtual void callback_queued(StreamId, uint64_t /*place*/, bool /*blocks*/) {}
  virtual void callback_began(StreamId, uint64_t /*place*/, bool /*blocks*/) {}
  virtual void callback_returned(StreamId, uint64_t /*place*/) {}

  // The streams' progress.
  virtual void record_ran(StreamId, RecordId) {}
  virtual void wait_passed(StreamId, RecordId) {}
};

class Observers {
 public:
  // At most once. They are told in this order, and live as long as the process.
  static void install(std::vector<std::unique_ptr<Observer>> observers, bool time_calls);

  static bool any() { return installed.load(std::memory_order_acquire) != nullptr; }
  static bool times_calls() { return installed.load(std::memory_order_acquire)->times_calls; }

  // An observer's failure never reaches the program.
  template <class Tell>
  [[gnu::cold, gnu::noinline]] static void tell_each(Tell tell) noexcept {
    List& list = *installed.load(std::memory_order_acquire);
    // A signal handler that calls exit may have interrupted this thread in here.
    if (std::exchange(is_telling, true)) return;
    const NoCancellation no_cancellation;
    std::unique_lock lock(list.mutex);
    for (const auto& observer : list.observers) {
      try {
        tell(*observer);
      } catch (const std::exception& error) {
        admit_failure(error);
      }
    }
    lock.unlock();
    is_telling = false;
  }

 private:
  struct List {
    std::vector<std::unique_ptr<Observer>> observers;
    bool times_calls;
    std::mutex mutex = {};
  };

  static void admit_failure(const std::exception& error) noexcept;

  static inline constinit std::atomic<List*> installed = nullptr;
  static inline constinit thread_local bool is_telling = false;
};

template <auto kEvent, class... Arguments>
void announce(Arguments&&... arguments) {
  if (!Observers::any()) [[likely]] {
    return;
  }
  Observers::tell_each([&](Observer& observer) { (observer.*kEvent)(arguments...); });
}

// Lasts as long as an entry point runs.
class ObservedCall {
 public:
  ObservedCall() = default;
  ObservedCall(const ObservedCall&) = delete;
  ObservedCall& operator=(const ObservedCall&) = delete;
  ~ObservedCall() {
    if (timed_ != nullptr) [[unlikely]] {
      end();
    }
  }

  void begin(const char* function) {
    Site::current_function = function;
    if (Observers::any()) [[unlikely]] {
      start_timing(function);
    }
  }

  // Returns the status.
  int fails_with(int status) { return status_ = status; }

 private:
  void start_timing(const char* function);
  void end() const noexcept;

  const char* timed_ = nullptr;
  Clock::time_point start_;
  int status_ = 0;
};

}  // namespace foothill
