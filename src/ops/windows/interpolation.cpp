#include "ops/windows/interpolation.h"

#include <algorithm>
#include <cmath>

#include "ops/functions.h"

namespace foothill::ops {
namespace {

// An axis that is being resized.
class InterpolatedAxis {
 public:
  InterpolatedAxis(Formula& f, size_t axis, int64_t extent, int64_t places, double scale,
                   bool aligns_corners)
      : f_(f), axis_(axis), extent_(extent), places_(places), aligns_corners_(aligns_corners) {
    constexpr double kFarthest = 0x1p62;  // keeps the products finite
    const auto quotient = [](int64_t a, int64_t b) {
      return b == 0 ? 0 : static_cast<double>(a) / static_cast<double>(b);
    };
    ratio_ = aligns_corners ? quotient(extent - 1, places - 1)
             : scale > 0    ? std::min(1 / scale, kFarthest)
                            : quotient(extent, places);
  }

  [[nodiscard]] bool has_unit_ratio() const { return ratio_ == 1; }

  // PyTorch finds the element in float, whatever the dtype, and a plain doubling ignores the scale.
  [[nodiscard]] TapTable nearest(bool is_exact) const {
    if (!is_exact && places_ - extent_ == extent_)
      return {axis_, extent_, map(kShiftRight, {ramp(), 1})};
    const DType working = f_.working();
    f_.compute_in(DType::kFloat);
    const Value positions = inside((is_exact ? ramp() + 0.5 : ramp()) * ratio_);
    f_.compute_in(working);
    return {axis_, extent_, positions};
  }

  [[nodiscard]] TapTable interpolating(bool is_cubic) const {
    const Value centres = aligns_corners_ ? ramp() * ratio_ : (ramp() + 0.5) * ratio_ - 0.5;
    const Value sources = is_cubic ? centres : map(kMaximumWithScalar, {centres, 0});
    const Value before = map(kMinimumWithScalar, {map(kFloor, {sources}), extent_ - 1});
    const Value fractions = map(kMinimumWithScalar, {sources - before, 1});
    const Value offsets = (is_cubic ? f_.arange(4, -1) : f_.arange(2)).with_axis(1);
    const Value distances = abs(fractions - offsets);
    return {axis_, extent_, clamped(cast(before, DType::kInt64) + offsets),
            is_cubic ? cubic_weight(distances, kCubicSharpness) : 1 - distances};
  }

  // The taps outside the axis are left out, and the weights of the others sum to 1.
  [[nodiscard]] TapTable widened(bool is_cubic) const {
    constexpr double kWideSharpness = -0.5;
    const double width = std::max(ratio_, 1.0);
    const double reach = is_cubic ? 2 * width : width;
    const double most = std::min({2 * std::ceil(reach) + 1, static_cast<double>(extent_), 0x1p62});
    const Value centres = (ramp() + 0.5) * ratio_;
    const Value taps =
        inside(centres - reach + 0.5) + f_.arange(static_cast<int64_t>(most)).with_axis(1);
    const Value distances = abs(taps - centres + 0.5) / width;
    const Value is_used = map(kLogicalAnd, {taps < extent_, distances < (is_cubic ? 2 : 1)});
    const Value weights =
        where(is_used, is_cubic ? cubic_weight(distances, kWideSharpness) : 1 - distances, 0);
    const Value totals = sum(weights, dims_of({0}));
    return {axis_, extent_, clamped(taps), weights / where(equal(totals, 0), 1, totals), is_used};
  }

 private:
  [[nodiscard]] Value ramp() const { return f_.arange(places_).with_axis(0); }

  [[nodiscard]] Value clamped(const Value& positions) const {
    return map(kClampToScalars, {positions, 0, extent_ - 1});
  }

  // The second clamp is for an extent that a float rounds up.
  [[nodiscard]] Value inside(const Value& sources) const {
    return clamped(cast(clamped(sources), DType::kInt64));
  }

  Formula& f_;
  size_t axis_;
  int64_t extent_;
  int64_t places_;
  bool aligns_corners_;
  double ratio_ = 1;  // the elements that one place spans
};

}  // namespace

TapTables interpolation_tables(Formula& f, const Interpolation& how, const Dims& from,
                               const Dims& to) {
  using enum Interpolation::Filter;
  const bool is_cubic = how.filter == kCubic || how.filter == kWideCubic;
  // With the other filters, an axis that keeps its size is copied, whatever its scale.
  const bool heeds_any_scale = how.filter == kNearestExact || how.filter == kCubic;
  TapTables tables;
  for (size_t axis = 2; axis < from.size(); ++axis) {
    const InterpolatedAxis line(f, axis, from[axis], to[axis], how.scales[axis - 2],
                                how.aligns_corners);
    if (from[axis] == to[axis] && (!heeds_any_scale || line.has_unit_ratio())) continue;
    tables.push_back(how.only_moves()       ? line.nearest(how.filter == kNearestExact)
                     : how.filter <= kCubic ? line.interpolating(is_cubic)
                                            : line.widened(is_cubic));
  }
  return tables;
}

double unrounded_scale(double scale) {
  constexpr int kLargestDenominator = 1000;
  for (int denominator = 1; denominator <= kLargestDenominator; ++denominator) {
    const double fraction = std::round(scale * denominator) / denominator;
    if (static_cast<float>(fraction) == scale) return fraction;
  }
  return scale;
}

}  // namespace foothill::ops
