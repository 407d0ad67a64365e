// What the Convolution and FilterGradient primitives give, in DOUBLE, INT64 or COMPLEX128, which
// they lack. The arguments are theirs, in any layout, and none is empty.
#pragma once

#include "ops/formula.h"

namespace foothill::ops {

Value wide_convolution(const Convolution& how, DType compute, const Dims& shape, const Value& x,
                       const Value& filters);
Value wide_filter_gradient(const WindowGeometry& window, DType compute, const Dims& shape,
                           const Value& x, const Value& slopes);

}  // namespace foothill::ops
