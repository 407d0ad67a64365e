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

// Returns false, having done nothing, if the stream is being captured.
bool run_in_turn(StreamUse use, const Transfer& transfer) {
  if (use.stream.try_run(use.handle, [&] { transfer.run(); })) return true;
  {
    const Schedule schedule;
    use.require_open();
    if (use.stream.capture != nullptr) return false;
    schedule->advance(use.stream.end());
    if (use.stream.stops_on_failure) schedule->report_fault(use.stream);
  }
  transfer.check();  // a callback may have freed its memory
  transfer.run();
  return true;
}

}  // namespace

void queue_launch(StreamUse use, Device& device, const Plan& plan, Addresses addresses,
                  const Hazards& hazards) {
  const Task task =
      making_room([&] { return make_task(Launch(device, plan, addresses, hazards)); });
  const Schedule schedule;
  schedule->start(schedule->enqueue(use, {&task, 1}));
}

void submit(StreamUse use, Transfer transfer, const Transfer::Ends& ends) {
  const bool to_unpinned = ends.to.kind == Location::Kind::kHost;
  if (to_unpinned || ends.from.kind == Location::Kind::kHost) {
    if (run_in_turn(use, transfer)) return;
    if (to_unpinned) {
      fail(Status::kIllegalInCapture,
           "the destination is {}, in ordinary host memory; a captured graph can write only to "
           "device memory and to that from aclrtMallocHost",
           static_cast<const void*>(transfer.to));
    }
    transfer.keep_source();
  } else if (Scheduler::is_eager() && use.stream.try_run(use.handle, [&] { transfer.run(); })) {
    return;
  }
  const Task task = make_task(std::move(transfer));
  const Schedule schedule;
  schedule->start(schedule->enqueue(use, {&task, 1}));
}

void wait_for_queue(StreamUse use, Patience patience) {
  const Schedule schedule;
  require_not_captured(use);
  const bool reached = schedule->advance(use.stream.end(), patience);
  if (use.stream.handle() == use.handle) {
    if (reached && Faults::count_wait()) schedule->set_fault(use.stream, Faults::device_fault());
    schedule->report_fault(use.stream);
  }
  if (!reached) fail(Status::kStreamTimeout, "the stream's work was not done within the timeout");
}

void synchronize(const Device& device) {
  const Schedule schedule;
  schedule->advance_all(&device);
  if (Faults::count_wait()) throw Faults::device_fault();
  schedule->report_faults(device);
}

bool is_complete(StreamUse use) {
  if (use.stream.is_idle()) return true;
  const Schedule schedule;
  require_not_captured(use);
  return schedule->advance(use.stream.end(), Patience::poll());
}

void set_stops_on_failure(StreamUse use, bool stops) {
  const Schedule schedule;
  use.require_open();
  use.stream.stops_on_failure = stops;
}

void open_stream(Stream& stream, const void* handle, Device& device) {
  const Schedule schedule;
  Scheduler::open(stream, handle, device);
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
