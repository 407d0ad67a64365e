// Convolution, pooling and other windows.
#include <aclnnop/aclnn_ops.h>

#include <algorithm>
#include <cmath>

#include "operators/structured/harness/case.h"

namespace foothill::test::structured {
namespace {

// How a window moves along one axis.
struct Window {
  int64_t span() const { return dilation * (kernel - 1) + 1; }
  int64_t source(int64_t place, int64_t tap) const { return place * stride - pad + tap * dilation; }
  bool is_inside(int64_t position) const { return position >= 0 && position < extent; }

  // Rounding up adds a last window, unless it would start past the input.
  int64_t places(bool rounds_up = false) const {
    const int64_t last = (extent + 2 * pad - span() + (rounds_up ? stride - 1 : 0)) / stride;
    return rounds_up && source(last, 0) >= extent ? last : last + 1;
  }

  int64_t kernel;
  int64_t stride;
  int64_t dilation;
  int64_t pad = 0;
  int64_t extent = 0;
};

using Windows = std::vector<Window>;

Windows draw_windows(Case& c, int64_t axes, bool dilates, bool pads_freely) {
  Windows windows;
  const bool is_square = c.one_in(3);
  for (int64_t axis = 0; axis < axes; ++axis) {
    Window w{c.integer(1, c.is_large() || axes > 2 ? 3 : 4), c.integer(1, c.is_large() ? 2 : 3),
             dilates ? c.pick({1, 1, 2, 3}) : 1};
    w.pad = c.integer(0, pads_freely ? 3 : w.kernel / 2);
    if (is_square && axis > 0) w = windows[0];
    w.extent = w.span() + (c.is_large() ? 40 : 0) + c.integer(0, 18 / axes);
    windows.push_back(w);
  }
  return windows;
}

Shape each(const Windows& windows, int64_t Window::*field) {
  Shape values;
  for (const Window& window : windows) values.push_back(window.*field);
  return values;
}

// One entry may stand for every axis, and none for the entries of `implied`.
void set_window_array(Case& c, std::string_view name, Shape values, const Shape& implied = {}) {
  if (values == implied && c.one_in(2)) values.clear();
  if (!values.empty() && values == Shape(values.size(), values[0]) && c.one_in(2)) values.resize(1);
  c.set_array(name, values);
}

// The batch, if any, and the channels.
Shape draw_planes(Case& c) {
  if (c.is_large()) return {2, 17};
  return c.one_in(3) ? Shape{c.integer(1, 3)} : Shape{c.extent(2), c.integer(1, 3)};
}

// `pool` gets the elements of a window that lie in self, and how many lie in it or its padding.
Array pooled(const Array& self, const Windows& w, bool rounds_up,
             const std::function<Value(const Line&, int64_t)>& pool) {
  const Shape planes = part_of(self.shape, 0, -2);
  Line inside;
  return tabulate(joined(planes, {w[0].places(rounds_up), w[1].places(rounds_up)}), [&](Shape& i) {
    const int64_t row = i.end()[-2];
    const int64_t column = i.end()[-1];
    int64_t padded = 0;
    inside.clear();
    for (int64_t tap = 0; tap < w[0].kernel * w[1].kernel; ++tap) {
      const int64_t y = i.end()[-2] = w[0].source(row, tap / w[1].kernel);
      const int64_t x = i.end()[-1] = w[1].source(column, tap % w[1].kernel);
      if (y < w[0].extent + w[0].pad && x < w[1].extent + w[1].pad) ++padded;
      if (w[0].is_inside(y) && w[1].is_inside(x)) inside.push_back(self.at(i));
    }
    return pool(inside, padded);
  });
}

void draw_avg_pool(Case& c) {
  const Windows w = draw_windows(c, 2, false, false);
  const Array self = c.input("self", joined(draw_planes(c), each(w, &Window::extent)));
  set_window_array(c, "kernelSize", each(w, &Window::kernel));
  set_window_array(c, "strides", each(w, &Window::stride), each(w, &Window::kernel));
  set_window_array(c, "paddings", each(w, &Window::pad));
  c.set("cubeMathType", c.integer(0, 4));
  const bool counts_padding = c.set_flag("countIncludePad");
  const int64_t divisor = c.set("divisorOverride", c.pick({0, 0, 0, 5, -2}));
  const auto mean = [&](const Line& inside, int64_t padded) {
    const int64_t count = counts_padding ? padded : std::ssize(inside);
    return sum_of(inside) / Real(divisor != 0 ? divisor : count);
  };
  c.output("out", pooled(self, w, c.set_flag("ceilMode"), mean), 9);
}

void draw_max_pool(Case& c) {
  const Windows w = draw_windows(c, 2, true, false);
  const Array self = c.input("self", joined(draw_planes(c), each(w, &Window::extent)), kAnything);
  set_window_array(c, "kernelShape", each(w, &Window::kernel));
  set_window_array(c, "strides", each(w, &Window::stride), each(w, &Window::kernel));
  set_window_array(c, "dilations", each(w, &Window::dilation), {1, 1});
  set_window_array(c, "pads", each(w, &Window::pad), {0, 0});
  if (c.one_in(3)) c.set_array("pads", {w[0].pad, w[0].pad, w[1].pad, w[1].pad});
  const auto largest = [](const Line& inside, int64_t /*padded*/) {
    Real best = -kInfinity;
    for (const Value& value : inside) {
      if (std::isnan(value.real())) return value;
      best = std::max(best, value.real());
    }
    return Value(best);
  };
  // The tiny scale only lets either zero win.
  c.output("out", pooled(self, w, c.set("ceilMode", c.pick({0, 1})) != 0, largest), 1e-30L);
}

void draw_im2col(Case& c) {
  const Windows w = draw_windows(c, 2, true, true);
  Shape planes = draw_planes(c);
  const Array self = c.input("self", joined(planes, each(w, &Window::extent)), kAnything);
  set_window_array(c, "kernelSize", each(w, &Window::kernel));
  set_window_array(c, "dilation", each(w, &Window::dilation));
  set_window_array(c, "padding", each(w, &Window::pad));
  set_window_array(c, "stride", each(w, &Window::stride));
  const Shape apart = {count_of(planes), w[0].kernel, w[1].kernel, w[0].places(), w[1].places()};
  Array columns = tabulate(apart, [&](Shape& i) {
    const int64_t y = w[0].source(i[3], i[1]);
    const int64_t x = w[1].source(i[4], i[2]);
    if (!w[0].is_inside(y) || !w[1].is_inside(x)) return Value();
    return self.values[(i[0] * w[0].extent + y) * w[1].extent + x];
  });
  planes.back() *= w[0].kernel * w[1].kernel;
  columns.shape = joined(planes, {w[0].places() * w[1].places()});
  c.output("out", std::move(columns));
}

void draw_upsample(Case& c) {
  const int64_t least = c.is_large() ? 50 : 1;
  const auto side = [&] { return c.integer(least, least + 20); };
  const Shape planes = {c.extent(2), c.is_large() ? 33 : c.integer(1, 3)};
  const Array self = c.input("self", joined(planes, {side(), side()}), kAnything);
  const Shape shape = joined(planes, c.set_array("outputSize", {side(), side()}));
  // PyTorch finds the source in float.
  const auto element = [&](Shape& i) {
    for (const size_t axis : {2, 3}) {
      const float ratio = static_cast<float>(self.shape[axis]) / static_cast<float>(shape[axis]);
      i[axis] =
          std::min(static_cast<int64_t>(static_cast<float>(i[axis]) * ratio), self.shape[axis] - 1);
    }
    return self.at(i);
  };
  c.output("out", tabulate(shape, element));
}

// A position of the kernel that joins one under the windows with one of the windows' places.
struct Tap {
  int64_t kernel;
  int64_t wide;
  int64_t narrow;
};

std::vector<Tap> taps_of(const Windows& windows, const Shape& places) {
  std::vector<Tap> taps;
  for_each_index(joined(places, each(windows, &Window::kernel)), [&](const Shape& i) {
    Tap tap{};
    for (size_t axis = 0; axis < windows.size(); ++axis) {
      const Window& w = windows[axis];
      const int64_t offset = i[windows.size() + axis];
      const int64_t source = w.source(i[axis], offset);
      if (!w.is_inside(source)) return;
      tap = {tap.kernel * w.kernel + offset, tap.wide * w.extent + source,
             tap.narrow * places[axis] + i[axis]};
    }
    taps.push_back(tap);
  });
  return taps;
}

// Sets the arguments that move the window, and returns its places along each axis.
Shape set_convolution_windows(Case& c, const Windows& windows, bool is_transposed) {
  set_window_array(c, "stride", each(windows, &Window::stride));
  set_window_array(c, "padding", each(windows, &Window::pad));
  set_window_array(c, "dilation", each(windows, &Window::dilation));
  Shape places;
  Shape left_over;
  for (const Window& w : windows) {
    places.push_back(w.places());
    left_over.push_back(is_transposed ? (w.extent + 2 * w.pad - w.span()) % w.stride : 0);
  }
  if (left_over != Shape(windows.size()) || c.one_in(2))
    set_window_array(c, "outputPadding", left_over);
  return places;
}

void draw_convolution(Case& c) {
  const Windows windows =
      draw_windows(c, c.is_large() ? 2 - c.turn() % 2 : c.integer(1, 3), true, true);
  const bool is_transposed = c.set_flag("transposed");
  const Shape places = set_convolution_windows(c, windows, is_transposed);
  const Shape wide = each(windows, &Window::extent);
  const Shape kernel = each(windows, &Window::kernel);
  const int64_t batch = c.extent(2);
  const int64_t groups = c.set("groups", c.pick({1, 1, 2, 3}));
  const int64_t ins = c.is_large() ? 35 / groups : c.integer(1, 3);  // in each group
  const int64_t outs = c.is_large() ? 19 / groups : c.integer(1, 3);
  c.set("cubeMathType", c.integer(0, 4));
  const Shape& from = is_transposed ? places : wide;
  const Shape& to = is_transposed ? wide : places;
  const std::vector<double> input = c.input("input", joined({batch, groups * ins}, from)).reals();
  const Shape channels = is_transposed ? Shape{groups * ins, outs} : Shape{groups * outs, ins};
  const std::vector<double> weight = c.input("weight", joined(channels, kernel)).reals();
  const Array bias = c.one_in(2) ? Array{{}, {0}} : c.input("biasOptional", {groups * outs});

  const std::vector<Tap> taps = taps_of(windows, places);
  const auto read = is_transposed ? &Tap::narrow : &Tap::wide;
  const auto written = is_transposed ? &Tap::wide : &Tap::narrow;
  Array output{joined({batch, groups * outs}, to), {}};
  for_each_index({batch, groups, outs}, [&](const Shape& i) {
    std::vector<double> sums(count_of(to),
                             static_cast<double>(bias.at({i[1] * outs + i[2]}).real()));
    for (int64_t in = 0; in < ins; ++in) {
      const int64_t filter =
          is_transposed ? (i[1] * ins + in) * outs + i[2] : (i[1] * outs + i[2]) * ins + in;
      const double* const x = &input[((i[0] * groups + i[1]) * ins + in) * count_of(from)];
      const double* const w = &weight[filter * count_of(kernel)];
      for (const Tap& tap : taps) sums[tap.*written] += x[tap.*read] * w[tap.kernel];
    }
    output.values.insert(output.values.end(), sums.begin(), sums.end());
  });
  c.output("output", std::move(output), ins * count_of(kernel) + 9);
}

}  // namespace

std::vector<Row> window_rows() {
  return {
      {STRUCTURED(AvgPool2d), draw_avg_pool, kFloating, Mixing::kInDouble},
      {STRUCTURED(Convolution), draw_convolution, kFloating, Mixing::kAny, 6},
      {STRUCTURED(Im2col), draw_im2col, kEveryDtype},
      {STRUCTURED(MaxPool), draw_max_pool, kFloating | kIntegers},
      {STRUCTURED(UpsampleNearest2d), draw_upsample, kEveryDtype},
  };
}

}  // namespace foothill::test::structured
