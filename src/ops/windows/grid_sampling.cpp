// Sampling at the points of a grid, whose coordinates run from -1 to 1 with the last axis first.
#include <vector>

#include "ops/operator.h"
#include "ops/windows/geometry.h"
#include "ops/windows/tap_tables.h"

namespace foothill::ops {
namespace {

enum class GridFilter : uint8_t { kLinear, kNearest, kCubic };
enum class GridPadding : uint8_t { kZeros, kBorder, kReflection };

struct GridModes {
  GridFilter filter;
  GridPadding padding;
  bool aligns_corners;
};

// An element that each point takes a share of. All are [batch, 1, points].
struct GridTap {
  Value position;  // in the flattened plane, and 0 on an axis that it lies outside of
  Value is_inside;
  Value weight;
  std::vector<Value> slopes;  // of the weight, for each of the point's coordinates
};

class GridAxis {
 public:
  GridAxis(const GridModes& modes, int64_t extent)
      : modes_(modes), extent_(extent), last_(static_cast<double>(extent - 1)) {}

  [[nodiscard]] std::vector<GridTap> taps_at(const Value& coordinates) const {
    Formula& f = *coordinates.formula;
    const double half = (modes_.aligns_corners ? last_ : last_ + 1) / 2;
    const Value scaled = (coordinates + 1) * half;
    const Moved given = {modes_.aligns_corners ? scaled : scaled - 0.5,
                         f.full({}, Scalar::of(half))};
    // The cubic filter pads each tap, and the others pad the point.
    const bool is_cubic = modes_.filter == GridFilter::kCubic;
    const auto [point, slope] = is_cubic ? given : padded(given);
    if (modes_.filter == GridFilter::kNearest)
      return {tap_at(map(kRound, {point}), f.full({}, Scalar::of(1.0)), slope * 0)};
    const Value before = map(kFloor, {point});
    const Value fraction = point - before;
    if (!is_cubic)
      return {tap_at(before, 1 - fraction, -slope), tap_at(before + 1, fraction, slope)};
    std::vector<GridTap> taps;
    for (const int offset : {-1, 0, 1, 2}) {
      const Value distance = abs(fraction - offset);
      taps.push_back(tap_at(padded({before + offset, slope}).at,
                            cubic_weight(distance, kCubicSharpness),
                            cubic_slope(distance, kCubicSharpness) * (offset > 0 ? -half : half)));
    }
    return taps;
  }

 private:
  struct Moved {
    Value at;
    Value slope;  // with respect to the grid
  };

  [[nodiscard]] Moved reflected(const Moved& point) const {
    const double edge = modes_.aligns_corners ? 0 : -0.5;
    const double span = last_ - 2 * edge;
    const Value phase = map(kFmod, {abs(point.at - edge), 2 * span});
    const Value returns = phase > span;
    return {where(returns, 2 * span - phase, phase) + edge,
            where(equal(returns, point.at < edge), point.slope, -point.slope)};
  }

  // A NaN goes to the first element.
  [[nodiscard]] Moved padded(const Moved& point) const {
    if (modes_.padding == GridPadding::kZeros) return point;
    const auto [at, slope] = modes_.padding == GridPadding::kBorder ? point : reflected(point);
    return {where(at > 0, map(kMinimumWithScalar, {at, last_}), 0),
            where(map(kLogicalAnd, {at > 0, at < last_}), slope, 0)};
  }

  [[nodiscard]] GridTap tap_at(const Value& at, const Value& weight, const Value& slope) const {
    const Value is_inside = map(kLogicalAnd, {at >= 0, at <= last_});
    // A float may round the last position up.
    const Value position = cast(where(is_inside, at, 0), DType::kInt64);
    return {map(kMinimumWithScalar, {position, extent_ - 1}), is_inside, weight, {slope}};
  }

