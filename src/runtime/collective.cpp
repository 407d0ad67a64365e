// The scheduler's part in collectives.
#include "runtime/collective.h"

#include <chrono>
#include <utility>

#include "runtime/scheduler.h"

namespace foothill {

void CollectiveQueue::serve() { Schedule()->serve(*this); }

void CollectiveQueue::await_turns() {
  const Schedule schedule;
  const std::vector<Turn> turns(turns_.begin(), turns_.end());  // waiting lets other threads in
  for (const Turn& turn : turns) schedule->advance(turn.position);
}

void CollectiveQueue::close() {
  const Schedule schedule;
  is_closed_ = true;
  changed_.notify_one();
}

void Scheduler::queue_collectives(Position last, std::span<const Task> tasks) {
  size_t done = 0;
  try {
    for (; done < tasks.size(); ++done) {
      const auto* collective = std::get_if<Collective>(tasks[done].get());
      if (collective == nullptr) continue;
      CollectiveQueue& queue = *collective->queue;
      if (queue.is_closed_) {
        fail(Status::kInvalidHandle,
             "the work has a collective whose communicator was destroyed; keep a communicator for "
             "as long as the graphs that use it");
      }
      queue.turns_.push_back({{last.stream, last.count + done + 1}, collective->call});
      queue.changed_.notify_one();
    }
  } catch (...) {
    for (const Task& task : tasks.first(done)) {
      if (const auto* collective = std::get_if<Collective>(task.get()))
        collective->queue->turns_.pop_back();
    }
    throw;
  }
}

void Scheduler::serve(CollectiveQueue& queue) {
  // The work behind a collective is left to the program's threads, if one comes for it this soon.
  // They have the team of OpenMP's threads, and a second team would slow both.
  constexpr auto kTimeForOthers = std::chrono::milliseconds(50);
  const auto has_news = [&] { return !queue.turns_.empty() || queue.is_closed_; };
  // The caller's Schedule owns the lock.
  const auto wait = [&](auto until) {
    std::unique_lock lock(mutex_, std::adopt_lock);
    until(lock);
    lock.release();
  };
  for (;;) {
    wait([&](auto& lock) { queue.changed_.wait(lock, has_news); });
    if (queue.turns_.empty()) return;
    run_collective(queue, queue.turns_.front());
    queue.turns_.pop_front();
    wait([&](auto& lock) { queue.changed_.wait_for(lock, kTimeForOthers, has_news); });
    if (queue.turns_.empty()) start_held();
  }
}

void Scheduler::run_collective(CollectiveQueue& queue, const CollectiveQueue::Turn& turn) {
  Stream& stream = *turn.position.stream;
  advance({&stream, turn.position.count - 1});
  while (!turn.position.reached() && stream.is_working()) sleep(std::nullopt);
  if (turn.position.reached()) return queue.abandon(*turn.call);
  if (stream.fault && stream.stops_on_failure) {
    queue.abandon(*turn.call);
    return drop_front(stream);
  }

  stream.front_ = Stream::Front::kInCollective;
  const SharedDescription description = description_of(stream.front_command());
  std::optional<Error> failure;
  try {
    finish_device_queue(stream);
  } catch (const Error& error) {
    set_fault(stream, error);
    queue.abandon(*turn.call);
  }
  const Clock::time_point start = Clock::now();
  unlocked([&] { failure = queue.perform(*turn.call); });
  if (description != nullptr) {
    announce<&Observer::ran>(Run{*description, stream.id()}, start, Clock::now());
    if (failure) announce<&Observer::failed>(*description, stream.id(), *failure);
  }
  if (failure) set_fault(stream, *failure);
  drop_front(stream);
}

void Scheduler::abandon_collective(const Stream& stream) {
  const auto& collective = std::get<Collective>(stream.front_command());
  collective.queue->abandon(*collective.call);
}

}  // namespace foothill
