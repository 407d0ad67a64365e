#pragma once

#include <cstddef>

namespace foothill::cpu {

// Whether `ulimit -v` and `ulimit -d` leave the process that many bytes. OpenMP ends it
// when an allocation fails, so Foothill asks first.
bool has_address_room(size_t bytes);

}  // namespace foothill::cpu
