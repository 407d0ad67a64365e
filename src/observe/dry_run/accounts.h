#pragma once

#include <memory>

#include "core/settings.h"
#include "observe/dry_run/report.h"
#include "observe/dry_run/skipping_backend.h"
#include "runtime/observer.h"

namespace foothill::observe {

// Says that this is a dry run, counts each device's memory and work, and reports at exit. The file
// may be null.
std::unique_ptr<Observer> account_for_dry_run(const Settings& settings,
                                              const SkippingBackend& backend,
                                              std::unique_ptr<DryRunFile> file);

}  // namespace foothill::observe
