#include "runtime/callbacks.h"

#include <pthread.h>

#include <exception>

#include "core/cancellation.h"
#include "core/per_thread.h"
#include "core/threads.h"
#include "runtime/runtime.h"
#include "runtime/scheduler.h"

namespace foothill {
namespace {

// Programs start the thread first and subscribe it a moment later.
constexpr auto kTimeToSubscribe = std::chrono::seconds(1);

// Once a thread that ran callbacks has ended, streams report its callbacks instead of hanging.
struct ThreadExit {
  ThreadExit() = default;
  ThreadExit(const ThreadExit&) = delete;
  ThreadExit& operator=(const ThreadExit&) = delete;
  ~ThreadExit() {
    if (Runtime::is_forked()) return;
    const NoCancellation no_cancellation;
    const Schedule schedule;
    try {
      schedule->reports.ended.insert(this_thread());
      while (const std::optional<Report> report = schedule->reports.take_for(this_thread())) {
        announce<&Observer::callback_returned>(report->stream, report->position.count);
        if (report->position.reached()) continue;
        schedule->set_fault(*report->position.stream, callback_dropped(this_thread()));
        schedule->finish(*report);
      }
    } catch (const std::exception&) {
      // Out of memory, with nobody left to tell. A wait will log what it is waiting for.
    }
  }
};

Report next_report(const Schedule& schedule, std::optional<Clock::time_point> deadline) {
  const Clock::time_point subscribe_by = Clock::now() + kTimeToSubscribe;
  for (;;) {
    if (!schedule->reports.has_any_for(this_thread())) schedule->advance_callbacks();
    if (const std::optional<Report> report = schedule->reports.take_for(this_thread()))
      return *report;
    const bool subscribed = schedule->reports.subscribers.contains(this_thread());
    if (schedule->sleep(deadline || subscribed ? deadline : subscribe_by)) continue;
    if (subscribed) fail(Status::kCallbackTimeout, "no callback came within the timeout");
    fail(Status::kThreadNotSubscribed,
         "this is thread {}, which no stream has; give its pthread_t to aclrtSubscribeReport",
         this_thread());
  }
}

void run_host_functions() {
  for (;;) {
    try {
      process_report(std::nullopt);
    } catch (...) {
      if (!std::current_exception()) throw;  // the function has ended this thread
      // The function threw. Its stream has gone on, and there is no caller to tell.
    }
  }
}

// It starts with the first host function, and lasts as long as the process.
ThreadId host_function_thread(const Schedule& locked) {
  static std::optional<ThreadId> thread;
  if (thread) return *thread;
  std::thread runner = start_thread("runs host functions", run_host_functions);
  const ThreadId started = runner.native_handle();
  runner.detach();
  thread = started;
  locked->reports.ended.erase(started);
  locked->reports.subscribers.insert(started);
  return started;
}

}  // namespace

void subscribe(ThreadId thread, StreamUse use) {
  const Schedule schedule;
  use.require_open();
  if (use.stream.subscriber) {
    fail(Status::kRepeatSubscribe,
         "stream already has thread {}; it takes one, so unsubscribe that first",
         *use.stream.subscriber);
  }
  schedule->reports.subscribers.insert(thread);
  schedule->reports.ended.erase(thread);  // a new thread often gets the id of an old one
  use.stream.subscriber = thread;
  schedule->notify();
}

void unsubscribe(ThreadId thread, StreamUse use) {
  const Schedule schedule;
  use.require_open();
  if (!use.stream.subscriber) {
    fail(Status::kStreamNotSubscribed, "stream has no thread; aclrtSubscribeReport gives it one");
  }
  if (use.stream.subscriber != thread) {
    fail(Status::kInvalidParam, "threadId is {}; it must be {}, the stream's thread", thread,
         *use.stream.subscriber);
  }
  schedule->unsubscribe(use.stream);
}

void launch_callback(StreamUse use, void (*function)(void*), void* argument, bool blocks) {
  const Schedule schedule;
  use.require_open();
  if (!use.stream.subscriber) {
    fail(Status::kStreamNotSubscribed,
         "stream has no thread to run callbacks; call aclrtSubscribeReport first");
  }
  const Task task = make_task(Callback{function, argument, *use.stream.subscriber, blocks});
  schedule->start(schedule->enqueue(use, {&task, 1}));
}

void launch_host_function(StreamUse use, void (*function)(void*), void* argument) {
  const Schedule schedule;
  const Task task = make_task(Callback{function, argument, host_function_thread(schedule), true});
  schedule->start(schedule->enqueue(use, {&task, 1}));
}

void process_report(std::optional<Clock::time_point> deadline) {
  PerThread<ThreadExit>::get();
  const Schedule schedule;
  schedule->reports.ended.erase(this_thread());
  const Report report = next_report(schedule, deadline);
  const auto finish = [&] {
    announce<&Observer::callback_returned>(report.stream, report.position.count);
    schedule->finish(report);
  };
  announce<&Observer::callback_began>(report.stream, report.position.count, report.callback.blocks);
  try {
    schedule->unlocked([&] { report.callback.function(report.callback.argument); });
  } catch (...) {
    finish();
    throw;
  }
  finish();
}

}  // namespace foothill
