// Which back end the process uses.
#pragma once

#include "core/settings.h"
#include "plan/backend.h"

namespace foothill {

// Applies the settings to it, and adds its devices to them if they name none. The first call that
// succeeds decides for the process. Calls must not overlap.
Backend& configured_backend(Settings& settings);

// All that the library of a loadable back end exports. It does the above, and fails with an Error.
// Both libraries come from one build, so `version` is only compared.
extern "C" [[gnu::visibility("default")]] Backend* foothill_backend(const char* version,
                                                                    Settings& settings);

}  // namespace foothill
