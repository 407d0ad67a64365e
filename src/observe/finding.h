// What a check has to say.
#pragma once

#include <string>
#include <vector>

#include "runtime/observer.h"

namespace foothill::observe {

// A call that has a part in a finding.
struct Party {
  std::string deed;  // "aclrtMalloc allocated its 32 bytes"
  Site site;
};

struct Finding {
  std::string message;
  std::vector<Party> parties;  // the one at fault first
  std::string advice;
};

using foothill::name_of;

// "stream 2", counting the streams in the order of their creation.
std::string name_of(StreamId stream);

// "FLOAT [4, 2]", with any unusual strides, or "32 bytes".
std::string layout_of(const MemoryUse& use);

// "aclnnCeil writes out (FLOAT [4, 2]) on stream 1"
Party party(const Description& work, const MemoryUse& use, bool writes, StreamId stream);
inline Party party(const Description& work, const MemoryUse& use, StreamId stream) {
  return party(work, use, writes(use.slot.access), stream);
}

// "[1, 0]", for the element that lies `offset` bytes past the tensor's address.
std::string index_at(const MemoryUse& use, int64_t offset);

// "1 byte", "2 bytes"
std::string counted(uint64_t count, std::string_view noun);

}  // namespace foothill::observe
