#include "runtime/scheduler.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <functional>
#include <new>
#include <utility>

#include "runtime/graph.h"

namespace foothill {
namespace {

constexpr auto kComplainAfter = std::chrono::seconds(10);

// Made beforehand, since its message could not be.
const Error& out_of_memory() {
  static const auto* error =
      new Error(Status::kOutOfHostMemory, "the host ran out of memory during queued work");
  return *error;
}

// Before the stream counts them.
void announce_queued(Stream& stream, std::span<const Task> tasks) {
  const StreamId id = stream.id_with_capture();
  for (uint64_t place = stream.end().count; const Task& task : tasks) {
    ++place;
    if (const SharedDescription work = description_of(*task))
      announce<&Observer::submitted>(work, id);
    const auto* callback = std::get_if<Callback>(task.get());
    if (callback != nullptr && id.capture == nullptr) {
      announce<&Observer::callback_queued>(id, place, callback->blocks);
    }
  }
}

}  // namespace

Scheduler& Schedule::instance() {
  // Never destroyed: other threads may still wait in it as the process exits.
  static auto* scheduler = (out_of_memory(), new Scheduler);
  return *scheduler;
}

void Scheduler::open(Stream& stream, const void* handle, Device& device, StreamKind kind) {
  // Observers read a command's results and time as soon as it has run.
  stream.device_queue_ = Observers::any() ? nullptr : device.backend().open_queue(device.id());
  stream.number_ = kind == StreamKind::kCreated ? ++created_streams_ : -++default_streams_;
  stream.device_ = &device;
  stream.handle_ = handle;
  stream.update_gate();
}

void Scheduler::close(Stream& stream) {
  stream.handle_ = nullptr;
  stream.update_gate();
  while (stream.is_working()) sleep(std::nullopt);
  std::erase_if(reports.pending, [&](const Report& report) {
    return report.position.stream == &stream && !report.position.reached();
  });
  if (stream.fault && !stream.stops_on_failure && logging_enabled()) {
    std::fprintf(stderr, "foothill: a stream was destroyed before any wait reported this: %s\n",
                 stream.fault->what());
  }
  const bool drops_work = !stream.queue_.empty();
  while (!stream.queue_.empty()) drop_front(stream);
  reset(stream);
  if (Queue* queue = stream.device_queue_.exchange(nullptr))
    stream.device().backend().close_queue(*queue);
  announce<&Observer::stream_closed>(stream.id());
  if (drops_work) start_held();
}

void Scheduler::reset(Stream& stream) {
  stream.stops_on_failure = false;
  clear_fault(stream);
  unsubscribe(stream);
}

void Scheduler::unsubscribe(Stream& stream) {
  if (const auto thread = std::exchange(stream.subscriber, std::nullopt)) {
    reports.subscribers.erase(reports.subscribers.find(*thread));
    notify();
  }
}

Position Scheduler::enqueue(StreamUse use, std::span<const Task> tasks) {
  Stream& stream = use.stream;
  for (;; advance({&stream, stream.submitted_ - kMaxQueued + 1})) {
    use.require_open();
    if (stream.stops_on_failure) report_fault(stream);
    if (stream.capture != nullptr) {
      stream.capture->append(tasks);
      if (Observers::any()) announce_queued(stream, tasks);
      return {};
    }
    if (tasks.empty()) return {};
    if (stream.queue_.size() < kMaxQueued) break;
  }
  const bool was_active = !stream.queue_.empty() || stream.fault;
  active_.reserve(active_.size() + 1);
  stream.queue_.insert(stream.queue_.end(), tasks.begin(), tasks.end());
  if (!was_active) active_.push_back(&stream);
  if (Observers::any()) announce_queued(stream, tasks);
  for (const Task& task : tasks) {
    ++stream.submitted_;
    if (std::holds_alternative<Callback>(*task)) {
      stream.last_callback_ = stream.end();
      notify();
    }
  }
  stream.update_gate();
  return stream.end();
}

void Scheduler::start(Position position) {
  if (is_eager()) advance(position, Patience::for_work());
}

// The stream whose front command must finish next, for a position that is not reached.
Stream& Scheduler::holding_back(Position target) {
  for (;;) {
    const auto* awaited = std::get_if<Wait>(target.stream->queue_.front().get());
    if (awaited == nullptr || awaited->position.reached()) return *target.stream;
    target = awaited->position;
  }
}

bool Scheduler::advance(Position target, Patience patience) {
  Clock::time_point complain_at{};
  while (!target.reached()) {
    Stream& stream = holding_back(target);
    const bool at_callback = stream.front_ == Stream::Front::kAwaitsCallback;
    if (!at_callback && !stream.is_working()) {
      run_front(stream);
    } else if (at_callback && !patience.for_callbacks) {
      return false;
    } else if (at_callback && !patience.deadline) {
      await_callback(target, complain_at);
    } else if (!sleep(patience.deadline)) {
      return target.reached();
    }
  }
  return true;
}

std::vector<Position> Scheduler::ends(const Device* device) const {
  std::vector<Position> positions;
  for (Stream* stream : active_) {
    if (device == nullptr || &stream->device() == device) positions.push_back(stream->end());
  }
  return positions;
}

bool Scheduler::advance_all(const Device* device, Patience patience) {
  const std::vector<Position> targets = ends(device);
  for (const Position& target : targets) advance(target, patience);
  return std::ranges::all_of(targets, &Position::reached);
}

void Scheduler::advance_callbacks() {
  // Running a command lets other threads queue more, and this one would miss their notice.
  for (uint64_t seen = UINT64_MAX; std::exchange(seen, changes_) != changes_;) {
    for (const Position& end : ends(nullptr)) advance(end.stream->last_callback_, Patience::poll());
    if (reports.has_any_for(this_thread())) return;
  }
}

void Scheduler::run_command(Stream& stream, const Command& command) {
  const StreamId id = stream.id();
  Queue* queue = stream.device_queue();
  if (const auto* launch = std::get_if<Launch>(&command)) {
    unlocked([&] { launch->run(stream.worker(), id); });
  } else if (const auto* transfer = std::get_if<Transfer>(&command)) {
    unlocked([&] { transfer->run(stream.worker(), id); });
  } else if (const auto* stamp = std::get_if<Stamp>(&command)) {
    if (queue != nullptr) stamp->moment->mark = queue->mark(stamp->moment->is_timed);
    stamp->moment->time = Clock::now();
    announce<&Observer::record_ran>(id, RecordId(&stream, stream.finished() + 1));
  } else if (const auto* wait = std::get_if<Wait>(&command)) {
    if (queue != nullptr && wait->moment->mark != nullptr) queue->wait_for(*wait->moment->mark);
    announce<&Observer::wait_passed>(id, RecordId(wait->position.stream, wait->position.count));
  } else {
    finish_device_queue(stream);
    post(stream, std::get<Callback>(command));
  }
}

bool Scheduler::finish_device_queue(const Stream& stream, Deadline deadline) {
  bool has_finished = true;
  if (Queue* queue = stream.device_queue())
    unlocked([&] { has_finished = queue->finish(deadline); });
  return has_finished;
}

void Scheduler::run_front(Stream& stream) {
  const Command& command = *stream.queue_.front();
  if (stream.fault && stream.stops_on_failure) return drop_front(stream);
  stream.front_ = Stream::Front::kRunning;
  try {
    run_command(stream, command);
  } catch (const Error& error) {
    set_fault(stream, error);
  } catch (const std::bad_alloc&) {
    set_fault(stream, out_of_memory());
  }
  if (stream.front_ == Stream::Front::kRunning) drop_front(stream);
}

void Scheduler::post(Stream& stream, const Callback& callback) {
  if (reports.ended.contains(callback.thread)) throw callback_dropped(callback.thread);
  reports.pending.push_back({callback, {&stream, stream.finished() + 1}, stream.id()});
  // Holding the stream also bounds the reports that nobody collects.
  if (callback.blocks || reports.pending.size() > kMaxQueued) {
    stream.front_ = Stream::Front::kAwaitsCallback;
  }
  notify();
}

void Scheduler::drop_front(Stream& stream) {
  stream.queue_.pop_front();
  stream.front_ = Stream::Front::kReady;
  if (stream.queue_.empty()) {
    if (!stream.fault) std::erase(active_, &stream);
    stream.update_gate();
  }
  std::erase_if(
      kept_, [](const Kept& kept) { return std::ranges::all_of(kept.until, &Position::reached); });
  notify();
}

void Scheduler::finish(const Report& report) {
  if (report.position.reached()) return;
  drop_front(*report.position.stream);
  start_held();
}

// With no memory to list the streams, their work runs at the next wait instead.
void Scheduler::start_held() {
  try {
    if (is_eager()) advance_all(nullptr, Patience::for_work());
  } catch (const std::bad_alloc&) {
    return;
  }
}

void Scheduler::await_callback(Position target, Clock::time_point& complain_at) {
  const auto thread_holding = [](Position position) -> std::optional<ThreadId> {
    if (position.reached()) return std::nullopt;
    const Stream& stream = holding_back(position);
    if (stream.front_ != Stream::Front::kAwaitsCallback) return std::nullopt;
    return std::get<Callback>(*stream.queue_.front()).thread;
  };
  const std::optional<ThreadId> holder = thread_holding(target);
  std::optional<ThreadId> thread = holder;
  for (size_t hops = 0; thread && hops <= awaiting_callback_.size(); ++hops) {
    if (*thread == this_thread()) {
      fail(Status::kWouldDeadlock,
           "this wait would never end: the work is behind a callback {}this thread has to run or "
           "return from; wait on another thread, or after aclrtProcessReport",
           hops == 0 ? "that " : "whose thread is waiting for one that ");
    }
    const auto awaited = awaiting_callback_.find(*thread);
    thread = awaited != awaiting_callback_.end() ? thread_holding(awaited->second) : std::nullopt;
  }

  if (complain_at == Clock::time_point()) complain_at = Clock::now() + kComplainAfter;
  const bool has_complained = complain_at == Clock::time_point::max();
  awaiting_callback_[this_thread()] = target;
  const bool changed = sleep(has_complained ? std::nullopt : std::optional(complain_at));
  awaiting_callback_.erase(this_thread());
  if (changed) return;
  complain_at = Clock::time_point::max();
  if (logging_enabled()) {
    std::fprintf(stderr,
                 "foothill: still waiting for thread %" PRIu64
                 " to run a callback; does it call aclrtProcessReport?\n",
                 holder.value_or(0));
  }
}

bool Scheduler::sleep(std::optional<Clock::time_point> deadline) {
  if (deadline && Clock::now() >= *deadline) return false;
  if (deadline) {
    changed_.wait_until(mutex_, *deadline);
  } else {
    changed_.wait(mutex_);
  }
  return true;
}

void Scheduler::set_fault(Stream& stream, const Error& error) {
  if (stream.fault) return;
  if (stream.queue_.empty()) active_.push_back(&stream);
  stream.fault = error;
  stream.update_gate();
}

void Scheduler::clear_fault(Stream& stream) {
  stream.fault.reset();
  if (stream.queue_.empty()) std::erase(active_, &stream);
  stream.update_gate();
}

void Scheduler::report_fault(Stream& stream) {
  if (!stream.fault) return;
  const Error fault = *stream.fault;
  if (!stream.stops_on_failure) clear_fault(stream);
  throw Error(fault);
}

void Scheduler::report_faults(const Device& device) {
  for (const Position& end : ends(&device)) report_fault(*end.stream);
}

void Scheduler::keep_for_queued_work(std::shared_ptr<const void> object) {
  std::vector<Position> until = ends(nullptr);
  std::erase_if(until, std::mem_fn(&Position::reached));
  if (!until.empty()) kept_.push_back({std::move(until), std::move(object)});
}

}  // namespace foothill
