// The geometry that convolution, pooling and Im2col share.
#pragma once

#include <cstdint>

#include "ops/structured/arguments.h"

namespace foothill::structured {

// With this limit, the sums and products of a window's numbers do not overflow.
inline constexpr int64_t kMaxWindowNumber = INT32_MAX;

// One number for each of `axes` axes, from an array that may have one for all.
Dims per_axis(const Integers& numbers, size_t axes, int64_t lowest);

// How a window moves over the last axes of a tensor.
struct Window {
  // From its first element to its last.
  [[nodiscard]] int64_t span(size_t axis) const { return dilation[axis] * (kernel[axis] - 1) + 1; }

  // How many places it takes on each axis. Rounding up adds one that it only partly fits.
  [[nodiscard]] Dims places(const Operand& input, const char* kernel_name, bool rounds_up) const;

  Dims kernel;
  Dims stride;
  Dims padding;
  Dims dilation;
};

}  // namespace foothill::structured
