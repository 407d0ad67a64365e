#pragma once

#include "ops/value.h"

namespace foothill::ops {

// The axes stay, with an extent of 1. The formula must compute in DOUBLE, unless p is 2.
Value p_norm(const Value& x, const Dims& axes, double p);

}  // namespace foothill::ops
