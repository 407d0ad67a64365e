// A timeline in the Trace Event format, which Perfetto opens.
#pragma once

#include <memory>
#include <string>

#include "runtime/observer.h"

namespace foothill::observe {

// Fails if the file cannot be written.
std::unique_ptr<Observer> trace_to(const std::string& path);

}  // namespace foothill::observe
