// What fixed, adaptive and masked pooling share.
#pragma once

#include <string_view>

#include "ops/windows/geometry.h"

namespace foothill::ops {

inline constexpr std::string_view kOneForEachWindow = "with an element for each window";

// As `places_of`, for planes that have channels, with or without a batch.
Dims checked_places(const WindowGeometry& window, const Value& x, const char* kernel_name,
                    bool rounds_up);

// The padding does not count.
Value window_means(const Value& x, const WindowGeometry& window, const Dims& places);
Value window_maxima(const Value& x, const WindowGeometry& window, const Dims& places);

// The largest element of each window, and where the first of those is, or the last NaN.
struct WindowWinners {
  Value values;
  Value indices;
};
// The indices are the numbers of taps.
WindowWinners largest_taps(const Value& x, const WindowGeometry& window, const Dims& places);
// They are positions in a flattened plane, or -1 for a window that is all padding.
WindowWinners largest_positions(const Value& x, const WindowGeometry& window, const Dims& places);

// Floating types may mix, but integers may not.
void check_holds_maxima(const Value& out, const Value& x);
// The same, and the dtype of `indices` must hold each position in a plane.
void check_holds_winners(const Value& out, const Value& indices, const Value& x,
                         const Dims& places);

// Adds each slope at its position in a plane of zeros, unless that is -1.
void store_winners_gradient(const Value& out, const Value& slopes, const Value& indices,
                            size_t axes);

}  // namespace foothill::ops
