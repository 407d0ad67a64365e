#pragma once

#include <cstdint>
#include <vector>

#include "runtime/stream.h"

namespace foothill {

// The waits that lead from a position to the stream that holds it back. It remembers the way, so a
// chain of many streams is walked once, and not again for each command that runs.
//
// `drops` counts the times that queued work was dropped. That cuts chains, and nothing else does.
// The scheduler's lock must be held.
class WaitChain {
 public:
  explicit WaitChain(Position target) : target_(target) {}

  // The stream whose front command must finish next. The target must not be reached.
  Stream& follow(uint64_t drops);

  // Calls visit(stream) for the streams on the way to a callback or collective that `follow` has
  // just found, and gives each a shortcut over half of its way. Shortcuts to the end would all end
  // with it.
  template <class Visit>
  void mark_held(Visit visit) const {
    for (size_t step = 0; step <= way_.size(); ++step) {
      Stream& stream = *(step == 0 ? target_ : way_[step - 1]).stream;
      if (step < way_.size() && !stream.shortcut_.holds(drops_))
        stream.shortcut_ = {way_[(step + way_.size()) / 2], drops_};
      visit(stream);
    }
  }

 private:
  Position target_;
  std::vector<Position> way_;  // each holds back those before it
  uint64_t drops_ = 0;
};

}  // namespace foothill
