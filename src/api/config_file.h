#pragma once

#include <cstdint>
#include <optional>

namespace foothill::api {

// The file's other keys, which configure the vendor's dumps and profiler, have no effect.
struct ConfigFile {
  std::optional<int32_t> default_device;
};

// Fails unless `path` is null, empty or a JSON file.
ConfigFile read_config_file(const char* path);

}  // namespace foothill::api
