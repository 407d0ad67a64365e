// The checks that need to know what has been waited for.
#include <map>
#include <set>

#include "observe/checks/checks.h"
#include "observe/checks/early_frees.h"
#include "observe/checks/happens_before.h"
#include "observe/checks/pinned_accesses.h"
#include "runtime/graph.h"

namespace foothill::observe {
namespace {

class OrderCheck final : public CheckObserver {
 public:
  using CheckObserver::CheckObserver;

  void submitted(const SharedDescription& work, StreamId stream) override {
    const bool is_replayed = replay_ != nullptr && replay_->function == Site::current_function;
    const std::shared_ptr<const Site> replay = is_replayed ? replay_ : nullptr;
    for (const auto& [touch, earlier, other] : order_.add(work, stream, replay, held_from))
      report({0, work, touch, replay}, stream, *earlier, other);
    if (stream.number == 0 || stream.capture != nullptr) return;
    early_frees_.add(work, stream);
    // Host code that such a callback runs, or waits for, may come before this work.
    if (blocking_.empty()) pinned_accesses_.add(*work, stream);
  }

  void host_touched_pinned(uintptr_t address, bool writes, const Site& site) override {
    pinned_accesses_.check(address, writes, site);
  }

  void recorded(const Event* event, StreamId stream) override {
    events_[event] = order_.clock_of(stream);
  }
  void event_made(const Event* event) override { makers_[event] = Site::here(); }
  void event_cleared(const Event* event) override { events_.erase(event); }
  void event_ended(const Event* event) override {
    events_.erase(event);
    makers_.erase(event);
  }

  void stream_will_wait(StreamId stream, const Event* event) override {
    if (const auto record = events_.find(event); record != events_.end())
      return order_.stream_waits(stream, record->second);
    report_unrecorded(event, stream);
  }

  void host_will_wait(const Event* event) override {
    if (!events_.contains(event)) report_unrecorded(event, {});
  }

  void waited_for_event(const Event* event) override {
    if (const auto record = events_.find(event); record != events_.end())
      order_.host_waits(record->second);
  }

  void waited_for_stream(StreamId stream) override { order_.host_waits_for_stream(stream); }

  void waited_for_device(std::optional<Owner> device) override {
    order_.host_waits_for_device(device);
  }

  void stream_closed(StreamId stream) override {
    order_.close(stream);
    empty_waits_.erase(stream.number);
    blocking_.erase(blocking_.lower_bound({stream.number, 0}),
                    blocking_.lower_bound({stream.number + 1, 0}));
    callbacks_.erase(callbacks_.lower_bound({stream.number, 0}),
                     callbacks_.lower_bound({stream.number + 1, 0}));
  }

  void capture_ended(const Graph* graph, StreamId first) override {
    if (graph->state == Graph::State::kComplete) {
      for (const auto& [touch, last, stream] : order_.unjoined(first))
        report_unjoined(first, *last, stream);
    }
    awaited_by_graphs_[graph->handle] = order_.end_capture(graph);
  }

  // What any of its commands waits for counts for all of them.
  void replaying(const Graph* graph, StreamId stream) override {
    replay_ = std::make_shared<const Site>(Site::here());
    const auto awaited = awaited_by_graphs_.find(graph->handle);
    if (awaited != awaited_by_graphs_.end()) order_.stream_waits(stream, awaited->second);
  }

  void destroyed(const void* handle) override { awaited_by_graphs_.erase(handle); }

  // A free is no wait. But its address may come back as other memory.
  void freed(const Allocation& allocation) override {
    early_frees_.check(allocation);
    order_.forget_inside(allocation.begin, allocation.end());
  }

  void callback_queued(StreamId stream, uint64_t place, bool blocks) override {
    if (blocks) blocking_.emplace(stream.number, place);
    callbacks_[{stream.number, place}] = {order_.clock_of(stream), order_.next_tick()};
  }

  void callback_began(StreamId stream, uint64_t place, bool blocks) override {
    const auto callback = callbacks_.extract({stream.number, place});
    if (!callback) return;
    order_.host_waits(callback.mapped().first);
    if (blocks) held_from = callback.mapped().second;
  }

  void callback_returned(StreamId stream, uint64_t place) override {
    blocking_.erase({stream.number, place});
    held_from = HappensBefore::kNever;
  }

