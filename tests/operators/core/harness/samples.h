// The values that every operator is tried on.
#pragma once

#include "operators/core/harness/elements.h"

namespace foothill::test {

// The first samples of each dtype are moderate values, which kernels' fast paths can take.
inline constexpr size_t kOrdinarySamples = 24;

// Ordinary values, then special ones: zeros, limits, subnormals, infinities, NaNs, and values
// that round or wrap onto one another between dtypes.
const Elements& samples(aclDataType dtype);

}  // namespace foothill::test
