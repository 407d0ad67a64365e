// How far each stream is known to have come. Copies share their nodes, so that many streams and
// events can each have a clock.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>

namespace foothill::observe {

// Counts the commands and waits of all streams.
using Tick = uint64_t;
// Numbers the live streams from 1. A closed stream's number goes to a later one.
using Actor = uint32_t;

// A point in the life of one stream.
struct Epoch {
  Actor actor;
  Tick tick;
};

// Only the clock's own stream changes it, and says in `now` when it does.
class VectorClock {
 public:
  [[nodiscard]] Tick tick_of(Actor actor) const { return progress_of(actor).latest; }
  // If so, it also knows all that the epoch's stream knew then.
  [[nodiscard]] bool knows(Epoch epoch) const;
  // Whoever knows this epoch knows all that the clock does. The clock must not be empty.
  [[nodiscard]] Epoch origin() const { return root_->made; }

  // Sets the stream's own entry. `first` is the tick at which it became that actor.
  void advance(Tick first, Epoch now);
  // Takes the later of each two entries. `now` must be later than at any earlier change.
  void join(const VectorClock& other, Epoch now);

  // Visits the entries, less some that an earlier call has visited through any clock.
  void visit_once(const std::function<void(Epoch)>& visit) const;

 private:
  struct Progress {
    Tick first = 0;
    Tick latest = 0;
  };

  // The nodes are numbered as in a binary heap, and node k holds the entry of actor k.
  struct Node;
  using Tree = std::shared_ptr<const Node>;
  struct Node {
    Epoch made;
    Progress progress;
    std::array<Tree, 2> children;
    mutable bool is_visited = false;
  };

  [[nodiscard]] Progress progress_of(Actor actor) const;
  [[nodiscard]] Tree joined(const Tree& own, const Tree& theirs, const VectorClock& other,
                            Epoch now) const;
  static Tree advanced(const Tree& tree, int depth, Tick first, Epoch now);
  static void visit_tree(const Tree& tree, Actor actor, const std::function<void(Epoch)>& visit);

  Tree root_;
};

}  // namespace foothill::observe
