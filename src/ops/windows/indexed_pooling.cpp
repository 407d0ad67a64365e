// Max pooling that gives the positions of the largest elements, its gradient, and its inverse.
#include "ops/operator.h"
#include "ops/windows/pooling.h"

namespace foothill::ops {
namespace {

// Numbers in the same order within each plane, which DOUBLE holds exactly.
Value ranks_in_planes(const Value& x, size_t axes) {
  const Value flat = reshape(x, flat_planes_of(x, axes));
  const size_t last = flat.rank() - 1;
  const Value sorted = first_in_order(flat, last, flat.shape[last], false).values;
  const Value ranks = x.formula->new_result(DType::kInt64, flat.shape);
  x.formula->add(Search{DType::kInt64, false}, last, {flat, sorted}, {ranks});
  return reshape(ranks, x.shape);
}

class IndexedPooling {
 public:
  template <class Arguments>
  IndexedPooling(const Arguments& a, size_t axes)
      : x_(a.self),
        window_(pooling_window(a.kernelSize, a.stride, a.padding, per_axis(a.dilation, axes, 1))),
        places_(checked_places(window_, x_, a.kernelSize.name, a.ceilMode)) {
    if (count_of(window_.kernel) < INT64_MAX) return;
    refuse("{} is {}; a window must have fewer than 2^63 taps", a.kernelSize.name,
           text_of(a.kernelSize));
  }

  void store_largest(const Value& out, const Value& indices) const {
    check_holds_winners(out, indices, x_, places_);
    if (out.count == 0) return;
    const WindowWinners winners = largest_positions(x_, window_, places_);
    store(out, winners.values);
    store(indices, winners.indices);
  }

  void store_gradient(const Value& out, const Value& slopes, const Value& indices) const {
    check_shape(slopes, joined(planes_of(x_, places_.size()), places_), kOneForEachWindow);
    check_same_shape(out, x_);
    store_winners_gradient(out, slopes, indices, places_.size());
  }

 private:
  Value x_;
  WindowGeometry window_;
  Dims places_;
};

void store_unpooled(const Value& out, const Value& x, const Value& indices, const Integers& sizes,
                    size_t axes) {
  check_rank(x, axes + 1, axes + 2);
  check_same_shape(indices, x);
  check_same_dtype(out, x);
  check_shape(out, joined(planes_of(x, axes), checked_extents(sizes, axes, 0)),
              "that of self with outputSize");
  const Dims flat = flat_planes_of(x, axes);
  const Value planes = x.formula->written_as(out, flat_planes_of(out, axes));
  fill(planes, 0);
  scatter_along(planes, flat.size() - 1, named(reshape(indices, flat), indices.name),
                reshape(x, flat));
}

constexpr Contract kIndexedPooling = exact(kFloats | kIntegers).channels_first();

}  // namespace

WindowWinners largest_taps(const Value& x, const WindowGeometry& window, const Dims& places) {
  Formula& f = *x.formula;
  const size_t axes = places.size();
  const Dims shape = joined(planes_of(x, axes), places);
  const bool is_floating = kFloats.contains(x.dtype);
  const DType compute = is_floating ? f.working() : DType::kDouble;
  const Value keys = x.dtype == DType::kInt64 && x.count > 0 ? ranks_in_planes(x, axes) : x;
  const Result::Freedom none = {.any_dtype = false, .any_strides = false};
  const Value largest = f.new_result(compute, shape, none);
  const Value taps = f.new_result(DType::kInt64, shape, none);
  f.add(WindowArgMax{window}, x.rank() - axes, {dense(keys, compute)}, {largest, taps});
  return {is_floating ? largest : window_maxima(x, window, places), taps};
}

WindowWinners largest_positions(const Value& x, const WindowGeometry& window, const Dims& places) {
  const auto [values, taps] = largest_taps(x, window, places);
  return {values, position_of_tap(taps, window, extents_of(x, places.size()), places, -1)};
}

void check_holds_maxima(const Value& out, const Value& x) {
  if (!kFloats.contains(out.dtype) || !kFloats.contains(x.dtype)) check_same_dtype(out, x);
}

void check_holds_winners(const Value& out, const Value& indices, const Value& x,
                         const Dims& places) {
  check_holds_maxima(out, x);
  check_shape(out, joined(planes_of(x, places.size()), places), kOneForEachWindow);
  check_same_shape(indices, out);
  const int64_t area = count_of(extents_of(x, places.size()));
  if (indices.dtype == DType::kInt64 || area - 1 <= INT32_MAX) return;
  refuse("{} has dtype INT32; since a plane of {} has {} elements, it must be INT64", indices.name,
         x.name, area);
}

void store_winners_gradient(const Value& out, const Value& slopes, const Value& indices,
                            size_t axes) {
  check_same_shape(indices, slopes);
  if (out.count == 0) return;
  Formula& f = *out.formula;
  const Dims flat = flat_planes_of(slopes, axes);
  const Value is_padding = equal(indices, -1);
  const Value sums = f.new_buffer(f.working(), flat_planes_of(out, axes));
  fill(sums, 0);
  scatter_along(sums, flat.size() - 1,
                named(reshape(where(is_padding, 0, indices), flat), indices.name),
                reshape(where(is_padding, 0, slopes), flat), Combiner::kAdd);
  store_flat(out, sums);
}

#define FOOTHILL_INDEXED_POOLING(name, header, axes)                                             \
  FOOTHILL_OPERATOR(name, header,                                                                \
                    "the largest element of each window of self, or a NaN, and its position in " \
                    "the flattened plane",                                                       \
                    kIndexedPooling, IN(self), ARRAY(kernelSize), ARRAY(stride), ARRAY(padding), \
                    ARRAY(dilation), NUMBER(bool, ceilMode), OUT(out), INDEX_OUT(indices)) {     \
    IndexedPooling(a, axes).store_largest(a.out, a.indices);                                     \
  }                                                                                              \
  FOOTHILL_OPERATOR(name##Backward, header "_backward", "the gradient of " #name,                \
                    summed(kFloats).channels_first(), IN(gradOutput), IN(self), INDEX(indices),  \
                    ARRAY(kernelSize), ARRAY(stride), ARRAY(padding), ARRAY(dilation),           \
                    NUMBER(bool, ceilMode), OUT(gradInput)) {                                    \
    IndexedPooling(a, axes).store_gradient(a.gradInput, a.gradOutput, a.indices);                \
  }

FOOTHILL_INDEXED_POOLING(MaxPool2dWithIndices, "?max_pool2d_with_indices", 2)
FOOTHILL_INDEXED_POOLING(MaxPool3dWithArgmax, "?max_pool3d_with_argmax", 3)

#undef FOOTHILL_INDEXED_POOLING

FOOTHILL_OPERATOR(MaxUnpool2d, "?max_unpool2d",
                  "planes of zeros of outputSize, with each element of self at its index",
                  kIndexedPooling, IN(self), INDEX(indices), ARRAY(outputSize), OUT(out)) {
  store_unpooled(a.out, a.self, a.indices, a.outputSize, 2);
}

FOOTHILL_OPERATOR(MaxUnpool3d, "?max_unpool3d",
                  "MaxUnpool2d over three axes; stride and padding change nothing", kIndexedPooling,
                  IN(self), INDEX(indices), ARRAY(outputSize), ARRAY(stride), ARRAY(padding),
                  OUT(out)) {
  check_each_between(a.stride, 1);
  store_unpooled(a.out, a.self, a.indices, a.outputSize, 3);
}

}  // namespace foothill::ops
