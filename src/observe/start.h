#pragma once

#include "core/settings.h"
#include "plan/backend.h"

namespace foothill::observe {

// Installs the observers that the settings ask for, and returns the back end that the runtime is to
// use. The first call that succeeds decides for the process. Calls must not overlap.
Backend& start(const Settings& settings, Backend& backend);

}  // namespace foothill::observe
