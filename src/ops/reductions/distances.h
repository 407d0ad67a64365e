#pragma once

#include "ops/checks.h"

namespace foothill::ops {

// The derivative of a p-norm for each of its differences, which lie along the last axis. It is
// taken as 0 where one is 0.
Value distance_slopes(const Value& differences, const Value& distances, double p);

}  // namespace foothill::ops
