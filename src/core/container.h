#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>

namespace foothill {

// What the process's control groups (version 1 or 2) allow it. The defaults mean no limit.
struct ContainerLimits {
  // `root` holds proc/ and sys/.
  static ContainerLimits read(const std::filesystem::path& root = "/");

  int64_t cores = INT64_MAX;  // a CPU quota, rounded up
  int64_t memory = INT64_MAX;
};

}  // namespace foothill
