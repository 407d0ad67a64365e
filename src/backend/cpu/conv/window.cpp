// Pooling and im2col, a line of places at a time. The taps that fall in the padding are never
// visited, so the work follows the sizes of the tensors, and not those of the window.
#include <algorithm>
#include <array>
#include <cstring>

#include "backend/cpu/conv/window_axis.h"
#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/reduce/totals.h"
#include "backend/cpu/staging.h"
#include "core/dims.h"

namespace foothill::cpu {
namespace {

template <size_t kSize>
void copy_line(std::byte* to, int64_t to_stride, const std::byte* from, int64_t from_stride,
               int64_t count) {
  if (to_stride == kSize && from_stride == kSize) {
    std::memcpy(to, from, static_cast<size_t>(count) * kSize);
    return;
  }
  for (int64_t i = 0; i < count; ++i)
    std::memcpy(to + i * to_stride, from + i * from_stride, kSize);
}

class WindowRunner {
 public:
  WindowRunner(const Machine& machine, const Window& window, const PrimitiveStep& step,
               Addresses addresses)
      : machine_(machine),
        window_(window),
        step_(step),
        input_(step.inputs[0]),
        output_(step.outputs[0]),
        addresses_(addresses),
        reduction_{window.function == Window::Function::kMaximum ? Reduction::Function::kMaximum
                                                                 : Reduction::Function::kSum,
                   window.compute},
        term_dtype_(term_dtype_for(reduction_, input_.dtype)) {
    const WindowGeometry& geometry = window.geometry;
    const size_t rank = geometry.kernel.size();
    for (size_t i = 0; i < rank; ++i) {
      const size_t outer = rank - 1 - i;
      axes_[i] = {input_.shape[i],
                  output_.shape[i],
                  geometry.kernel[outer],
                  geometry.stride[outer],
                  geometry.padding[outer],
                  geometry.dilation[outer],
                  input_.strides[i],
                  output_.strides[i],
                  copies() ? output_.strides[rank + i] : 0};
    }
    if (!step.batch.empty()) {
      WindowAxis& planes = axes_.back();
      planes.extent = planes.places = step.batch[0];
      planes.input_stride = input_.strides[step.own_axes(input_)];
      planes.place_stride = output_.strides[step.own_axes(output_)];
    }
    std::swap(axes_[0], *line_axis());
  }

  void run() const {
    const auto& [x, y, z, w] = axes_;
    const std::span batch = std::span(step_.batch).subspan(step_.batch.empty() ? 0 : 1);
    const std::array counts = {divide_up(x.places, kChunk), y.places, z.places, w.places};
    const int64_t lines = count_of(counts);
    double work = 8 * static_cast<double>(count_of(batch));
    for (const WindowAxis& axis : axes_) {
      work *= static_cast<double>(axis.places) *
              static_cast<double>(std::min(axis.kernel, axis.extent));
    }
    const auto run_lines = [&](int /*worker*/, int64_t begin, int64_t end) {
      Odometer entry(batch, begin / lines);
      int64_t left = lines - begin % lines;
      for (Odometer place(counts, begin % lines); begin < end; ++begin, place.advance()) {
        Line line = {entry.address_in(input_, addresses_),
                     entry.address_in(output_, addresses_),
                     {place[0] * kChunk, place[1], place[2], place[3]},
                     0};
        line.count = std::min(kChunk, axes_[0].places - line.place[0]);
        for (size_t i = 0; i < axes_.size(); ++i)
          line.output += line.place[i] * axes_[i].place_stride;
        copies() ? copy_taps(line) : pool(line);
        if (--left > 0) continue;
        left = lines;
        entry.advance();
      }
    };
    parallel_for(team_for(machine_.threads, work), count_of(batch) * lines, run_lines);
  }

 private:
  static constexpr int64_t kChunk = 1024;  // the most places in a line, and terms that are staged
  static constexpr int64_t kWideKernel = 32;  // from here on, a window's row makes a run of its own
  using Buffer = std::array<double, kChunk>;

  // Neighbouring places along the first of the axes.
  struct Line {
    std::byte* input;
    std::byte* output;
    std::array<int64_t, 4> place;  // of the first
    int64_t count;
  };

  [[nodiscard]] bool copies() const { return window_.function == Window::Function::kTaps; }

  // The last axis of the tensor, unless its lines are so short that starting one is the cost, or
  // the channels lie closer together.
  WindowAxis* line_axis() {
    constexpr int64_t kShortLine = 8;
    const WindowAxis& last = axes_[0];
    WindowAxis& planes = axes_.back();
    if (!copies() && planes.places >= kShortLine && planes.input_stride < last.input_stride)
      return &planes;
    const bool has_long_rows = !copies() && std::min(last.kernel, last.extent) >= kWideKernel;
    if (last.places >= kShortLine || has_long_rows) return axes_.data();
    return std::ranges::max_element(axes_, {}, &WindowAxis::places);
  }

  // Calls visit(row of the input, offset in the output) for each tap on the other axes. The row is
  // null where that lies in the padding, and only kTaps visits those.
  template <class Visit>
  void for_each_row(const Line& line, Visit visit) const {
    const auto along = [&](size_t index, std::byte* input, int64_t offset, auto next) {
      const WindowAxis& axis = axes_[index];
      const Interval inside = axis.taps_inside(line.place[index]);
      const auto [begin, end] = copies() ? Interval{0, axis.kernel} : inside;
      for (int64_t tap = begin; tap < end; ++tap) {
        const bool is_inside = input != nullptr && tap >= inside.begin && tap < inside.end;
        next(
            is_inside ? input + axis.position(line.place[index], tap) * axis.input_stride : nullptr,
            offset + tap * axis.tap_stride);
      }
    };
    along(3, line.input, 0, [&](std::byte* volume, int64_t outer) {
      along(2, volume, outer,
            [&](std::byte* plane, int64_t inner) { along(1, plane, inner, visit); });
    });
  }

