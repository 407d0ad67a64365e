// The accesses of one stream that the host has not waited for.
#pragma once

#include <cstdint>
#include <list>
#include <map>

#include "observe/checks/span_key.h"
#include "observe/checks/vector_clock.h"
#include "runtime/description.h"

namespace foothill::observe {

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

  // Whether it holds an access from that tick or an earlier one.
  [[nodiscard]] bool reaches_back_to(Tick tick) const {
    return !by_age_.empty() && by_age_.front().tick <= tick;
  }

  // Null if it is empty.
  [[nodiscard]] const Entry* latest() const { return by_age_.empty() ? nullptr : &by_age_.back(); }
  template <class Visit>
  void for_each(Visit visit) const {
    for (const Entry& entry : by_age_) visit(entry);
  }

  // An access with after < tick < before that certainly shares a byte with the touch, where one of
  // the two writes. The search is bounded. Null if it finds none.
  [[nodiscard]] const Entry* find_conflict(const Touch& touch, Tick after, Tick before) const;

 private:
  struct Aged;
  using Index = std::map<SpanKey, std::list<Aged>::iterator>;
  struct Aged : Entry {
    Index::iterator indexed;
  };

  void forget(std::list<Aged>::iterator entry);

  std::list<Aged> by_age_;
  Index index_;
};

}  // namespace foothill::observe
