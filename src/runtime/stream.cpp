#include "runtime/stream.h"

#include "runtime/scheduler.h"

namespace foothill {

bool Position::reached() const { return stream == nullptr || stream->finished() >= count; }

void Stream::update_gate() {
  if (handle() == nullptr || !queue_.empty() || capture != nullptr || fault) {
    gate_ |= kScheduled;
  } else {
    gate_ &= kEntered;
  }
}

void Stream::wake() { Schedule()->notify(); }

void StreamUse::require_open() const {
  if (stream.handle() != handle) {
    fail(Status::kInvalidStream, "stream is {}, which another thread has just destroyed", handle);
  }
}

}  // namespace foothill
