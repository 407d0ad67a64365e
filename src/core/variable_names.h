#pragma once

namespace foothill {

// Logs each environment variable that seems meant for Foothill but is none of its own, with the
// nearest name. It does so once in a process. Calls must not overlap.
void warn_of_unknown_variables();

}  // namespace foothill
