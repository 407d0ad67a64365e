#pragma once

#include <cstdint>

namespace foothill {

class Stream;

// The moment at which a stream has finished its first `count` commands. Stream objects are never
// freed and their counts never go back, so a position stays valid for good.
struct Position {
  [[nodiscard]] bool reached() const;

  Stream* stream = nullptr;  // null for a position that has always been reached
  uint64_t count = 0;
};

}  // namespace foothill
