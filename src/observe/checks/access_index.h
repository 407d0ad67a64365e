// Which of many streams have touched a range of addresses. It may name too many, but never too few.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "observe/checks/span_key.h"
#include "observe/checks/vector_clock.h"
#include "runtime/description.h"

namespace foothill::observe {

// A search puts the accesses that it finds to be in order into a group, which later searches skip
// as a whole if they know its epoch, and otherwise dissolve. That keeps a long chain of streams on
// one tensor from being searched again by each of them.
class AccessIndex {
 public:
  struct Search {
    // Of the searching stream. The host has an empty clock, and is actor 0.
    const VectorClock& clock;
    Tick first;
    Epoch now;
    // Whether an access no longer matters.
    std::function<bool(Epoch)> is_forgotten;
    size_t most_visits;
  };

  // Grows with each access and each group, and never shrinks.
  [[nodiscard]] size_t additions() const { return additions_; }

  void add(const Touch& touch, Epoch epoch);

  // Appends the actors whose accesses may conflict with the touch. False if it gave up.
  bool find(const Touch& touch, const Search& search, std::vector<Actor>& actors);

  // Removes the accesses that may share a byte with the range, and returns their actors.
  std::vector<Actor> remove(uintptr_t begin, uintptr_t end);

 private:
  struct Access {
    Epoch epoch;
    std::optional<size_t> group = std::nullopt;  // if it stands for one of groups_
  };

  using Accesses = std::multimap<SpanKey, Access>;
  using Places = std::vector<Accesses::iterator>;

  bool find_among(bool writes, const Region& region, const Search& search,
                  std::vector<Actor>& actors);
  void gather(const Places& members, Epoch epoch);
  // Erases an entry. A group's members take its place, and `found` gets those in the range.
  void dissolve(Accesses::iterator entry, uintptr_t begin, uintptr_t end, Places& found);

  Accesses accesses_;
  std::vector<Accesses> groups_;
  size_t additions_ = 0;
};

}  // namespace foothill::observe