  GridModes modes_;
  int64_t extent_;
  double last_;
};

class GridSampler {
 public:
  template <class Arguments>
  GridSampler(const Arguments& a, size_t axes)
      : x_(a.input),
        grid_(a.grid),
        axes_(axes),
        modes_{static_cast<GridFilter>(checked_between(a.interpolationMode, 0, 2)),
               static_cast<GridPadding>(checked_between(a.paddingMode, 0, 2)), a.alignCorners} {
    check_planes(x_, axes, true);
    check_rank(grid_, x_.rank(), x_.rank());
    const Dims places = part_of(grid_.shape, 1, axes + 1);
    check_shape(grid_,
                joined(joined(dims_of({x_.shape[0]}), places), dims_of({std::ssize(places)})),
                "with the batch of input, and a coordinate for each axis after its channels");
    shape_ = joined(planes_of(x_, axes), places);
    flat_ = joined(planes_of(x_, axes), dims_of({count_of(places)}));
  }

  void store_samples(const Value& out) const {
    check_shape(out, shape_, "with the channels of input at each point of grid");
    if (out.count == 0) return;
    const Value planes = reshape(x_, flat_planes_of(x_, axes_));
    Value total;
    for (const GridTap& tap : taps()) {
      const Value elements = gather(planes, 2, tap.position.broadcast_to(flat_));
      // A coordinate that is not finite has a weight of NaN, which must reach the result.
      const Value term = where(tap.is_inside, elements, 0) * tap.weight;
      total = total ? total + term : term;
    }
    store_flat(out, total);
  }

  void store_gradients(const std::array<Value, 2>& gradients, const Value& slopes) const {
    const auto& [dx, dgrid] = gradients;
    check_shape(slopes, shape_, "with the channels of input at each point of grid");
    check_same_shape(dx, x_);
    check_same_shape(dgrid, grid_);
    if (slopes.count == 0) {
      for (const Value& gradient : gradients) fill(gradient, 0);
      return;
    }
    const std::vector<GridTap> all = taps();
    const Value dy = reshape(slopes, flat_);
    if (dx) store_input_gradient(dx, dy, all);
    if (dgrid) store_grid_gradient(dgrid, dy, all);
  }

 private:
  // Each choice of one tap from every axis.
  [[nodiscard]] std::vector<GridTap> taps() const {
    const auto along_axis = [&](size_t depth) {
      const Value coordinates = grid_.sliced(axes_ + 1, static_cast<int64_t>(depth), 1);
      return GridAxis(modes_, x_.from_end(depth))
          .taps_at(reshape(coordinates, dims_of({flat_[0], 1, flat_[2]})));
    };
    std::vector<GridTap> inner = along_axis(0);
    for (size_t depth = 1; depth < axes_; ++depth) {
      const int64_t pitch = count_of(extents_of(x_, depth));
      std::vector<GridTap> pairs;
      for (const GridTap& a : along_axis(depth)) {
        for (const GridTap& b : inner) {
          GridTap both = {map(kAdd, {b.position, a.position, pitch}),
                          map(kLogicalAnd, {a.is_inside, b.is_inside}),
                          a.weight * b.weight,
                          {}};
          for (const Value& slope : b.slopes) both.slopes.push_back(slope * a.weight);
          both.slopes.push_back(a.slopes[0] * b.weight);
          pairs.push_back(std::move(both));
        }
      }
      inner = std::move(pairs);
    }
    return inner;
  }

  void store_input_gradient(const Value& out, const Value& dy,
                            const std::vector<GridTap>& all) const {
    Formula& f = *out.formula;
    const Value sums = f.new_buffer(f.working(), flat_planes_of(x_, axes_));
    fill(sums, 0);
    for (const GridTap& tap : all) {
      scatter_along(sums, 2, tap.position.broadcast_to(flat_),
                    where(tap.is_inside, dy * tap.weight, 0), Combiner::kAdd);
    }
    store_flat(out, sums);
  }