 private:
  void report(const History::Entry& later, StreamId stream, const History::Entry& earlier,
              StreamId other) {
    const Description& work = *later.work;
    const Touch& touch = *later.touch;
    const bool is_race = stream.number != 0;
    const MemoryUse& use = work.uses[touch.use];
    reporter.report(
        {is_race ? Check::kStreamRace : Check::kMissingWait, use.slot.name, work.site,
         earlier.work->site},
        [&] {
          const auto verb = [](const Touch& made) { return made.writes ? "writes" : "reads"; };
          Finding finding = {
              fmt::format("{} {} bytes that {} {} on {}, and {}", work.site.function, verb(touch),
                          earlier.work->site.function, verb(*earlier.touch), name_of(other),
                          is_race ? name_of(stream) + " does not wait for that"
                                  : "nothing has waited for that"),
              {party(work, use, touch.writes, stream),
               party(*earlier.work, earlier.work->uses[earlier.touch->use], earlier.touch->writes,
                     other)},
              is_race
                  ? fmt::format(
                        "record an event on {}, and have {} wait for it with aclrtStreamWaitEvent",
                        name_of(other), name_of(stream))
                  : fmt::format("call aclrtSynchronizeStream on {} first; {} waits for no stream",
                                name_of(other), work.site.function)};
          for (const auto& [replay, on] :
               {std::pair(later.replay, stream), std::pair(earlier.replay, other)}) {
            if (replay == nullptr) continue;
            finding.parties.push_back(
                {fmt::format("{} replays that work on {}", replay->function, name_of(on)),
                 *replay});
          }
          blame_empty_wait(stream, earlier.tick, other, finding);
          add_allocation(use, finding);
          return finding;
        });
  }

  // A program that has tried to wait needs other advice than to wait.
  void blame_empty_wait(StreamId stream, Tick earlier, StreamId other, Finding& finding) const {
    const auto found = empty_waits_.find(stream.number);
    if (found == empty_waits_.end() || found->second.first < earlier) return;
    const Site& wait = found->second.second;
    finding.parties.push_back(
        {fmt::format("{} waits for an event that has no record", wait.function), wait});
    finding.advice = fmt::format(
        "call aclrtRecordEvent on {} after that work and before {}; a later record does not count",
        name_of(other), wait.function);
  }

  void report_unrecorded(const Event* event, StreamId stream) {
    const Site site = Site::here();
    empty_waits_[stream.number] = {order_.next_tick(), site};
    reporter.report({Check::kUnrecordedEvent, "event", site}, [&] {
      return Finding{
          fmt::format("{}: event was never recorded, or has been reset, so {} waits for nothing",
                      site.function, stream.number != 0 ? name_of(stream) : "the host"),
          {{fmt::format("{} is given it", site.function), site},
           HandleHistory{"aclrtEvent", makers_.at(event)}.maker()},
          "call aclrtRecordEvent before the wait; a later record does not count"};
    });
  }

  void report_unjoined(StreamId first, const History::Entry& last, StreamId stream) {
    const Description& work = *last.work;
    const Site site = Site::here();
    reporter.report({Check::kStreamRace, "capture", site, work.site}, [&] {
      return Finding{
          fmt::format("{}: {} has joined the capture, but {} does not wait for its work, so a "
                      "replay may end before that has",
                      site.function, name_of(stream), name_of(first)),
          {{fmt::format("{} ends the capture on {}", site.function, name_of(first)), site},
           party(work, work.uses[last.touch->use], last.touch->writes, stream)},
          fmt::format("before the end, record an event on {}, and have {} wait for it",
                      name_of(stream), name_of(first))};
    });
  }

  // While this thread runs a blocking callback: later work may be waiting for it to return.
  static inline constinit thread_local Tick held_from = HappensBefore::kNever;

  HappensBefore order_{[this](Epoch epoch) { pinned_accesses_.end_until(epoch); }};
  EarlyFrees early_frees_{*this, order_};
  PinnedAccesses pinned_accesses_{*this, order_};
  // By stream, or 0 for the host: the latest wait for an event that had no record.
  std::map<int64_t, std::pair<Tick, Site>> empty_waits_;
  std::set<std::pair<int64_t, uint64_t>> blocking_;  // callbacks that have not returned
  std::map<const Event*, VectorClock> events_;
  std::map<const Event*, Site> makers_;
  std::map<const void*, VectorClock> awaited_by_graphs_;  // by handle
  std::shared_ptr<const Site> replay_;                    // the latest
  // By stream and place.
  std::map<std::pair<int64_t, uint64_t>, std::pair<VectorClock, Tick>> callbacks_;
};

}  // namespace

std::unique_ptr<Observer> check_order(const Checker& checker) {
  return std::make_unique<OrderCheck>(checker);
}

}  // namespace foothill::observe
