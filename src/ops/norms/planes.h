// The passes over all elements that the norms of channels share. A plane is the axes of x from
// `rank` on, and the other values have the rank of x, and do not vary within a plane.
#pragma once

#include "ops/functions.h"

namespace foothill::ops {

// ((x - center) * scale + shift + other * factor) * outer_scale. The last three may be absent. The
// two scales are apart because their product may leave the range of FLOAT.
struct PlaneAffine {
  Value center;
  Value scale;
  Value shift;
  Value other = {};
  Value factor = {};
  Value outer_scale = {};
};

Value affine_by_plane(const Value& x, size_t rank, const PlaneAffine& terms);

struct PlaneMoments {
  Value total;   // of dy
  Value moment;  // of (x - center) * scale * dy
};

// Over `axes`, which include those of a plane. `scale` may be absent.
PlaneMoments moments_by_plane(const Value& dy, const Value& x, const Value& center,
                              const Value& scale, size_t rank, const Dims& axes);

}  // namespace foothill::ops
