// The first and the last phase of a block. See job.h.
#pragma once

#include "backend/cuda/job.h"

namespace foothill::cuda {

FOOTHILL_PORTABLE void stage_inputs(const Job& job, Thread thread);
FOOTHILL_PORTABLE void stage_output(const Job& job, Thread thread);

}  // namespace foothill::cuda
