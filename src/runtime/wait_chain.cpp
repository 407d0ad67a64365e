#include "runtime/wait_chain.h"

#include <new>
#include <utility>

namespace foothill {

Stream& WaitChain::follow(uint64_t drops) {
  if (std::exchange(drops_, drops) != drops) way_.clear();
  while (!way_.empty() && way_.back().reached()) way_.pop_back();
  Stream* stream = way_.empty() ? target_.stream : way_.back().stream;
  for (Position next; !(next = stream->awaited()).reached(); stream = next.stream) {
    if (stream->shortcut_.holds(drops)) next = stream->shortcut_.position;
    try {
      way_.push_back(next);
    } catch (const std::bad_alloc&) {
      continue;  // a step that is not remembered is only walked again
    }
  }
  return *stream;
}

}  // namespace foothill
