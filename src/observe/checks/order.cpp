// Missing waits, and races between streams.
#include <map>

#include "observe/checks/checks.h"
#include "observe/checks/happens_before.h"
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
  }

  void recorded(const Event* event, StreamId stream) override {
    events_[event] = order_.clock_of(stream);
  }
  void event_cleared(const Event* event) override { events_.erase(event); }

  void stream_will_wait(StreamId stream, const Event* event) override {
    if (const auto record = events_.find(event); record != events_.end())
      order_.stream_waits(stream, record->second);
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
    callbacks_.erase(callbacks_.lower_bound({stream.number, 0}),
                     callbacks_.lower_bound({stream.number + 1, 0}));
  }

  void capture_ended(const Graph* graph) override {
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
    order_.forget_inside(allocation.begin, allocation.end());
  }

  void callback_queued(StreamId stream, uint64_t place, bool /*blocks*/) override {
    callbacks_[{stream.number, place}] = {order_.clock_of(stream), order_.next_tick()};
  }

  void callback_began(StreamId stream, uint64_t place, bool blocks) override {
    const auto callback = callbacks_.extract({stream.number, place});
    if (!callback) return;
    order_.host_waits(callback.mapped().first);
    if (blocks) held_from = callback.mapped().second;
  }

  void callback_returned(StreamId /*stream*/, uint64_t /*place*/) override {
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
          add_allocation(use, finding);
          return finding;
        });
  }

  // While this thread runs a blocking callback: later work may be waiting for it to return.
  static inline constinit thread_local Tick held_from = HappensBefore::kNever;

  HappensBefore order_;
  std::map<const Event*, VectorClock> events_;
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
