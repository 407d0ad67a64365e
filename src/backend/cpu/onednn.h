#pragma once

#include "backend/cpu/multiplier.h"

namespace foothill::cpu {

// Has oneDNN compute a large product of dense floats, on this thread. False for any other, or if it
// fails or is not built in.
bool try_dense_product(const Factors& factors);

}  // namespace foothill::cpu
