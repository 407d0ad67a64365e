// Average pooling with its gradient, and max pooling that gives no indices.
#include "ops/windows/pooling.h"

#include "ops/operator.h"

namespace foothill::ops {
namespace {

Value pooled_by(const Window& window, DType dtype, const Value& x, const Dims& places) {
  Value result = x.formula->new_result(dtype, joined(planes_of(x, places.size()), places));
  x.formula->add(window, x.rank() - places.size(), {x}, {result});
  return result;
}

Value window_sums(const Value& x, const WindowGeometry& window, const Dims& places, DType dtype) {
  return pooled_by({Window::Function::kMean, DType::kDouble, window, false, 1}, dtype, x, places);
}

class AveragePooling {
 public:
  template <class Arguments>
  AveragePooling(const Arguments& a, size_t axes)
      : x_(a.self),
        mean_{Window::Function::kMean, DType::kDouble,
              pooling_window(a.kernelSize, a.strides, a.paddings, ones_for(axes)),
              a.countIncludePad, a.divisorOverride.value},
        places_(checked_places(mean_.geometry, x_, a.kernelSize.name, a.ceilMode)) {}

  void store_means(const Value& out) const {
    if (x_.dtype != DType::kInt64 && out.dtype != DType::kInt64) {
      return store(out, pooled_by(mean_, DType::kDouble, x_, places_), kOneForEachWindow);
    }
    check_same_dtype(out, x_);
    check_shape(out, shape(), kOneForEachWindow);
    if (out.count > 0) store(out, map(kTruncDivide, {integer_sums(), divisors(DType::kInt64)}));
  }

  void store_gradient(const Value& out, const Value& slopes) const {
    check_shape(slopes, shape(), kOneForEachWindow);
    check_same_shape(out, x_);
    if (out.count == 0) return;
    Value shares = slopes / divisors(x_.formula->working());
    for (size_t axis = places_.size(); axis-- > 0;) shares = spread_along(axis, shares);
    store(out, shares);
  }

 private:
  [[nodiscard]] Dims shape() const { return joined(planes_of(x_, places_.size()), places_); }
  [[nodiscard]] int64_t extent(size_t axis) const { return x_.from_end(places_.size() - 1 - axis); }

  [[nodiscard]] Value divisors(DType dtype) const {
    Formula& f = *x_.formula;
    Value product = f.full({}, Scalar::of(mean_.divisor != 0 ? mean_.divisor : 1).cast(dtype));
    const auto& [kernel, stride, padding, dilation] = mean_.geometry;
    for (size_t axis = 0; axis < places_.size() && mean_.divisor == 0; ++axis) {
      const int64_t margin = mean_.counts_padding ? padding[axis] : 0;
      const Value starts = f.arange(places_[axis], -padding[axis], stride[axis]);
      const Value sizes =
          map(kMinimumWithScalar, {starts + kernel[axis], saturated_sum(extent(axis), margin)}) -
          map(kMaximumWithScalar, {starts, -margin});
      product = product * sizes.padded_to_rank(places_.size() - axis);
    }
    return product;
  }

  // A window adds in DOUBLE, which is exact for a third of the bits at a time.
  [[nodiscard]] Value integer_sums() const {
    constexpr int64_t kBits = 22;
    Value total;
    for (int64_t shift = 2 * kBits; shift >= 0; shift -= kBits) {
      const Value part = map(kBitwiseAnd, {map(kShiftRight, {x_, shift}), (1 << kBits) - 1});
      const Value sums =
          cast(window_sums(cast(part, DType::kDouble), mean_.geometry, places_, DType::kDouble),
               DType::kInt64);
      total = total ? map(kShiftLeft, {total, kBits}) + sums : sums;
    }
    return total;
  }

  // Each element gets the shares of the last window that starts at or before it, and of some before
  // that one. They are kernel / stride in all, rounded up or down, so two sliding sums serve.
  [[nodiscard]] Value spread_along(size_t axis, const Value& shares) const {
    Formula& f = *x_.formula;
    const size_t axes = places_.size();
    const int64_t kernel = mean_.geometry.kernel[axis];
    const int64_t stride = mean_.geometry.stride[axis];
    const int64_t padding = mean_.geometry.padding[axis];
    if (kernel == 1 && stride == 1) return shares;
    const Value offsets = f.arange(extent(axis), padding % stride);
    const Value last = map(kFloorDivide, {offsets, stride});
    Dims ends = extents_of(shares, axes);
    ends[axis] = saturated_sum(extent(axis) - 1, padding % stride) / stride + 1;
    const auto sums_of = [&](int64_t terms) {
      if (terms == 0) return f.full({}, Scalar::zero(f.working()));
      const Dims ones = ones_for(axes);
      WindowGeometry sliding = geometry_of(ones, ones, part_of(dims_of({0, 0, 0}), 0, axes), ones);
      sliding.kernel[axis] = terms;
      sliding.padding[axis] = terms - 1 - padding / stride;
      return index_select(window_sums(shares, sliding, ends, f.working()),
                          shares.rank() - axes + axis, last);
    };
    if (kernel % stride == 0) return sums_of(kernel / stride);
    const Value has_more = offsets - last * stride < kernel % stride;
    return where(has_more.padded_to_rank(axes - axis), sums_of(kernel / stride + 1),
                 sums_of(kernel / stride));
  }

