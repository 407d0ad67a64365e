// Memory that is freed or unmapped under work that nothing has waited for.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

#include "observe/checks/checks.h"
#include "observe/checks/happens_before.h"

namespace foothill::observe {

class EarlyFrees {
 public:
  EarlyFrees(const Checker& checker, HappensBefore& order) : checker_(checker), order_(order) {}

  // After the order has been given the work.
  void add(const SharedDescription& work, StreamId stream);
  // Before it forgets the allocation.
  void check(const Allocation& allocation);

 private:
  struct Use {
    SharedDescription work;
    const Touch* touch;  // null for the workspace
    StreamId stream;
    Epoch epoch = {};
  };

  void report(const Allocation& allocation, const Use& use, const Site& site) const;

  Checker checker_;
  HappensBefore& order_;
  // What the order leaves out, since it can raise no race: workspaces, and tensors that may be
  // touched only in part. The latest, by address and stream.
  std::map<std::pair<uintptr_t, int64_t>, Use> loose_;
};

}  // namespace foothill::observe
