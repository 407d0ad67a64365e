#include "observe/checks/happens_before.h"

#include <algorithm>

namespace foothill::observe {
namespace {

// To ask each of so few costs less than to keep an index.
constexpr size_t kFewLines = 16;

}  // namespace

std::vector<HappensBefore::Conflict> HappensBefore::add(const SharedDescription& work,
                                                        StreamId stream,
                                                        const std::shared_ptr<const Site>& replay,
                                                        Tick ignored_from) {
  Line* own = stream.number != 0 ? &line_of(stream) : nullptr;
  Scope& scope = scopes_[stream.capture];
  std::vector<Conflict> conflicts;
  const auto compare_with = [&](const Line& other) {
    if (&other == own) return;
    const Tick known = own != nullptr ? own->clock.tick_of(other.now.actor) : 0;
    for (const Touch& touch : work->touches) {
      if (!touch.is_exact) continue;
      if (const auto* earlier = other.history.find_conflict(touch, known, ignored_from))
        return conflicts.push_back({&touch, earlier, other.stream});
    }
  };
  if (const auto lines = suspects(scope, *work, own)) {
    for (const Line* line : *lines) compare_with(*line);
  } else {
    for (const auto& [number, line] : scope.lines) compare_with(line);
  }
  if (own == nullptr) return conflicts;
  step(*own);
  for (const Touch& touch : work->touches) {
    if (!touch.is_exact) continue;
    own->history.add({now_, work, &touch, replay});
    if (scope.index) scope.index->add(touch, own->now);
  }
  return conflicts;
}

const VectorClock& HappensBefore::clock_of(StreamId stream) {
  Line& line = line_of(stream);
  if (!line.clock.knows(line.now)) line.clock.advance(line.first, line.now);
  return line.clock;
}

void HappensBefore::stream_waits(StreamId stream, const VectorClock& clock) {
  Line& line = line_of(stream);
  step(line);
  line.clock.join(clock, line.now);
}

void HappensBefore::host_waits(const VectorClock& clock) {
  clock.visit_once([this](Epoch epoch) {
    if (Line* line = by_actor_[epoch.actor]) host_waits_until(*line, epoch.tick);
  });
}

void HappensBefore::host_waits_for_stream(StreamId stream) {
  Line& line = line_of(stream);
  host_waits_until(line, line.now.tick);
  host_waits(line.clock);
}

void HappensBefore::host_waits_for_device(std::optional<Owner> device_or_all) {
  for (auto& [device, actors] : moved_) {
    if (device_or_all && device != device_or_all) continue;
    for (const Actor actor : actors) host_waits_for_stream(by_actor_[actor]->stream);
    actors.clear();
  }
}

void HappensBefore::close(StreamId stream) {
  host_waits_for_stream(stream);
  release(line_of(stream));
  scopes_[stream.capture].lines.erase(stream.number);
}

bool HappensBefore::is_pending(Epoch epoch) const {
  const Line* line = by_actor_[epoch.actor];
  return line != nullptr && epoch.tick >= line->first && epoch.tick > line->awaited;
}

std::vector<HappensBefore::Conflict> HappensBefore::unjoined(StreamId first) {
  const VectorClock& clock = clock_of(first);
  std::vector<Conflict> found;
  for (const auto& [number, line] : scopes_[first.capture].lines) {
    const History::Entry* last = line.history.latest();
    if (last != nullptr && last->tick > clock.tick_of(line.now.actor))
      found.push_back({last->touch, last, line.stream});
  }
  return found;
}

VectorClock HappensBefore::end_capture(const Graph* graph) {
  const std::map<int64_t, Line>& lines = scopes_[graph].lines;
  VectorClock awaited;
  if (!lines.empty()) {
    const StreamId collector = lines.begin()->second.stream;
    for (const auto& [number, line] : lines) stream_waits(collector, line.clock);
    awaited = clock_of(collector);
  }
  for (const auto& [number, line] : lines) release(line);
  scopes_.erase(graph);
  return awaited;
}

void HappensBefore::forget_inside(uintptr_t begin, uintptr_t end) {
  for (auto& [graph, scope] : scopes_) {
    refresh_index(scope);
    if (!scope.index) {
      for (auto& [number, line] : scope.lines) line.history.forget_inside(begin, end);
      continue;
    }
    for (const Actor actor : scope.index->remove(begin, end)) {
      if (Line* line = by_actor_[actor]) line->history.forget_inside(begin, end);
    }
  }
}

HappensBefore::Line& HappensBefore::line_of(StreamId stream) {
  std::map<int64_t, Line>& lines = scopes_[stream.capture].lines;
  if (const auto known = lines.find(stream.number); known != lines.end()) return known->second;
  if (free_actors_.empty()) {
    by_actor_.push_back(nullptr);
    // With room for every actor, `release` cannot fail.
    free_actors_.reserve(by_actor_.capacity());
    free_actors_.push_back(static_cast<Actor>(by_actor_.size() - 1));
  }
  const Epoch now = {free_actors_.back(), next_tick()};
  Line& line = lines.emplace(stream.number, Line{stream, now.tick, now}).first->second;
  free_actors_.pop_back();
  by_actor_[now.actor] = &line;
  return line;
}

void HappensBefore::step(Line& line) {
  if (line.stream.capture == nullptr) moved_[line.stream.device].insert(line.now.actor);
  line.now.tick = next_tick();
}

void HappensBefore::host_waits_until(Line& line, Tick tick) {
  line.history.forget_until(tick);
  line.awaited = std::max(line.awaited, tick);
  if (on_wait_) on_wait_({line.now.actor, tick});
}

void HappensBefore::release(const Line& line) {
  if (const auto moved = moved_.find(line.stream.device); moved != moved_.end())
    moved->second.erase(line.now.actor);
  by_actor_[line.now.actor] = nullptr;
  free_actors_.push_back(line.now.actor);
}

// The index is not told what the histories forget, so it is replaced whenever it has doubled.
void HappensBefore::refresh_index(Scope& scope) {
  if (scope.index && scope.index->additions() > scope.index_limit) scope.index.reset();
  if (scope.index || scope.lines.size() <= kFewLines) return;
  AccessIndex index;
  for (const auto& entry : scope.lines) {
    const Line& line = entry.second;
    line.history.for_each([&](const History::Entry& access) {
      index.add(*access.touch, {line.now.actor, access.tick});
    });
  }
  scope.index_limit = 2 * index.additions() + scope.lines.size();
  scope.index = std::move(index);
}

std::optional<std::vector<const HappensBefore::Line*>> HappensBefore::suspects(
    Scope& scope, const Description& work, const Line* own) const {
  refresh_index(scope);
  if (!scope.index) return std::nullopt;
  const auto is_forgotten = [this](Epoch epoch) {
    const Line* line = by_actor_[epoch.actor];
    return line == nullptr || !line->history.reaches_back_to(epoch.tick);
  };
  const Line host = {};
  const Line& searcher = own != nullptr ? *own : host;
  const AccessIndex::Search search = {searcher.clock, searcher.first, searcher.now, is_forgotten,
                                      scope.lines.size()};
  std::vector<Actor> actors;
  for (const Touch& touch : work.touches) {
    if (touch.is_exact && !scope.index->find(touch, search, actors)) return std::nullopt;
  }
  std::vector<const Line*> lines(actors.size());
  std::ranges::transform(actors, lines.begin(), [&](Actor actor) { return by_actor_[actor]; });
  std::ranges::sort(lines, {}, [](const Line* line) { return line->stream.number; });
  lines.erase(std::unique(lines.begin(), lines.end()), lines.end());
  return lines;
}

}  // namespace foothill::observe
