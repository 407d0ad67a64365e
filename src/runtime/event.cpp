#include "runtime/event.h"

#include "runtime/capture.h"
#include "runtime/faults.h"

namespace foothill {

namespace {

bool is_reached(const std::shared_ptr<const Mark>& mark) {
  return mark == nullptr || mark->reach(Patience::poll().deadline);
}

}  // namespace

void Event::record(StreamUse use) {
  require_same_device(use);
  const auto moment = std::make_shared<Moment>(Moment{uses_.timing});
  const Task stamp = make_task(Stamp{moment});
  const Schedule schedule;
  const Position position = schedule->enqueue(use, {&stamp, 1});
  const bool captured = use.stream.capture != nullptr;
  record_ = {position, use.handle, captured ? nullptr : moment, captured, use.stream.capture};
  announce<&Observer::recorded>(this, use.stream.id_with_capture());
  schedule->start(position);
}

void Event::reset(StreamUse use) {
  require_same_device(use);
  if (!uses_.resetting) {
    fail(Status::kInvalidParam,
         "event comes from aclrtCreateEventExWithFlag, and cannot be reset; just record it again");
  }
  const Schedule schedule;
  record_ = {};
  announce<&Observer::event_cleared>(this);
}

void Event::hold(StreamUse use) {
  if (!uses_.ordering) {
    fail(Status::kInvalidParam, "event was created without ACL_EVENT_SYNC, which a wait needs");
  }
  const Schedule schedule;
  use.require_open();
  const auto announce_wait = [&] {
    announce<&Observer::stream_will_wait>(use.stream.id_with_capture(), this);
  };
  if (const std::shared_ptr<Graph> graph = open_capture()) {
    require_same_device(use);  // a graph runs on one device
    if (use.stream.capture == nullptr) join_capture(schedule, use.stream, graph);
    if (use.stream.capture == graph) return announce_wait();
    fail(Status::kCaptureState,
         "event was recorded in one capture and stream is in another; they must be the same");
  }
  if (const Position record = position_to_wait_for(); record.reached() && mark() == nullptr) {
    if (record_.moment != nullptr && record_.moment->failure)
      schedule->set_fault(use.stream, *record_.moment->failure);
    announce<&Observer::wait_passed>(use.stream.id(), RecordId(record.stream, record.count));
    return announce_wait();
  }
  const Task wait = make_task(Wait{record_.position, record_.moment});
  // Made first, since nothing may fail once the wait is queued, and queuing lets other threads in.
  decltype(waits_) latest = {{&use.stream, {{}, record_.moment}}};
  const Position position = schedule->enqueue(use, {&wait, 1});
  announce_wait();
  if (position.stream == nullptr) return;  // it went into a graph
  latest.begin()->second.position = position;
  waits_.erase(&use.stream);
  waits_.merge(latest);
  schedule->start(position);
}

void Event::synchronize(Patience patience) {
  const Schedule schedule;
  const Position position = position_to_wait_for();
  const void* stream = record_.stream;
  announce<&Observer::host_will_wait>(this);
  if (!reach(schedule, patience)) {
    fail(Status::kEventTimeout, "the event's work was not done within the timeout");
  }
  if (Faults::count_wait()) throw Faults::device_fault();
  // If a failed collective came before the record, `reach` has said so.
  if (stream != nullptr && position.stream->handle() == stream &&
      !position.stream->has_failed_collective())
    schedule->report_fault(*position.stream);
}

bool Event::is_complete() {
  const Schedule schedule;
  return reach(schedule, Patience::poll());
}

bool Event::waits_have_passed() {
  const Schedule schedule;
  for (size_t left = waits_.size(); left > 0 && !waits_.empty(); --left) {
    const Wait wait = waits_.begin()->second;  // a copy, since advancing lets other threads in
    if (!schedule->advance(wait.position, Patience::poll()) || !is_reached(wait.moment->mark))
      return false;
    const auto entry = waits_.find(wait.position.stream);
    if (entry != waits_.end() && entry->second.position.count == wait.position.count)
      waits_.erase(entry);
  }
  if (!waits_.empty()) return false;
  if (record_.position.reached()) announce<&Observer::waited_for_event>(this);
  return true;
}

float Event::milliseconds_between(const Event& start, const Event& end) {
  const Schedule schedule;
  const Moment& first = start.timed_moment("startEvent");
  const Moment& last = end.timed_moment("endEvent");
  std::chrono::duration<float, std::milli> elapsed = *last.time - *first.time;
  if (first.mark != nullptr)
    elapsed = decltype(elapsed)(last.mark->milliseconds_since(*first.mark));
  if (elapsed.count() < 0) {
    fail(Status::kTimestampsReversed, "endEvent ran {} ms before startEvent; it must run after it",
         -elapsed.count());
  }
  return elapsed.count();
}

bool Event::reach(const Schedule& schedule, Patience patience) const {
  const std::shared_ptr<const Moment> moment = record_.moment;
  bool has_run = schedule->advance(position_to_wait_for(), patience);
  if (has_run && moment != nullptr && moment->mark != nullptr) {
    schedule->unlocked([&] { has_run = moment->mark->reach(patience.deadline); });
  }
  if (!has_run) return false;
  announce<&Observer::waited_for_event>(this);
  if (moment != nullptr && moment->failure) throw Error(*moment->failure);
  return true;
}

void Event::require_same_device(StreamUse use) const {
  if (&use.stream.device() != &device_) {
    fail(Status::kInvalidStream,
         "event is on device {} and stream on device {}; they must be on one", device_.id(),
         use.stream.device().id());
  }
}

std::shared_ptr<Graph> Event::open_capture() const {
  std::shared_ptr<Graph> graph = record_.capture.lock();
  return graph != nullptr && graph->state == Graph::State::kCapturing ? graph : nullptr;
}

Position Event::position_to_wait_for() const {
  if (record_.captured) {
    fail(Status::kWaitInCapture,
         "event was recorded on a stream that was being captured, where it only orders the graph; "
         "record it again after aclmdlRIExecuteAsync");
  }
  return record_.position;
}

const Moment& Event::timed_moment(const char* name) const {
  if (!uses_.timing) {
    fail(Status::kNoTimestamp, "{} was created without ACL_EVENT_TIME_LINE, which timing needs",
         name);
  }
  if (!record_.position.reached() || !is_reached(mark())) {
    fail(Status::kEventNotComplete, "{} has not run yet; synchronise it first", name);
  }
  if (record_.moment == nullptr || !record_.moment->time) {
    fail(Status::kNoTimestamp, "{} has no time; it must be recorded, outside a capture, and run",
         name);
  }
  return *record_.moment;
}

}  // namespace foothill