  void copy_taps(const Line& line) const {
    static constexpr std::array kBySize = {copy_line<1>, copy_line<2>, copy_line<4>, copy_line<8>,
                                           copy_line<16>};
    static constexpr std::array<std::byte, sizeof(Complex128)> kZero{};
    const auto copy = kBySize[size_index(size_of(input_.dtype))];
    const WindowAxis& x = axes_[0];
    for (int64_t tap = 0; tap < x.kernel; ++tap) {
      const Interval inside = x.places_inside(line.place[0], line.count, tap);
      for_each_row(line, [&](const std::byte* row, int64_t offset) {
        std::byte* to = line.output + tap * x.tap_stride + offset;
        const auto [begin, end] = row != nullptr ? inside : Interval{0, 0};
        if (begin > 0) copy(to, x.place_stride, kZero.data(), 0, begin);
        if (end < line.count)
          copy(to + end * x.place_stride, x.place_stride, kZero.data(), 0, line.count - end);
        if (begin == end) return;
        copy(to + begin * x.place_stride, x.place_stride,
             row + x.position(line.place[0] + begin, tap) * x.input_stride,
             end - begin > 1 ? x.stride * x.input_stride : 0, end - begin);
      });
    }
  }

  // At most kChunk elements of a row, `step` apart, as a kernel takes them.
  Terms terms_at(std::byte* row, int64_t position, int64_t step, int64_t count,
                 Buffer& buffer) const {
    const int64_t stride = axes_[0].input_stride;
    const Matrix run = {row + position * stride, input_.dtype, count > 1 ? step * stride : 0, 0};
    if (run.dtype == term_dtype_ && (count == 1 || run.has_dense_rows()))
      return {run.rows(), 1, count};
    const Matrix staged = Matrix::of({reinterpret_cast<std::byte*>(buffer.data()), 0}, term_dtype_);
    copy_matrix(machine_, staged, run, 1, count);
    return {staged.rows(), 1, count};
  }

  // Adds one row of the input to the totals of a line.
  void absorb(std::byte* totals, const Line& line, std::byte* row, Buffer& buffer) const {
    const WindowAxis& x = axes_[0];
    const ReduceKernel& kernel = reduce_kernel(machine_, reduction_.function, term_dtype_);
    const int64_t size = size_of(reduction_.compute);
    if (x.kernel <= std::min(kWideKernel, line.count)) {
      for (int64_t tap = 0; tap < x.kernel; ++tap) {
        const auto [begin, end] = x.places_inside(line.place[0], line.count, tap);
        if (begin == end) continue;
        const int64_t position = x.position(line.place[0] + begin, tap);
        kernel.across(totals + begin * size,
                      terms_at(row, position, x.stride, end - begin, buffer));
      }
      return;
    }
    for (int64_t i = 0; i < line.count; ++i) {
      const auto [begin, end] = x.taps_inside(line.place[0] + i);
      for (int64_t tap = begin; tap < end; tap += kChunk) {
        const int64_t count = std::min(kChunk, end - tap);
        const int64_t position = x.position(line.place[0] + i, tap);
        kernel.along(totals + i * size, terms_at(row, position, x.dilation, count, buffer));
      }
    }
  }

  void divide(Buffer& sums, const Line& line) const {
    const WindowAxis& x = axes_[0];
    const bool pads = window_.counts_padding;
    double area = 1;
    for (size_t i = 1; i < axes_.size(); ++i)
      area *= static_cast<double>(axes_[i].size_at(line.place[i], pads));
    const auto divisor_at = [&](int64_t i) {
      return window_.divisor != 0 ? static_cast<double>(window_.divisor)
                                  : area * static_cast<double>(x.size_at(line.place[0] + i, pads));
    };
    // The windows that are whole lie together, and share a divisor.
    const double usual = divisor_at(line.count / 2);
    const bool is_whole = window_.divisor != 0 || usual == area * static_cast<double>(x.kernel);
    Interval same = {0, line.count};
    for (; same.begin < same.end && (!is_whole || divisor_at(same.begin) != usual); ++same.begin)
      sums[same.begin] /= divisor_at(same.begin);
    for (; same.begin < same.end && divisor_at(same.end - 1) != usual; --same.end)
      sums[same.end - 1] /= divisor_at(same.end - 1);
    for (int64_t i = same.begin; i < same.end && usual != 1; ++i) sums[i] /= usual;
  }

  void pool(const Line& line) const {
    alignas(kCacheLine) Buffer sums;
    alignas(kCacheLine) Buffer staged;
    auto* const totals = reinterpret_cast<std::byte*>(sums.data());
    start_totals(reduction_, totals, line.count, input_.dtype);
    for_each_row(line,
                 [&](std::byte* row, int64_t /*offset*/) { absorb(totals, line, row, staged); });
    if (window_.function == Window::Function::kMean) divide(sums, line);
    copy_matrix(machine_, {line.output, output_.dtype, axes_[0].place_stride, 0},
                Matrix::of({totals, 0}, reduction_.compute), 1, line.count);
  }

  const Machine& machine_;
  const Window& window_;
  const PrimitiveStep& step_;
  const ShapedView& input_;
  const ShapedView& output_;
  Addresses addresses_;
  Reduction reduction_;
  DType term_dtype_;
  std::array<WindowAxis, 4>
      axes_;  // the window's three, and the batch's first; lines lie along axes_[0]
};

}  // namespace

void run_primitive(const Machine& machine, const Window& window, const PrimitiveStep& step,
                   Addresses addresses) {
  WindowRunner(machine, window, step, addresses).run();
}

}  // namespace foothill::cpu
