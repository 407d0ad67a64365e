// Putting launches and transfers on a stream, waiting for them, and ending the stream.
#pragma once

#include <algorithm>

#include "runtime/faults.h"
#include "runtime/scheduler.h"

namespace foothill {

void queue_launch(StreamUse use, Device& device, const Plan& plan, Addresses addresses,
                  const Hazards& hazards, const SharedDescription& description = nullptr);

// Only the scheduler can keep a fault for the next wait.
inline bool may_run_at_once(const Plan& plan, const Hazards& hazards) {
  return Scheduler::is_eager() && hazards.empty() && plan.temporaries.empty() &&
         std::ranges::none_of(plan.steps, may_fault);
}

// It changes nothing if it fails.
inline void launch(StreamUse use, Device& device, const Plan& plan, Addresses addresses) {
  const Hazards hazards = inspect_addresses(device, plan, addresses);
  if (!may_run_at_once(plan, hazards) ||
      !use.stream.try_run(use.handle, [&] { use.stream.worker().run(plan.steps, addresses); })) {
    queue_launch(use, device, plan, addresses, hazards);
  }
}

void launch_observed(StreamUse use, const Plan& plan, Addresses addresses,
                     const SharedDescription& description);

// A transfer that touches the program's own memory is done by the time this returns.
void submit(StreamUse use, Transfer transfer, const Transfer::Ends& ends);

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
