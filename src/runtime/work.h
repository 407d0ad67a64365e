// Putting launches, transfers and collectives on a stream, waiting for them, and ending the stream.
#pragma once

#include "runtime/faults.h"
#include "runtime/scheduler.h"

namespace foothill {

void queue_launch(StreamUse use, const LaunchRequest& request, const Hazards& hazards,
                  const SharedDescription& description = nullptr);

// A launch that finds no room is queued instead, which makes room or refuses it.
inline bool may_run_at_once(const Stream& stream, const Plan& plan, const Hazards& hazards) {
  return Scheduler::is_eager() && hazards.empty() &&
         (plan.scratch_size == 0 || StreamScratch::has_room(stream.device(), plan));
}

// For a caller that has entered the stream. A fault of the device is kept for the next wait.
void run_at_once(Stream& stream, const LaunchRequest& request, const Description* description);

// It changes nothing if it fails.
[[gnu::always_inline]] inline void launch(StreamUse use, const LaunchRequest& request) {
  const Plan& plan = request.plan;
  const Hazards hazards = inspect_addresses(use.stream.device(), plan, request.addresses);
  const auto run = [&] {
    if (plan.is_plain()) return use.stream.worker().run(plan.steps, request.addresses);
    run_at_once(use.stream, request, nullptr);
  };
  if (!may_run_at_once(use.stream, plan, hazards) || !use.stream.try_run(use.handle, run)) {
    queue_launch(use, request, hazards);
  }
}

void launch_observed(StreamUse use, const LaunchRequest& request,
                     const SharedDescription& description);

// A transfer is done with the program's own memory by the time this returns.
void submit(StreamUse use, Transfer transfer, const Transfer::Ends& ends);
void submit(StreamUse use, Collective collective);

// Without asking the scheduler or the device, or telling an observer.
inline bool is_known_complete(const Stream& stream) {
  return stream.is_idle() && stream.device_queue() == nullptr && !Observers::any();
}

void wait_for_queue(StreamUse use, Patience patience);

inline void synchronize(StreamUse use, Patience patience = {}) {
  if (Faults::awaits_a_wait() || !is_known_complete(use.stream)) wait_for_queue(use, patience);
}

void synchronize(const Device& device);

// It waits for no other thread.
bool is_complete(StreamUse use);

void set_stops_on_failure(StreamUse use, bool stops);

void open_stream(Stream& stream, const void* handle, Device& device, StreamKind kind);
// Clears its fault, its failure mode and its subscription.
void reset_stream(Stream& stream);

enum class Closing : uint8_t { kFinishWork, kDropWork };

// False if another thread was first.
bool close_stream(StreamUse use, Closing closing);

}  // namespace foothill
