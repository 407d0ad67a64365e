// Host code that touches pinned memory before it has waited for a copy to or from it.
#pragma once

#include <deque>
#include <map>
#include <utility>

#include "observe/checks/checks.h"
#include "observe/checks/happens_before.h"

namespace foothill::observe {

// The guards only say when to look. Whether an access is a mistake is the order's to say.
class PinnedAccesses {
 public:
  PinnedAccesses(const Checker& checker, HappensBefore& order) : checker_(checker), order_(order) {}

  // After the order has been given the work.
  void add(const Description& work, StreamId stream);
  // The host has waited for a stream's work up to there.
  void end_until(Epoch epoch);
  void check(uintptr_t address, bool writes, const Site& site);

 private:
  Checker checker_;
  HappensBefore& order_;
  std::map<Actor, std::deque<std::pair<Tick, GuardedPinnedMemory::Guard>>> guards_;
  size_t count_ = 0;
};

}  // namespace foothill::observe
