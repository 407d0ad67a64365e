#include "runtime/scheduler.h"

#include <cinttypes>
#include <cstdio>
#include <ctime>
#include <exception>
#include <new>
#include <utility>

#include "core/cancellation.h"
#include "runtime/graph.h"

namespace foothill {
namespace {

constexpr auto kComplainAfter = std::chrono::seconds(10);

// These are made beforehand, since there may be no memory for a message when they are needed.
struct ReadyFaults {
  Error out_of_memory = {Status::kOutOfHostMemory, "the host ran out of memory during queued work"};
  Error interrupted = {Status::kInternal,
                       "queued work was cut short by an unknown exception, or by the cancellation "
                       "of the thread that ran it"};
};

const ReadyFaults& ready_faults() {
  static const auto* faults = new ReadyFaults;
  return *faults;
}

// For the exception that is being handled.
Error current_fault() noexcept {
  if (!std::current_exception()) return ready_faults().interrupted;  // it is none of C++'s
  try {
    try {
      throw;
    } catch (const Error& error) {
      return error;
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      return {Status::kInternal, fmt::format("queued work failed: {}", error.what())};
    }
  } catch (const std::bad_alloc&) {
    return ready_faults().out_of_memory;
  } catch (...) {
    return ready_faults().interrupted;
  }
}

// The stream must not have counted the tasks yet.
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
  static auto* scheduler = (ready_faults(), new Scheduler);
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
  const NoCancellation no_cancellation;  // nobody could finish closing it
  stream.handle_ = nullptr;
  stream.update_gate();
  while (stream.is_working() || stream.front_ == Stream::Front::kInCollective) {
    if (stream.front_ == Stream::Front::kInCollective) abandon_collective(stream);
    sleep(std::nullopt);
  }
  if (stream.front_ == Stream::Front::kAwaitsCallback) {
    reports.pending.erase(
        {std::get<Callback>(stream.front_command()).thread, stream.queue_.front().ticket});
  }
  if (stream.fault && !stream.stops_on_failure && logging_enabled()) {
    std::fprintf(stderr, "foothill: a stream was destroyed before any wait reported this: %s\n",
                 stream.fault->what());
  }
  const bool drops_work = !stream.queue_.empty();
  if (drops_work) ++drops_;
  while (!stream.queue_.empty()) drop_front(stream);
  stream.callback_link_.leave();
  reset(stream);
  if (Queue* queue = stream.device_queue_.exchange(nullptr))
    stream.device().backend().close_queue(*queue);
  stream.scratch.release();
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
  for (size_t limit = kMaxQueued;;) {
    use.require_open();
    if (stream.stops_on_failure) report_fault(stream);
    if (stream.capture != nullptr) {
      stream.capture->append(tasks);
      if (Observers::any()) announce_queued(stream, tasks);
      return {};
    }
    if (tasks.empty()) return {};
    if (stream.queue_.size() < limit) break;
    const Patience patience = limit == kMaxQueued ? Patience::for_this_process() : Patience();
    if (!advance({&stream, stream.submitted_ - limit + 1}, patience))
      limit = kMaxQueuedBehindCollective;
  }
  const size_t queued = stream.queue_.size();
  try {
    for (Ticket ticket = deferred_.next_ticket(); const Task& task : tasks)
      stream.queue_.push_back({task, ticket++});
    queue_collectives(stream.end(), tasks);
  } catch (...) {
    stream.queue_.resize(queued);
    throw;
  }
  deferred_.begin_commands(tasks.size());
  if (queued == 0) lists_of(stream).ready.push_back(stream.work_link_);
  if (Observers::any()) announce_queued(stream, tasks);
  for (const Task& task : tasks) {
    ++stream.submitted_;
    if (!std::holds_alternative<Callback>(*task)) continue;
    stream.last_callback_ = stream.end();
    if (!stream.callback_link_.is_in(with_callbacks_))
      with_callbacks_.push_back(stream.callback_link_);
    notify();
  }
  stream.update_gate();
  return stream.end();
}

void Scheduler::start(Position position) {
  if (is_eager()) advance(position, Patience::for_work());
}

bool Scheduler::advance(Position target, Patience patience) {
  Clock::time_point complain_at{};
  WaitChain chain(target);
  while (!target.reached()) {
    Stream& stream = chain.follow(drops_);
    const bool at_callback = stream.front_ == Stream::Front::kAwaitsCallback;
    const bool at_collective = std::holds_alternative<Collective>(stream.front_command());
    const bool is_held = at_callback || at_collective;
    if (!is_held && !stream.is_working()) {
      run_front(stream);
    } else if (at_callback && patience.for_callbacks && !patience.deadline) {
      await_callback(target, std::get<Callback>(stream.front_command()).thread, complain_at);
    } else if ((at_callback && !patience.for_callbacks) ||
               (at_collective && !patience.for_collectives) || !sleep(patience.deadline)) {
      if (is_held) chain.mark_held([&](Stream& held) { set_aside(held); });
      return false;
    }
  }
  return true;
}

void Scheduler::advance_all(const Device* device) {
  std::vector<Position> targets;
  const auto add = [&](Stream& stream) { targets.push_back(stream.end()); };
  for (const Lists& lists : std::span(lists_).subspan(device != nullptr ? device->id() : 0,
                                                      device != nullptr ? 1 : lists_.size())) {
    lists.held.for_each(add);
    lists.ready.for_each(add);
  }
  // All that can run does so before any wait for a callback, which may be watching for its result.
  for (const Position& target : targets) advance(target, Patience::for_work());
  for (const Position& target : targets) advance(target);
}

void Scheduler::advance_unheld() {
  const Ticket now = deferred_.next_ticket();
  std::vector<Position> targets;
  const auto add = [&](Stream& stream) {
    if (stream.queue_.front().ticket < now) targets.push_back(stream.end());
  };
  // Running one stream may release others that were set aside.
  for (uint64_t seen = UINT64_MAX; std::exchange(seen, releases_) != releases_; targets.clear()) {
    for (const Lists& lists : lists_) lists.ready.for_each(add);
    for (const Position& target : targets) advance(target, Patience::for_work());
  }
}

void Scheduler::advance_callbacks() {
  // Running a command lets other threads queue more, and this one would miss their notice.
  for (uint64_t seen = UINT64_MAX; std::exchange(seen, changes_) != changes_;) {
    for (size_t left = with_callbacks_.size(); left > 0 && with_callbacks_.size() > 0; --left) {
      Stream& stream = *with_callbacks_.front();
      if (stream.last_callback_.reached()) {
        stream.callback_link_.leave();
        continue;
      }
      with_callbacks_.push_back(stream.callback_link_);  // the next search starts after it
      advance(stream.last_callback_, Patience::poll());
      if (reports.has_any_for(this_thread())) return;
    }
  }
}

void Scheduler::set_aside(Stream& stream) {
  StreamList& held = lists_of(stream).held;
  if (stream.work_link_.is_in(held)) return;
  try {
    if (const Position awaited = stream.awaited(); !awaited.reached())
      awaited.stream->held_waiters_.emplace(awaited.count, &stream);
  } catch (const std::bad_alloc&) {
    return;  // it stays among the ready ones, which only costs time
  }
  held.push_back(stream.work_link_);
}

void Scheduler::release(Stream& stream) {
  Lists& lists = lists_of(stream);
  if (!stream.work_link_.is_in(lists.held)) return;
  lists.ready.push_back(stream.work_link_);
  ++releases_;
}

void Scheduler::run_command(Stream& stream, const Command& command) {
  const StreamId id = stream.id();
  Queue* queue = stream.device_queue();
  if (const auto* launch = std::get_if<Launch>(&command)) {
    unlocked([&] { launch->run(stream); });
  } else if (const auto* transfer = std::get_if<Transfer>(&command)) {
    unlocked([&] { transfer->run(stream.worker(), id); });
  } else if (const auto* stamp = std::get_if<Stamp>(&command)) {
    if (queue != nullptr) stamp->moment->mark = queue->mark(stamp->moment->is_timed);
    stamp->moment->time = Clock::now();
    announce<&Observer::record_ran>(id, RecordId(&stream, stream.finished() + 1));
  } else if (const auto* wait = std::get_if<Wait>(&command)) {
    if (wait->moment->failure) set_fault(stream, *wait->moment->failure);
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
  const Command& command = stream.front_command();
  if (stream.has_failed_collective() && std::holds_alternative<Stamp>(command))
    std::get<Stamp>(command).moment->failure = stream.fault;
  if (stream.fault && stream.stops_on_failure) return drop_front(stream);
  stream.front_ = Stream::Front::kRunning;
  try {
    run_command(stream, command);
  } catch (...) {
    const Error fault = current_fault();
    if (const SharedDescription work = description_of(command))
      announce<&Observer::failed>(*work, stream.id(), fault);
    set_fault(stream, fault);
    drop_front(stream);
    if (!std::current_exception()) throw;  // the thread was cancelled, and is ending
    return;
  }
  if (stream.front_ == Stream::Front::kRunning) drop_front(stream);
}

void Scheduler::post(Stream& stream, const Callback& callback) {
  if (reports.ended.contains(callback.thread)) throw callback_dropped(callback.thread);
  reports.pending.insert({{callback.thread, stream.queue_.front().ticket},
                          {callback, {&stream, stream.finished() + 1}, stream.id()}});
  // Holding the stream also bounds the reports that nobody collects.
  if (callback.blocks || reports.pending.size() > kMaxQueued) {
    stream.front_ = Stream::Front::kAwaitsCallback;
  }
  notify();
}

void Scheduler::drop_front(Stream& stream) {
  const Ticket ticket = stream.queue_.front().ticket;
  stream.queue_.pop_front();
  stream.front_ = Stream::Front::kReady;
  release(stream);
  if (stream.queue_.empty()) {
    stream.work_link_.leave();
    stream.update_gate();
  }
  auto& waiters = stream.held_waiters_;
  while (!waiters.empty() && waiters.begin()->first <= stream.finished())
    release(*waiters.extract(waiters.begin()).mapped());
  deferred_.end_command(ticket);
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
    if (is_eager()) advance_unheld();
  } catch (const std::bad_alloc&) {
    return;
  }
}

// Fails if the thread that owes a callback is this one, or waits for this one through others.
void Scheduler::refuse_cycle(ThreadId holder) const {
  const auto thread_holding = [&](Position position) -> std::optional<ThreadId> {
    if (position.reached()) return std::nullopt;
    WaitChain chain(position);
    const Stream& stream = chain.follow(drops_);
    if (stream.front_ != Stream::Front::kAwaitsCallback) return std::nullopt;
    return std::get<Callback>(stream.front_command()).thread;
  };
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
}

void Scheduler::await_callback(Position target, ThreadId holder, Clock::time_point& complain_at) {
  refuse_cycle(holder);
  if (complain_at == Clock::time_point()) complain_at = Clock::now() + kComplainAfter;
  const bool has_complained = complain_at == Clock::time_point::max();
  awaiting_callback_[this_thread()] = target;
  // Also if the thread is cancelled, since a new one may get its id.
  const auto forget = [](auto* awaiting) { awaiting->erase(this_thread()); };
  const std::unique_ptr<decltype(awaiting_callback_), decltype(forget)> entry(&awaiting_callback_,
                                                                              forget);
  if (sleep(has_complained ? std::nullopt : std::optional(complain_at))) return;
  complain_at = Clock::time_point::max();
  if (logging_enabled()) {
    std::fprintf(stderr,
                 "foothill: still waiting for thread %" PRIu64
                 " to run a callback; does it call aclrtProcessReport?\n",
                 holder);
  }
}

bool Scheduler::sleep(std::optional<Clock::time_point> deadline) {
  if (deadline && Clock::now() >= *deadline) return false;
  if (deadline) {
    const int64_t nanoseconds = std::chrono::nanoseconds(deadline->time_since_epoch()).count();
    const timespec until = {nanoseconds / std::nano::den, nanoseconds % std::nano::den};
    pthread_cond_clockwait(&changed_, mutex_.native_handle(), CLOCK_MONOTONIC, &until);
  } else {
    pthread_cond_wait(&changed_, mutex_.native_handle());
  }
  return true;
}

void Scheduler::set_fault(Stream& stream, const Error& error) {
  if (stream.fault) return;
  lists_of(stream).faulted.push_back(stream.fault_link_);
  stream.fault = error;
  stream.update_gate();
}

void Scheduler::clear_fault(Stream& stream) {
  stream.fault.reset();
  stream.fault_link_.leave();
  stream.update_gate();
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): a member implies the lock
void Scheduler::report_fault(Stream& stream) {
  if (!stream.fault) return;
  const Error fault = *stream.fault;
  if (!stream.stops_on_failure) clear_fault(stream);
  throw Error(fault);
}

void Scheduler::report_faults(const Device& device) {
  if (Stream* stream = lists_[device.id()].faulted.front()) report_fault(*stream);
}

}  // namespace foothill
