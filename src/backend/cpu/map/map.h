#pragma once

#include "backend/cpu/machine.h"
#include "plan/plan.h"

namespace foothill::cpu {

// The one loop behind every element-wise operator.
void run_map(const Machine& machine, const MapStep& step, Addresses addresses);

}  // namespace foothill::cpu
