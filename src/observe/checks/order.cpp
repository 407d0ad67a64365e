// Missing waits, and races between streams, by happens-before.
//
// The program's own locks cannot be seen, so all of its threads count as one host. What the host
// has waited for comes before all later work, and is forgotten. Each stream has a vector clock for
// the rest.
#include <map>

#include "observe/checks/checks.h"
#include "observe/checks/history.h"
#include "runtime/graph.h"

namespace foothill::observe {
namespace {

class OrderCheck final : public CheckObserver {
 public:
  using CheckObserver::CheckObserver;

  void submitted(const SharedDescription& work, StreamId stream) override {
    if (replay_ != nullptr && replay_->function == Site::current_function)
      return add(work, stream, replay_);
    add(work, stream, nullptr);
  }

  void recorded(const Event* event, StreamId stream) override {
    events_[event] = line_of(stream).known;
  }
  void event_cleared(const Event* event) override { events_.erase(event); }

  void stream_will_wait(StreamId stream, const Event* event) override {
    if (const auto record = events_.find(event); record != events_.end())
      follow(stream, record->second);
  }

  void waited_for_event(const Event* event) override {
    if (const auto record = events_.find(event); record != events_.end()) learn(record->second);
  }

  void waited_for_stream(StreamId stream) override { learn(line_of(stream).known); }

  void waited_for_device(std::optional<Owner> device) override {
    for (const auto& [actor, line] : lines_) {
      if (actor.first == nullptr && (!device || line.stream.device == device)) learn(line.known);
    }
  }

  void stream_closed(StreamId stream) override {
    waited_for_stream(stream);
    lines_.erase(actor_of(stream));
    std::erase_if(callbacks_,
                  [&](const auto& entry) { return entry.first.first == stream.number; });
  }

  void capture_ended(const Graph* graph) override {
    for (const auto& [captured, line] : lines_) {
      if (captured.first != graph) continue;
      for (const auto& [actor, tick] : line.known) {
        if (actor.first != nullptr) continue;
        Tick& awaited = awaited_by_graphs_[graph->handle][actor];
        awaited = std::max(awaited, tick);
      }
    }
    std::erase_if(lines_, [&](const auto& entry) { return entry.first.first == graph; });
  }

  // What any of its commands waits for counts for all of them.
  void replaying(const Graph* graph, StreamId stream) override {
    replay_ = std::make_shared<const Site>(Site::here());
    const auto awaited = awaited_by_graphs_.find(graph->handle);
    if (awaited != awaited_by_graphs_.end()) follow(stream, awaited->second);
  }

  void destroyed(const void* handle) override { awaited_by_graphs_.erase(handle); }

  // A free is no wait. But its address may come back as other memory.
  void freed(const Allocation& allocation) override {
    for (auto& [actor, line] : lines_)
      line.history.forget_inside(allocation.begin, allocation.end());
  }

  void callback_queued(StreamId stream, uint64_t place, bool /*blocks*/) override {
    callbacks_[{stream.number, place}] = {line_of(stream).known, ++now_};
  }

  void callback_began(StreamId stream, uint64_t place, bool blocks) override {
    const auto callback = callbacks_.extract({stream.number, place});
    if (!callback) return;
    learn(callback.mapped().first);
    if (blocks) held_from = callback.mapped().second;
  }

  void callback_returned(StreamId /*stream*/, uint64_t /*place*/) override { held_from = kNever; }

 private:
  // A stream is another one while it is captured.
  using Actor = std::pair<const Graph*, int64_t>;
  // How far each actor is known to have come.
  using Ticks = std::map<Actor, Tick>;

  struct Line {
    StreamId stream;
    Ticks known = {};
    History history = {};
  };

  static constexpr Tick kNever = UINT64_MAX;

  static Actor actor_of(StreamId stream) { return {stream.capture, stream.number}; }

  static Tick tick_in(const Ticks& ticks, const Actor& actor) {
    const auto found = ticks.find(actor);
    return found != ticks.end() ? found->second : 0;
  }

  Line& line_of(StreamId stream) {
    Line& line = lines_[actor_of(stream)];
    line.stream = stream;
    return line;
  }

  void follow(StreamId stream, const Ticks& ticks) {
    Ticks& known = line_of(stream).known;
    for (const auto& [actor, tick] : ticks) known[actor] = std::max(known[actor], tick);
    std::erase_if(known, [&](const auto& entry) { return !lines_.contains(entry.first); });
  }

  void add(const SharedDescription& work, StreamId stream,
           const std::shared_ptr<const Site>& replay) {
    Line* own = stream.number != 0 ? &line_of(stream) : nullptr;
    for (const auto& [actor, other] : lines_) {
      if (&other == own || actor.first != stream.capture) continue;
      const Tick known = own != nullptr ? tick_in(own->known, actor) : 0;
      for (const Touch& touch : work->touches) {
        if (!touch.is_exact) continue;
        if (const auto* earlier = other.history.find_conflict(touch, known, held_from)) {
          report({now_, work, &touch, replay}, stream, *earlier, other.stream);
          break;
        }
      }
    }
    if (own == nullptr) return;
    own->known[actor_of(stream)] = ++now_;
    for (const Touch& touch : work->touches) {
      if (touch.is_exact) own->history.add({now_, work, &touch, replay});
    }
  }

  void learn(const Ticks& ticks) {
    for (const auto& [actor, tick] : ticks) {
      if (const auto line = lines_.find(actor); line != lines_.end())
        line->second.history.forget_until(tick);
    }
  }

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
  static inline constinit thread_local Tick held_from = kNever;

  Tick now_ = 0;
  std::map<Actor, Line> lines_;
  std::map<const Event*, Ticks> events_;
  std::map<const void*, Ticks> awaited_by_graphs_;                            // by handle
  std::shared_ptr<const Site> replay_;                                        // the latest
  std::map<std::pair<int64_t, uint64_t>, std::pair<Ticks, Tick>> callbacks_;  // by stream and place
};

}  // namespace

std::unique_ptr<Observer> check_order(const Checker& checker) {
  return std::make_unique<OrderCheck>(checker);
}

}  // namespace foothill::observe
