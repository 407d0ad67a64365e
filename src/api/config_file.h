#pragma once

namespace foothill::api {

// Fails unless `path` is null, empty or a JSON file. The file's keys, which configure the vendor's
// dumps and profiler, have no effect.
void check_config_file(const char* path);

}  // namespace foothill::api