  void store_grid_gradient(const Value& out, const Value& dy,
                           const std::vector<GridTap>& all) const {
    if (modes_.filter == GridFilter::kNearest) return fill(out, 0);
    const Value planes = reshape(x_, flat_planes_of(x_, axes_));
    std::vector<Value> totals(axes_);
    for (const GridTap& tap : all) {
      const Value elements = gather(planes, 2, tap.position.broadcast_to(flat_));
      for (size_t depth = 0; depth < axes_; ++depth) {
        const Value term = where(tap.is_inside, elements, 0) * tap.slopes[depth];
        totals[depth] = totals[depth] ? totals[depth] + term : term;
      }
    }
    // The taps nearly cancel, so the channels are added only afterwards.
    for (size_t depth = 0; depth < axes_; ++depth) {
      store_flat(out.sliced(axes_ + 1, static_cast<int64_t>(depth), 1),
                 sum(totals[depth] * dy, dims_of({1})));
    }
  }

  Value x_;
  Value grid_;
  size_t axes_;
  GridModes modes_;
  Dims shape_;  // of the result
  Dims flat_;   // the same as [batch, channels, points]
};

}  // namespace

#define FOOTHILL_GRID_SAMPLER(axes)                                                             \
  FOOTHILL_OPERATOR(GridSampler##axes##D, "?grid_sampler" #axes "d",                            \
                    "input at the points of grid; interpolationMode is 0 for linear, 1 for "    \
                    "nearest or 2 for cubic, and paddingMode 0 for zeros, 1 for the border or " \
                    "2 for reflection",                                                         \
                    summed(kFloats).channels_first(), IN(input), IN(grid),                      \
                    NUMBER(int64_t, interpolationMode), NUMBER(int64_t, paddingMode),           \
                    NUMBER(bool, alignCorners), OUT(out)) {                                     \
    GridSampler(a, axes).store_samples(a.out);                                                  \
  }                                                                                             \
  FOOTHILL_OPERATOR(GridSampler##axes##DBackward, "?grid_sampler" #axes "d_backward",           \
                    "the gradients of GridSampler" #axes "D; outputMask says which to write",   \
                    summed(kFloats).channels_first(), IN(gradOutput), IN(input), IN(grid),      \
                    NUMBER(int64_t, interpolationMode), NUMBER(int64_t, paddingMode),           \
                    NUMBER(bool, alignCorners), FLAGS(outputMask), OPTIONAL(OUT(inputGrad)),    \
                    OPTIONAL(OUT(gridGrad))) {                                                  \
    GridSampler(a, axes).store_gradients(wanted(a.outputMask, a.inputGrad, a.gridGrad),         \
                                         a.gradOutput);                                         \
  }

FOOTHILL_GRID_SAMPLER(2)
FOOTHILL_GRID_SAMPLER(3)

#undef FOOTHILL_GRID_SAMPLER

FOOTHILL_OPERATOR(AffineGrid, "?affine_grid",
                  "the grid to which the matrices theta move the elements of a tensor of that size",
                  summed(kFloats), IN(theta), ARRAY(size), NUMBER(bool, alignCorners), OUT(out)) {
  if (a.size.value.size() != 4) check_size(a.size, 5, "or else 4: the shape of a batch of images");
  check_each_between(a.size, 0);
  const Dims places = dims_of(a.size.value.subspan(2));
  const int64_t axes = std::ssize(places);
  check_shape(a.theta, dims_of({a.size.value[0], axes, axes + 1}),
              "a matrix for each entry of the batch in size");
  check_shape(a.out, joined(joined(dims_of({a.size.value[0]}), places), dims_of({axes})),
              "a point for each element of an image of that size");
  if (a.out.count == 0) return;
  const auto column = [&](int64_t index) {
    return a.theta.sliced(2, index, 1).padded_to_rank(a.out.rank()).moved_last(1);
  };
  Value points = column(axes);
  for (size_t depth = places.size(); depth-- > 0;) {
    const int64_t extent = places[places.size() - 1 - depth];
    const int64_t span = a.alignCorners && extent > 1 ? extent - 1 : extent;
    const Value centres = f.arange(extent, 1 - extent, 2) / span;
    points = points + column(static_cast<int64_t>(depth)) * centres.padded_to_rank(depth + 2);
  }
  store(a.out, points);
}

}  // namespace foothill::ops
