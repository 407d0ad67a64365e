// Windows laid out as columns, and added back from them.
#include "ops/operator.h"
#include "ops/windows/geometry.h"

namespace foothill::ops {
namespace {

struct WindowColumns {
  WindowGeometry window;
  Dims places;
};

template <class Arguments>
WindowColumns checked_window_columns(const Arguments& a, const Value& image, const Value& columns) {
  check_rank(image, 3, 4);
  const WindowGeometry window = geometry_of(per_axis(a.kernelSize, 2, 1), per_axis(a.stride, 2, 1),
                                            per_axis(a.padding, 2, 0), per_axis(a.dilation, 2, 1));
  const Dims places = places_of(window, image, a.kernelSize.name, false);
  Dims shape = planes_of(image);
  shape.back() = saturated_product(shape.back(), count_of(window.kernel));
  shape.push_back(count_of(places));
  check_shape(columns, shape, fmt::format("with a column for each window of {}", image.name));
  return {window, places};
}

}  // namespace

FOOTHILL_OPERATOR(Im2col, "im2col", "each window of self as a column",
                  exact(kNumeric).channels_first(), IN(self), ARRAY(kernelSize), ARRAY(dilation),
                  ARRAY(padding), ARRAY(stride), OUT(out)) {
  check_same_dtype(a.out, a.self);
  const auto [window, places] = checked_window_columns(a, a.self, a.out);
  const Value taps = f.new_result(
      a.self.dtype, joined(joined(planes_of(a.self), window.kernel), places), {.any_dtype = false});
  f.add(Window{Window::Function::kTaps, a.self.dtype, window}, a.self.rank() - 2, {a.self}, {taps});
  store_flat(a.out, taps);
}

FOOTHILL_OPERATOR(Im2colBackward, "?im2col_backward",
                  "the sum of the windows that the columns of gradOutput stand for, in planes of "
                  "inputSize; for BOOL, whether any is true",
                  summed(kOrdinary).channels_first(), IN(gradOutput), ARRAY(inputSize),
                  ARRAY(kernelSize), ARRAY(dilation), ARRAY(padding), ARRAY(stride), OUT(out)) {
  check_rank(a.gradOutput, 2, 3);
  check_rank(a.out, a.gradOutput.rank() + 1, a.gradOutput.rank() + 1);
  const Dims extents = checked_extents(a.inputSize, 2, 1);
  check_shape(a.out, joined(planes_of(a.out), extents), "with planes of inputSize");
  check_same_dtype(a.out, a.gradOutput);
  const auto [window, places] = checked_window_columns(a, a.out, a.gradOutput);
  if (a.out.count == 0) return;
  // What falls in the padding goes to a spare element after each plane.
  const int64_t area = count_of(extents);
  const Dims planes = planes_of(a.out);
  const Value positions = position_of_tap(f.arange(count_of(window.kernel)).padded_to_rank(3),
                                          window, extents, places, area);
  const Value sums =
      f.new_buffer(working_dtype({a.out.dtype}), joined(planes, dims_of({area + 1})));
  fill(sums, 0);
  index_copy(sums, planes.size(), positions, reshape(a.gradOutput, joined(planes, positions.shape)),
             Combiner::kAdd);
  store_flat(a.out, sums.sliced(planes.size(), 0, area));
}

}  // namespace foothill::ops
