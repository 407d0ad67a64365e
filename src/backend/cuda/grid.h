// Lays a map step out over a grid of blocks.
#pragma once

#include "backend/cuda/job.h"
#include "plan/plan.h"

namespace foothill::cuda {

struct Grid {
  Grid(const MapStep& step, Addresses addresses);

  Job job = {};
  const void* entry;
  uint32_t blocks;
  uint32_t shared_bytes = 0;
};

}  // namespace foothill::cuda
