// The FOOTHILL_* environment variables.
#pragma once

#include <cstdint>
#include <string>

#include "core/chip.h"

namespace foothill {

enum class StreamPolicy : uint8_t { kEager, kLazy };

// How a large output is written: through the cache, or around it.
enum class StorePolicy : uint8_t { kAuto, kCached, kStreaming };

inline constexpr int kMaxThreads = 1024;

struct Settings {
  // Fails on an invalid value.
  static Settings from_environment();

  const Chip* chip;
  StreamPolicy streams;
  StorePolicy stores;
  int threads;       // 0 leaves the choice to the back end
  std::string simd;  // in lower case; the back end checks it, and chooses if it is empty
};

// Read at each use, since a call can fail before the runtime starts.
bool logging_enabled();

}  // namespace foothill
