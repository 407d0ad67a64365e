#include "runtime/work.h"

#include <utility>

#include "runtime/capture.h"
#include "runtime/memory.h"

namespace foothill {
namespace {

void require_not_captured(StreamUse use) {
  use.require_open();
  if (use.stream.capture != nullptr) {
    fail(Status::kWaitInCapture,
         "stream is {}, which is being captured, so its work does not run; call "
         "aclmdlRICaptureEnd first",
         use.handle);
  }
}

bool try_run(StreamUse use, const Transfer& transfer) {
  return transfer.description == nullptr &&
         use.stream.try_run(use.handle, [&] { transfer.run(use.stream.worker()); });
}

// Returns false, having done nothing, if the stream is being captured or patience ran out.
bool run_in_turn(StreamUse use, const Transfer& transfer, Patience patience) {
  if (try_run(use, transfer)) return true;
  {
    const Schedule schedule;
    use.require_open();
    if (use.stream.capture != nullptr || !schedule->advance(use.stream.end(), patience))
      return false;
    if (use.stream.has_failed_collective()) throw Error(*use.stream.fault);
    if (use.stream.stops_on_failure) schedule->report_fault(use.stream);
  }
  transfer.check();  // a callback may have freed its memory
  const StreamId stream = use.stream.id();
  if (transfer.description != nullptr) announce<&Observer::submitted>(transfer.description, stream);
  transfer.run(use.stream.worker(), stream);
  announce<&Observer::waited_for_stream>(stream);
  return true;
}

}  // namespace

void queue_launch(StreamUse use, const LaunchRequest& request, const Hazards& hazards,
                  const SharedDescription& description) {
  const Task task = making_room(
      [&] { return make_task(Launch(use.stream.device(), request, hazards, description)); });
  const Schedule schedule;
  schedule->start(schedule->enqueue(use, {&task, 1}));
}

void run_at_once(Stream& stream, const LaunchRequest& request, const Description* description) {
  try {
    run_plan(stream, request, description);
  } catch (const Error& error) {
    if (error.status() != Status::kDeviceFault) throw;
    const Error failure = failure_of(request.plan, error);
    if (description != nullptr) announce<&Observer::failed>(*description, stream.id(), failure);
    Schedule()->set_fault(stream, failure);
  }
}

void launch_observed(StreamUse use, const LaunchRequest& request,
                     const SharedDescription& description) {
  const StreamId stream = use.stream.id();
  announce<&Observer::requested>(*description, stream);
  announce<&Observer::planned>(*description, request.plan, stream);
  const Hazards hazards = inspect_addresses(use.stream.device(), request.plan, request.addresses);
  const auto run = [&] {
    announce<&Observer::submitted>(description, stream);
    run_at_once(use.stream, request, description.get());
  };
  if (!may_run_at_once(use.stream, request.plan, hazards) || !use.stream.try_run(use.handle, run)) {
    queue_launch(use, request, hazards, description);
  }
}

void submit(StreamUse use, Transfer transfer, const Transfer::Ends& ends) {
  const bool to_unpinned = ends.to.kind == Location::Kind::kHost;
  if (to_unpinned || ends.from.kind == Location::Kind::kHost) {
    if (run_in_turn(use, transfer, to_unpinned ? Patience() : Patience::for_this_process())) return;
    if (to_unpinned) {
      fail(Status::kIllegalInCapture,
           "the destination is {}, in ordinary host memory; a captured graph can write only to "
           "device memory and to that from aclrtMallocHost",
           static_cast<const void*>(transfer.to));
    }
    transfer.keep_source();
  } else if (Scheduler::is_eager() && try_run(use, transfer)) {
    return;
  }
  const Task task = make_task(std::move(transfer));
  const Schedule schedule;
  schedule->start(schedule->enqueue(use, {&task, 1}));
}

void submit(StreamUse use, Collective collective) {
  const Task task = make_task(std::move(collective));
  Schedule()->enqueue(use, {&task, 1});
}

void wait_for_queue(StreamUse use, Patience patience) {
  const Schedule schedule;
  require_not_captured(use);
  const bool reached = schedule->advance(use.stream.end(), patience) &&
                       schedule->finish_device_queue(use.stream, patience.deadline);
  if (use.stream.handle() == use.handle) {
    if (reached) announce<&Observer::waited_for_stream>(use.stream.id());
    if (reached && Faults::count_wait()) schedule->set_fault(use.stream, Faults::device_fault());
    schedule->report_fault(use.stream);
  }
  if (!reached) fail(Status::kStreamTimeout, "the stream's work was not done within the timeout");
}

void synchronize(const Device& device) {
  const Schedule schedule;
  schedule->advance_all(&device);
  schedule->unlocked([&] { device.backend().finish_queues(device.id()); });
  announce<&Observer::waited_for_device>(device.id());
  if (Faults::count_wait()) throw Faults::device_fault();
  schedule->report_faults(device);
}

bool is_complete(StreamUse use) {
  if (is_known_complete(use.stream)) return true;
  const Schedule schedule;
  require_not_captured(use);
  const StreamId stream = use.stream.id();
  if (!schedule->advance(use.stream.end(), Patience::poll()) ||
      !schedule->finish_device_queue(use.stream, Patience::poll().deadline)) {
    return false;
  }
  announce<&Observer::waited_for_stream>(stream);
  if (use.stream.has_failed_collective()) throw Error(*use.stream.fault);
  return true;
}

void set_stops_on_failure(StreamUse use, bool stops) {
  const Schedule schedule;
  use.require_open();
  use.stream.stops_on_failure = stops;
}

void open_stream(Stream& stream, const void* handle, Device& device, StreamKind kind) {
  Schedule()->open(stream, handle, device, kind);
}

void reset_stream(Stream& stream) { Schedule()->reset(stream); }

bool close_stream(StreamUse use, Closing closing) {
  const Schedule schedule;
  // Other threads may queue more while this one waits.
  while (use.stream.handle() == use.handle) {
    if (closing == Closing::kDropWork || use.stream.end().reached()) {
      leave_capture(schedule, use.stream);
      schedule->close(use.stream);
      return true;
    }
    schedule->advance(use.stream.end());
  }
  return false;
}

}  // namespace foothill
