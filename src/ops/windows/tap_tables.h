// Resampling one axis at a time, where each place is a weighted sum of a few elements.
#pragma once

#include <vector>

#include "ops/value.h"

namespace foothill::ops {

struct TapTable {
  [[nodiscard]] int64_t places() const { return positions.shape[1]; }

  size_t axis;
  int64_t extent;
  Value positions;     // [taps, places], all within the extent
  Value weights = {};  // broadcasts to that; absent if the one tap is taken as it is
  Value is_used = {};  // the same; absent if every place has all its taps
};

using TapTables = std::vector<TapTable>;

// Those that shrink come first, so that nothing between is larger than both of the ends.
TapTables shrinking_first(TapTables tables);

Value resampled(Value x, const TapTables& tables);
// The transpose of that, in the working dtype.
Value resampling_gradient(Value slopes, const TapTables& tables);

// Keys's cubic kernel with that parameter, at distances from 0 to 2.
Value cubic_weight(const Value& distance, double sharpness);
// Its derivative with respect to the distance.
Value cubic_slope(const Value& distance, double sharpness);
// The parameter that PyTorch uses, except against aliasing.
inline constexpr double kCubicSharpness = -0.75;

}  // namespace foothill::ops
