// The accesses of one stream that the host has not waited for.
#pragma once

#include <cstdint>
#include <list>
#include <map>

#include "runtime/description.h"

namespace foothill::observe {

// Counts the commands of all streams.
using Tick = uint64_t;

class History {
 public:
  struct Entry {
    Tick tick;
    SharedDescription work;
    const Touch* touch;
    std::shared_ptr<const Site> replay;  // of the graph that holds the work, if one does
  };

  // It stands for any earlier access that is just like it. Past a limit, the oldest is dropped.
  void add(Entry entry);
  void forget_until(Tick tick);
  void forget_inside(uintptr_t begin, uintptr_t end);

  // An access with after < tick < before that certainly shares a byte with the touch, where one of
  // the two writes. The search is bounded. Null if it finds none.
  [[nodiscard]] const Entry* find_conflict(const Touch& touch, Tick after, Tick before) const;

 private:
  // Spans of about one length are kept together, so that a search knows how far back to start.
  struct Key {
    auto operator<=>(const Key&) const = default;  // NOLINT(modernize-use-nullptr)

    bool writes;
    int span_bits;
    Region region;
  };

  struct Aged;
  using Index = std::map<Key, std::list<Aged>::iterator>;
  struct Aged : Entry {
    Index::iterator indexed;
  };

  // Calls visit(entry) for those that may share a byte with the range, until that returns true.
  template <class Visit>
  void search(bool writes, uintptr_t begin, uintptr_t end, Visit visit) const;
  void forget(std::list<Aged>::iterator entry);

  std::list<Aged> by_age_;
  Index index_;
};

}  // namespace foothill::observe
