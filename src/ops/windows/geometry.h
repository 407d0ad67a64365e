// The geometry that convolution, pooling and Im2col share.
#pragma once

#include <cstdint>

#include "core/dims.h"
#include "ops/checks.h"

namespace foothill::ops {

// With this limit, the sums and products of a window's numbers do not overflow.
inline constexpr int64_t kMaxWindowNumber = INT32_MAX;

// One number for each of `axes` axes, from an array that may have one for all.
Dims per_axis(const Integers& numbers, size_t axes, int64_t lowest);

// Padding as per_axis takes it; for two axes it may also be (top, bottom, left, right).
Dims padding_per_axis(const Integers& padding, size_t axes);

WindowGeometry geometry_of(const Dims& kernel, const Dims& stride, const Dims& padding,
                           const Dims& dilation);

// Over as many axes as `dilation` has. No strides mean the kernel's size.
WindowGeometry pooling_window(const Integers& kernel, const Integers& strides,
                              const Integers& padding, const Dims& dilation);

inline Dims ones_for(size_t axes) { return part_of(dims_of({1, 1, 1}), 0, axes); }

// A plane is a tensor's last `axes` axes. These give the axes before it, and its own.
inline Dims planes_of(const Value& x, size_t axes = 2) {
  return part_of(x.shape, 0, x.rank() - axes);
}
inline Dims extents_of(const Value& x, size_t axes) {
  return part_of(x.shape, x.rank() - axes, x.rank());
}
// The shape with each plane as one axis.
inline Dims flat_planes_of(const Value& x, size_t axes) {
  return joined(planes_of(x, axes), dims_of({count_of(extents_of(x, axes))}));
}

// The channels come before the plane, and the batch may come before them. No plane is empty.
void check_planes(const Value& x, size_t axes, bool needs_batch = false);
// The extents of a plane, from an array that has one for each axis.
Dims checked_extents(const Integers& sizes, size_t axes, int64_t lowest);

// How many places a window takes on each of the input's last axes. Rounding up adds one that it
// only partly fits.
Dims places_of(const WindowGeometry& window, const Value& input, const char* kernel_name,
               bool rounds_up);

// Where the tap with that number lies in a flattened plane, or `outside` if that is in the padding.
// The last axes of `tap` broadcast to `places`.
Value position_of_tap(const Value& tap, const WindowGeometry& window, const Dims& extents,
                      const Dims& places, int64_t outside);

}  // namespace foothill::ops
