#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace foothill::cli {

// The emulated devices, which are all alike.
struct Devices {
  // Starts the runtime, and sets device 0 if there is one.
  static Devices query();

  std::string chip;
  uint32_t count = 0;
  size_t memory = 0;  // of each, in bytes
};

}  // namespace foothill::cli
