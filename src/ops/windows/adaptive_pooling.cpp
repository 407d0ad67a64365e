// Pooling to a given size. Place i of n covers the elements from floor(i * extent / n) to below
// ceil((i + 1) * extent / n).
#include <numeric>
#include <optional>

#include "ops/operator.h"
#include "ops/windows/pooling.h"
#include "ops/windows/tap_tables.h"

namespace foothill::ops {
namespace {

// The windows are all alike if the places divide the extents.
std::optional<WindowGeometry> even_windows(const Value& x, const Dims& places) {
  Dims kernel = extents_of(x, places.size());
  for (size_t axis = 0; axis < places.size(); ++axis) {
    if (kernel[axis] % places[axis] != 0 || kernel[axis] > kMaxWindowNumber) return std::nullopt;
    kernel[axis] /= places[axis];
  }
  const Dims no_padding = part_of(dims_of({0, 0, 0}), 0, places.size());
  return geometry_of(kernel, kernel, no_padding, ones_for(places.size()));
}

// The taps that a shorter window does not use repeat its last element.
TapTables adaptive_tables(const Value& x, const Dims& places) {
  Formula& f = *x.formula;
  TapTables tables;
  for (size_t i = 0; i < places.size(); ++i) {
    const size_t axis = x.rank() - places.size() + i;
    const int64_t extent = x.shape[axis];
    const int64_t count = places[i];
    if (extent == count) continue;
    if (saturated_product(extent, count) == INT64_MAX) {
      refuse(
          "{} has shape {}, which is pooled to {}; an extent times its places must be below 2^63",
          x.name, to_string(x.shape), to_string(places));
    }
    const Value first = map(kFloorDivide, {f.arange(count, 0, extent), count}).with_axis(0);
    const Value last = map(kFloorDivide, {f.arange(count, extent - 1, extent), count}).with_axis(0);
    const int64_t longest = (extent - 1 + count - std::gcd(extent, count)) / count + 1;
    const Value taps = first + f.arange(longest).with_axis(1);
    tables.push_back({axis, extent, map(kMinimum, {taps, last}), 1 / (last - first + 1),
                      extent % count == 0 ? Value() : taps <= last});
  }
  return tables;
}

Dims checked_adaptive_places(const Value& x, const Integers& sizes, size_t axes) {
  check_planes(x, axes);
  return checked_extents(sizes, axes, 0);
}

void store_adaptive_means(const Value& out, const Value& x, const Integers& sizes, size_t axes) {
  const Dims places = checked_adaptive_places(x, sizes, axes);
  check_shape(out, joined(planes_of(x, axes), places), "that of self with outputSize");
  if (out.count == 0) return;
  const std::optional<WindowGeometry> window = even_windows(x, places);
  store(out, window ? window_means(x, *window, places) : resampled(x, adaptive_tables(x, places)));
}

void check_adaptive_gradient(const Value& out, const Value& slopes, const Value& x, size_t axes) {
  check_planes(x, axes);
  check_rank(slopes, x.rank(), x.rank());
  check_shape(slopes, joined(planes_of(x, axes), extents_of(slopes, axes)),
              "with the batch and the channels of self");
  check_same_shape(out, x);
}

void store_adaptive_gradient(const Value& out, const Value& slopes, const Value& x, size_t axes) {
  check_adaptive_gradient(out, slopes, x, axes);
  if (slopes.count == 0) return fill(out, 0);
  store(out, resampling_gradient(slopes, adaptive_tables(x, extents_of(slopes, axes))));
}

// Among equals the lowest key wins. A key is a position, or for a NaN the complement of that, so
// the axes may take their turns in any order.
WindowWinners uneven_winners(const Value& x, const Dims& places) {
  const Dims extents = extents_of(x, places.size());
  const Value positions = reshape(x.formula->arange(count_of(extents)), extents);
  Value keys = where(equal(x, x), positions, map(kBitwiseNot, {positions}));
  Value values = x;
  for (const TapTable& table : shrinking_first(adaptive_tables(x, places))) {
    Dims shape = values.shape;
    shape[table.axis] = table.places();
    const Dims taps = axes_between(table.axis, table.axis + 1);
    const Value offered = index_select(values, table.axis, table.positions);
    const Value largest = cast(amax(offered, taps), x.dtype);
    const Value rivals =
        where(offered < largest, INT64_MAX, index_select(keys, table.axis, table.positions));
    keys = reshape(amin(rivals, taps), shape);
    values = reshape(largest, shape);
  }
  return {values, where(keys < 0, map(kBitwiseNot, {keys}), keys)};
}

void store_adaptive_winners(const Value& out, const Value& indices, const Value& x,
                            const Integers& sizes, size_t axes) {
  const Dims places = checked_adaptive_places(x, sizes, axes);
  check_holds_winners(out, indices, x, places);
  if (out.count == 0) return;
  const std::optional<WindowGeometry> window = even_windows(x, places);
  const WindowWinners winners =
      window ? largest_positions(x, *window, places) : uneven_winners(x, places);
  store(out, winners.values);
  store(indices, winners.indices);
}

}  // namespace

#define FOOTHILL_ADAPTIVE_POOLING(axes)                                                            \
  FOOTHILL_OPERATOR(AdaptiveAvgPool##axes##d, "?adaptive_avg_pool" #axes "d",                      \
                    "the means of windows that cover self and give outputSize",                    \
                    summed(kFloats).channels_first(), IN(self), ARRAY(outputSize), OUT(out)) {     \
    store_adaptive_means(a.out, a.self, a.outputSize, axes);                                       \
  }                                                                                                \
  FOOTHILL_OPERATOR(AdaptiveAvgPool##axes##dBackward, "?adaptive_avg_pool" #axes "d_backward",     \
                    "the gradient of AdaptiveAvgPool" #axes "d", summed(kFloats).channels_first(), \
                    IN(gradOutput), IN(self), OUT(out)) {                                          \
    store_adaptive_gradient(a.out, a.gradOutput, a.self, axes);                                    \
  }                                                                                                \
  FOOTHILL_OPERATOR(AdaptiveMaxPool##axes##d, "?adaptive_max_pool" #axes "d",                      \
                    "the largest elements of windows that cover self and give outputSize, and "    \
                    "their positions in the flattened plane",                                      \
                    exact(kFloats).channels_first(), IN(self), ARRAY(outputSize), OUT(out),        \
                    INDEX_OUT(indices)) {                                                          \
    store_adaptive_winners(a.out, a.indices, a.self, a.outputSize, axes);                          \
  }                                                                                                \
  FOOTHILL_OPERATOR(AdaptiveMaxPool##axes##dBackward, "?adaptive_max_pool" #axes "d_backward",     \
                    "the gradient of AdaptiveMaxPool" #axes "d", summed(kFloats).channels_first(), \
                    IN(gradOutput), IN(self), INDEX(indices), OUT(gradInput)) {                    \
    check_adaptive_gradient(a.gradInput, a.gradOutput, a.self, axes);                              \
    store_winners_gradient(a.gradInput, a.gradOutput, a.indices, axes);                            \
  }

FOOTHILL_ADAPTIVE_POOLING(2)
FOOTHILL_ADAPTIVE_POOLING(3)

#undef FOOTHILL_ADAPTIVE_POOLING

}  // namespace foothill::ops
