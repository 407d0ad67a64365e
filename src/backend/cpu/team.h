#pragma once

#include <cstddef>

namespace foothill::cpu {

// What OpenMP may allocate as it starts. It ends the process if it cannot.
inline constexpr size_t kOpenMpBookkeeping = size_t{4} << 20;

// Whether this thread can start a team of that size without OpenMP hanging or ending the process.
bool can_start_team(int threads);

bool has_started_team();  // on this thread

}  // namespace foothill::cpu
