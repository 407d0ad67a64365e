#pragma once

#include "ops/checks.h"

namespace foothill::ops {

// The elements of a weight of that shape, once it is padded to the hardware's tiles.
uint64_t padded_weight_count(const Integers& shape, Integer dtype);

}  // namespace foothill::ops
