// Which commands are in order, and which of the others touch the same bytes.
//
// The program's own locks cannot be seen, so all of its threads count as one host. What the host
// has waited for comes before all later work, and is forgotten. Each stream has a vector clock for
// the rest. A stream is another one while it is captured.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "observe/checks/access_index.h"
#include "observe/checks/history.h"
#include "observe/checks/vector_clock.h"
#include "runtime/observer.h"

namespace foothill::observe {

class HappensBefore {
 public:
  // It is valid until the next call.
  struct Conflict {
    const Touch* touch;
    const History::Entry* earlier;
    StreamId other;
  };

  static constexpr Tick kNever = UINT64_MAX;

  // It is told each stream that the host waits for, and up to where.
  explicit HappensBefore(std::function<void(Epoch)> on_wait = nullptr)
      : on_wait_(std::move(on_wait)) {}

  // Adds a command, and returns its first conflict with each other stream, in the order of their
  // numbers. Accesses from the tick `ignored_from` on do not count.
  std::vector<Conflict> add(const SharedDescription& work, StreamId stream,
                            const std::shared_ptr<const Site>& replay, Tick ignored_from);

  // Lies after all commands so far, and before all later ones.
  Tick next_tick() { return ++now_; }

  // All that the stream has been given so far, and all that it waits for.
  const VectorClock& clock_of(StreamId stream);
  void stream_waits(StreamId stream, const VectorClock& clock);

  void host_waits(const VectorClock& clock);
  void host_waits_for_stream(StreamId stream);
  void host_waits_for_device(std::optional<Owner> device_or_all);

  void close(StreamId stream);
  // The stream's latest command or wait.
  Epoch epoch_of(StreamId stream) { return line_of(stream).now; }
  // Whether the host has yet to wait for it.
  [[nodiscard]] bool is_pending(Epoch epoch) const;
  // The last access of each stream in the capture that its first stream does not wait for.
  std::vector<Conflict> unjoined(StreamId first);
  // Returns all that any of the graph's commands waits for.
  VectorClock end_capture(const Graph* graph);
  void forget_inside(uintptr_t begin, uintptr_t end);

 private:
  struct Line {
    StreamId stream;
    Tick first;
    Epoch now;
    VectorClock clock = {};  // its own entry may lag behind `now`
    History history = {};
    Tick awaited = 0;  // by the host
  };

  // The streams of one capture, or those that run. Only these can conflict with each other.
  struct Scope {
    std::map<int64_t, Line> lines;
    std::optional<AccessIndex> index;  // while there are many lines
    size_t index_limit = 0;            // of its additions, after which it is made afresh
  };

  Line& line_of(StreamId stream);
  void step(Line& line);
  void host_waits_until(Line& line, Tick tick);
  void release(const Line& line);
  static void refresh_index(Scope& scope);
  // The lines that the index names for the work. Nothing means that all must be searched.
  std::optional<std::vector<const Line*>> suspects(Scope& scope, const Description& work,
                                                   const Line* own) const;

  std::function<void(Epoch)> on_wait_;
  Tick now_ = 0;
  std::map<const Graph*, Scope> scopes_;
  std::vector<Line*> by_actor_ = {nullptr};
  std::vector<Actor> free_actors_;
  // By device: the streams that have moved since the host waited for it.
  std::map<Owner, std::set<Actor>> moved_;
};

}  // namespace foothill::observe
