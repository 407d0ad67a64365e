// A dropout mask has a bit for each element, lowest first, which is 1 if it is kept.
#pragma once

#include "ops/functions.h"

namespace foothill::ops {

// The bytes that hold that many bits, as a dense vector.
Value checked_mask_bytes(const Value& mask, int64_t bits);

}  // namespace foothill::ops
