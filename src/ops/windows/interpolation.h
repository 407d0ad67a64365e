// Where the elements of a resized axis come from, by PyTorch's conventions.
#pragma once

#include "core/tensor.h"
#include "ops/windows/tap_tables.h"

namespace foothill::ops {

struct Interpolation {
  // The last two widen as the axis shrinks, which prevents aliasing.
  enum class Filter : uint8_t { kNearest, kNearestExact, kLinear, kCubic, kWideLinear, kWideCubic };

  [[nodiscard]] bool only_moves() const { return filter <= Filter::kNearestExact; }

  Filter filter;
  // One for each axis after the channels. One that is not positive follows from the sizes.
  std::vector<double> scales;
  bool aligns_corners = false;
};

// Between two shapes [batch, channels, ...], neither of which is empty.
TapTables interpolation_tables(Formula& f, const Interpolation& how, const Dims& from,
                               const Dims& to);

// The simple fraction, if any, that was rounded to that float. Its reciprocal picks the same
// elements as that of the caller's own double does, which a gradient is given.
double unrounded_scale(double scale);

}  // namespace foothill::ops