  Value x_;
  Window mean_;
  Dims places_;
};

constexpr Contract kAveragePooling = summed(kFloats | DTypeSet{DType::kInt64}).channels_first();

}  // namespace

Dims checked_places(const WindowGeometry& window, const Value& x, const char* kernel_name,
                    bool rounds_up) {
  check_rank(x, window.kernel.size() + 1, window.kernel.size() + 2);
  return places_of(window, x, kernel_name, rounds_up);
}

Value window_means(const Value& x, const WindowGeometry& window, const Dims& places) {
  return pooled_by({Window::Function::kMean, DType::kDouble, window}, DType::kDouble, x, places);
}

Value window_maxima(const Value& x, const WindowGeometry& window, const Dims& places) {
  const DType compute = accumulator_dtype(x.dtype);
  return pooled_by({Window::Function::kMaximum, compute, window}, compute, x, places);
}

#define FOOTHILL_AVERAGE_WINDOW                                               \
  ARRAY(kernelSize), ARRAY(strides), ARRAY(paddings), NUMBER(bool, ceilMode), \
      NUMBER(bool, countIncludePad), NUMBER(int64_t, divisorOverride)

FOOTHILL_OPERATOR(
    AvgPool2d, "avgpool2d",
    "the mean of each window of self; a divisorOverride other than 0 replaces the count",
    kAveragePooling, IN(self), FOOTHILL_AVERAGE_WINDOW, NUMBER(int8_t, cubeMathType), OUT(out)) {
  check_cube_math_type(a.cubeMathType);
  AveragePooling(a, 2).store_means(a.out);
}

FOOTHILL_OPERATOR(AvgPool3d, "?avgpool3d", "AvgPool2d over three axes", kAveragePooling, IN(self),
                  FOOTHILL_AVERAGE_WINDOW, OUT(out)) {
  AveragePooling(a, 3).store_means(a.out);
}

FOOTHILL_OPERATOR(AvgPool2dBackward, "?avgpool2d_backward", "the gradient of AvgPool2d",
                  summed(kFloats).channels_first(), IN(gradOutput), IN(self),
                  FOOTHILL_AVERAGE_WINDOW, NUMBER(int8_t, cubeMathType), OUT(gradInput)) {
  check_cube_math_type(a.cubeMathType);
  AveragePooling(a, 2).store_gradient(a.gradInput, a.gradOutput);
}

FOOTHILL_OPERATOR(AvgPool3dBackward, "?avgpool3d_backward", "the gradient of AvgPool3d",
                  summed(kFloats).channels_first(), IN(gradOutput), IN(self),
                  FOOTHILL_AVERAGE_WINDOW, OUT(gradInput)) {
  AveragePooling(a, 3).store_gradient(a.gradInput, a.gradOutput);
}

#undef FOOTHILL_AVERAGE_WINDOW

FOOTHILL_OPERATOR(MaxPool, "max_pool",
                  "the largest element of each window of self; NaN if it has one",
                  exact(kFloats | kIntegers).channels_first(), IN(self), ARRAY(kernelShape),
                  ARRAY(strides), ZERO_ONLY(autoPad), ARRAY(pads), ARRAY(dilations),
                  NUMBER(int64_t, ceilMode), OUT(out)) {
  const Dims pads = a.pads.value.empty() ? dims_of({0}) : padding_per_axis(a.pads, 2);
  const Dims dilation = a.dilations.value.empty() ? dims_of({1, 1}) : per_axis(a.dilations, 2, 1);
  const WindowGeometry window =
      pooling_window(a.kernelShape, a.strides, {a.pads.name, pads}, dilation);
  check_same_dtype(a.out, a.self);
  const Dims places = checked_places(window, a.self, a.kernelShape.name, a.ceilMode.value != 0);
  store(a.out, window_maxima(a.self, window, places), kOneForEachWindow);
}

}  // namespace foothill::ops
