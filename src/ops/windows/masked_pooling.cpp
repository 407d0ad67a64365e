// Max pooling that leaves a mask for its gradient. No client decodes that mask, so its form is
// Foothill's: row r has, for each place, digit r in base 128 of the tap that was the largest.
#include "ops/operator.h"
#include "ops/windows/pooling.h"

namespace foothill::ops {
namespace {

class MaskedPooling {
 public:
  template <class Arguments>
  explicit MaskedPooling(const Arguments& a)
      : window_(pooling_window(a.kernelSize, a.stride, a.padding, per_axis(a.dilation, 2, 1))),
        taps_(count_of(window_.kernel)) {
    check_rank(a.self, 3, 4);
    places_ = places_of(window_, a.self, a.kernelSize.name, a.ceilMode);
    shape_ = joined(planes_of(a.self), places_);
    const int64_t length = saturated_product(32, (count_of(places_) - 1) / 16 + 2);
    check_shape(a.indices, joined(planes_of(a.self), dims_of({taps_, length})),
                "with a row for each tap, of 32 * (ceil(places / 16) + 1) bytes");
    while ((taps_ - 1) >> (kDigitBits * digits_) > 0) ++digits_;
  }

  [[nodiscard]] const Dims& shape() const { return shape_; }

  void store_largest(const Value& out, const Value& mask, const Value& x) const {
    const auto [largest, tap] = largest_taps(x, window_, places_);
    store(out, largest, kOneForEachWindow);
    for (int64_t i = 0; i < digits_; ++i) {
      const Value digit =
          digits_ == 1
              ? tap
              : map(kBitwiseAnd, {map(kShiftRight, {tap, kDigitBits * i}), (1 << kDigitBits) - 1});
      fill(digits_in(mask, i), digit);
    }
    const size_t rows = mask.rank() - 2;
    const int64_t used = count_of(places_);
    fill(mask.sliced(rows, 0, digits_).sliced(rows + 1, used, mask.from_end(0) - used), 0);
    fill(mask.sliced(rows, digits_, taps_ - digits_), 0);
  }

  void store_gradient(const Value& out, const Value& slopes, const Value& mask) const {
    Formula& f = *out.formula;
    Value tap = cast(digits_in(mask, 0), DType::kInt64);
    for (int64_t i = 1; i < digits_; ++i)
      tap = map(kAdd, {tap, digits_in(mask, i), int64_t{1} << (kDigitBits * i)});
    const Value rows =
        f.arange(window_.kernel[0], 0, window_.dilation[0]).with_axis(1, window_.kernel[1]);
    const Value columns =
        f.arange(window_.kernel[1], 0, window_.dilation[1]).with_axis(0, window_.kernel[0]);
    const auto starts = [&](size_t axis) {
      return f.arange(places_[axis], -window_.padding[axis], window_.stride[axis])
          .padded_to_rank(2 - axis);
    };
    const auto of_tap = [&](const Value& offsets) {
      return index_select(reshape(offsets, dims_of({taps_})), 0, named(tap, mask.name));
    };
    const auto in_plane = [&](const Value& y, const Value& x) {
      return map(kAdd, {x, y, out.from_end(0)});
    };
    Value terms = slopes;
    Value index;
    if (window_.dilation[0] == 1 && window_.dilation[1] == 1) {
      const Value corners = in_plane(starts(0), starts(1));
      index = named(of_tap(in_plane(rows, columns)) + corners, mask.name);
    } else {
      // A dilated window may lie wholly in the padding.
      const Value y = of_tap(rows) + starts(0);
      const Value x = of_tap(columns) + starts(1);
      const Value inside_y = map(kClampToScalars, {y, 0, out.from_end(1) - 1});
      const Value inside_x = map(kClampToScalars, {x, 0, out.from_end(0) - 1});
      terms = where(map(kLogicalAnd, {equal(y, inside_y), equal(x, inside_x)}), slopes, 0);
      index = in_plane(inside_y, inside_x);
    }

    const auto flat = [](const Value& planes) {
      return joined(planes_of(planes), dims_of({planes.from_end(1) * planes.from_end(0)}));
    };
    const Value sums = f.new_buffer(f.working(), flat(out));
    fill(sums, 0);
    scatter_along(sums, out.rank() - 2, reshape(index, flat(index)), reshape(terms, flat(index)),
                  Combiner::kAdd);
    store_flat(out, sums);
  }

 private:
  static constexpr int64_t kDigitBits = 7;

  [[nodiscard]] Value digits_in(const Value& mask, int64_t row) const {
    const size_t rows = mask.rank() - 2;
    return mask.sliced(rows, row, 1)
        .sliced(rows + 1, 0, count_of(places_))
        .reshaped(shape_)
        .value();
  }

  WindowGeometry window_;
  int64_t taps_;
  int64_t digits_ = 1;
  Dims places_;
  Dims shape_;  // of the result
};

constexpr Contract with_pooling_mask(Contract contract) {
  return contract.channels_first().with_indices({DType::kInt8});
}

}  // namespace

FOOTHILL_OPERATOR(
    MaxPool2dWithMask, "?max_pool2d_with_indices",
    "the largest element of each window of self, or a NaN; indices is a mask for the gradient",
    with_pooling_mask(exact(kFloats | kIntegers)), IN(self), ARRAY(kernelSize), ARRAY(stride),
    ARRAY(padding), ARRAY(dilation), NUMBER(bool, ceilMode), OUT(out), INDEX_OUT(indices)) {
  check_holds_maxima(a.out, a.self);
  MaskedPooling(a).store_largest(a.out, a.indices, a.self);
}

FOOTHILL_OPERATOR(MaxPool2dWithMaskBackward, "?max_pool2d_with_indices_backward",
                  "the gradient of MaxPool2dWithMask, which wrote indices",
                  with_pooling_mask(summed(kFloats)), IN(gradOutput), IN(self), INDEX(indices),
                  ARRAY(kernelSize), ARRAY(stride), ARRAY(padding), ARRAY(dilation),
                  NUMBER(bool, ceilMode), OUT(gradInput)) {
  const MaskedPooling pooling(a);
  check_shape(a.gradOutput, pooling.shape(), kOneForEachWindow);
  check_same_shape(a.gradInput, a.self);
  if (a.self.count > 0) pooling.store_gradient(a.gradInput, a.gradOutput, a.indices);
}

}  // namespace foothill::ops
