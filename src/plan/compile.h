// The plan compiler. Its passes are in plan/compile/.
#pragma once

#include "plan/dataflow.h"
#include "plan/plan.h"

namespace foothill {

// Adds the steps and temporaries to a plan that has its slots. Fails if the temporaries would take
// 2^63 bytes.
void compile(Dataflow flow, bool fuses, Plan& plan);

}  // namespace foothill
