// Transposed convolution. As a rule it is a plain one for each phase. Those also multiply weights
// by the zeros around the input; where that costs too much or would make NaN, each product of an
// element with a tap is scattered instead.
#include <algorithm>
#include <atomic>
#include <cstring>
#include <numeric>

#include "backend/cpu/conv/taps.h"
#include "backend/cpu/conv/window_axis.h"
#include "backend/cpu/parallel.h"
#include "backend/cpu/scratch.h"

namespace foothill::cpu {
namespace {

// Along one axis of a transposed convolution, tap t of element i reaches the place i * stride + t *
// dilation - padding. So the taps that reach one place are `period` apart.
class TransposedAxis {
 public:
  explicit TransposedAxis(const Sweep::Axis& axis)
      : axis_(axis), period_(axis.stride / std::gcd(axis.stride, axis.dilation)) {}

  [[nodiscard]] int64_t phases() const { return std::min(axis_.kernel, period_); }
  [[nodiscard]] bool reaches_every_place() const { return phases() == axis_.stride; }

  // Fills in one axis of the phase whose first tap is `tap`. False if that phase has no place.
  bool describe(Phase& phase, size_t axis, int64_t tap) const {
    const auto [input, places, kernel, stride, padding, dilation] = axis_;
    const int64_t shift = tap * dilation - padding;
    const int64_t first = (shift % stride + stride) % stride;
    if (first >= places) return false;
    phase.sweep.axes[axis] = {
        input, divide_up(places - first, stride), divide_up(kernel - tap, period_),
        1,     (shift - first) / stride,          -(period_ * dilation / stride)};
    phase.places[axis] = {first, stride, places};
    phase.taps[axis] = {tap, period_, kernel};
    return true;
  }

 private:
  Sweep::Axis axis_;
  int64_t period_;
};

void fill_with_bias(const Machine& machine, const ConvolutionJob& job) {
  const int64_t channels = job.groups * job.outputs;
  const int threads =
      team_for(machine.threads, static_cast<double>(job.batch * channels * job.output.pitch));
  parallel_for(threads, job.batch * channels, [&](int /*worker*/, int64_t begin, int64_t end) {
    for (; begin < end; ++begin) {
      const Rows plane = {job.output.rows()[begin], 0};
      if (job.bias.data == nullptr) {
        std::memset(plane.data, 0, static_cast<size_t>(job.output.pitch));
      } else {
        copy_matrix(machine, Matrix::of(plane, job.output.dtype),
                    job.bias.from(begin % channels, 0), 1, job.sweep.volume(&Sweep::Axis::places));
      }
    }
  });
}

void convolve_by_phases(const Machine& machine, const ConvolutionJob& job) {
  const auto& [z, y, x] = job.sweep.axes;
  const std::array axes = {TransposedAxis(z), TransposedAxis(y), TransposedAxis(x)};
  if (!std::ranges::all_of(axes, &TransposedAxis::reaches_every_place))
    fill_with_bias(machine, job);
  Phase phase;
  for (int64_t k = 0; k < axes[0].phases(); ++k) {
    if (!axes[0].describe(phase, 0, k)) continue;
    for (int64_t j = 0; j < axes[1].phases(); ++j) {
      if (!axes[1].describe(phase, 1, j)) continue;
      for (int64_t i = 0; i < axes[2].phases(); ++i) {
        if (axes[2].describe(phase, 2, i)) convolve_phase(machine, job, phase);
      }
    }
  }
}

// Some output channels of one group, in some images.
struct Band {
  int64_t group;
  int64_t channel;
  int64_t channels;
  int64_t image;
  int64_t images;
};

// The product has a row for each channel and tap, and a column for each element of each image. It
// is added to `planes`, which are the band's floats, image by image.
class ScatteredFactors final : public BlockFactors {
 public:
  ScatteredFactors(const Machine& machine, const ConvolutionJob& job, const Band& band,
                   float* planes, MatmulBuffers& buffers)
      : BlockFactors(DType::kFloat, false, job.inputs),
        sweep_(job.sweep),
        band_(band),
        planes_(planes),
        buffers_(buffers),
        filters_(Matrix::of({job.weight.from(band.group * job.outputs + band.channel, 0).data,
                             job.inputs * job.weight.stride},
                            job.weight.dtype)),
        input_(WindowMatrix::of_planes(
            machine, job.sweep.volume(&Sweep::Axis::input),
            job.input.from((band.image * job.groups + band.group) * job.inputs, 0), job.inputs,
            job.groups * job.inputs)) {}

  [[nodiscard]] Matrix left(const Submatrix& part, Matrix /*place*/) const override {
    return filters_.from(part.row, part.column);
  }
  [[nodiscard]] Matrix right(const Submatrix& part, Matrix place) const override {
    return input_.get(part, place, buffers_);
  }
  [[nodiscard]] Matrix result(const Submatrix& /*part*/) const override { return {}; }

  void write(const Submatrix& part, Matrix sums) const override {
    const int64_t length = sweep_.axes.back().input;
    for (int64_t done = 0, count = 0; done < part.columns; done += count) {
      count = std::min(length - (part.column + done) % length, part.columns - done);
      add_line({part.row, part.rows, part.column + done, count}, sums.from(0, done));
    }
  }

 private:
  // The part's columns are neighbours along the last axis.
  void add_line(const Submatrix& part, Matrix sums) const {
    const auto& [z, y, x] = sweep_.axes;
    const std::array inputs = {x.input, y.input, z.input, band_.images};
    const std::array taps = {x.kernel, y.kernel, z.kernel, band_.channels};
    const Odometer element(inputs, part.column);
    Odometer tap(taps, part.row);
    for (int64_t row = 0; row < part.rows; ++row, tap.advance()) {
      const int64_t at_z = element[2] * z.stride + tap[2] * z.dilation - z.padding;
      const int64_t at_y = element[1] * y.stride + tap[1] * y.dilation - y.padding;
      const int64_t at_x = element[0] * x.stride + tap[0] * x.dilation - x.padding;
      if (at_z < 0 || at_z >= z.places || at_y < 0 || at_y >= y.places) continue;
      const int64_t plane = element[3] * band_.channels + tap[3];
      float* line = planes_ + ((plane * z.places + at_z) * y.places + at_y) * x.places;
      const auto* products = reinterpret_cast<const float*>(sums.rows()[row]);
      const auto [begin, end] = Interval::inside(at_x, x.stride, part.columns, x.places);
      for (int64_t i = begin; i < end; ++i) line[at_x + i * x.stride] += products[i];
    }
  }

  const Sweep& sweep_;
  Band band_;
  float* planes_;
  MatmulBuffers& buffers_;
  Matrix filters_;
  WindowMatrix input_;
};

void scatter_band(const Machine& machine, const ConvolutionJob& job, const Band& band,
                  std::byte* scratch) {
  const int64_t area = job.sweep.volume(&Sweep::Axis::places);
  const int64_t filter = band.group * job.outputs + band.channel;
  auto& buffers = *reinterpret_cast<MatmulBuffers*>(scratch);
  auto* planes = reinterpret_cast<float*>(scratch + sizeof(MatmulBuffers));
  for (int64_t plane = 0; plane < band.images * band.channels; ++plane) {
    const std::byte* bias = job.bias.from(filter + plane % band.channels, 0).data;
    std::fill_n(planes + plane * area, area, bias != nullptr ? load_element<float>(bias) : 0);
  }
  multiply_in_blocks(machine, ScatteredFactors(machine, job, band, planes, buffers),
                     {0, band.channels * job.sweep.volume(&Sweep::Axis::kernel), 0,
                      band.images * job.sweep.volume(&Sweep::Axis::input)},
                     buffers);
  const Matrix sums = Matrix::of(
      {reinterpret_cast<std::byte*>(planes), area * int64_t{sizeof(float)}}, DType::kFloat);
  for (int64_t image = 0; image < band.images; ++image) {
    copy_matrix(machine,
                job.output.from((band.image + image) * job.groups * job.outputs + filter, 0),
                sums.from(image * band.channels, 0), band.channels, area);
  }
}

void convolve_by_scatter(const Machine& machine, const ConvolutionJob& job) {
  constexpr int64_t kFloatsInCache = 128 << 10;
  const int64_t area = job.sweep.volume(&Sweep::Axis::places);
  const int64_t elements = job.sweep.volume(&Sweep::Axis::input);
  const int64_t weights = job.groups * job.outputs * job.weight.pitch / job.weight.stride;
  const int threads = team_for(
      machine.threads, static_cast<double>(weights) * static_cast<double>(job.batch * elements));
  // Small images go together, so that they fill a panel.
  const int64_t most_planes = std::max<int64_t>(kFloatsInCache / area, 1);
  const int64_t images =
      std::min({job.batch, most_planes, divide_up(PanelKernels::kMostWidth, elements)});
  const int64_t channels = std::min(most_planes / images, divide_up(job.outputs, threads));
  const std::array grid = {divide_up(job.outputs, channels), job.groups,
                           divide_up(job.batch, images)};
  const Scratch scratch(
      threads, int64_t{sizeof(MatmulBuffers)} + images * channels * area * int64_t{sizeof(float)});
  parallel_for(threads, grid[0] * grid[1] * grid[2], [&](int worker, int64_t begin, int64_t end) {
    for (Odometer at(grid, begin); begin < end; ++begin, at.advance()) {
      scatter_band(machine, job,
                   {at[1], at[0] * channels, std::min(channels, job.outputs - at[0] * channels),
                    at[2] * images, std::min(images, job.batch - at[2] * images)},
                   scratch.of(worker));
    }
  });
}

template <class Bits>
bool has_full_exponent(const std::byte* numbers, int64_t begin, int64_t end, Bits exponent) {
  Bits found = 0;
  for (int64_t i = begin; i < end; ++i)
    found |=
        static_cast<Bits>((load_element<Bits>(numbers + i * sizeof(Bits)) & exponent) == exponent);
  return found != 0;
}

bool has_finite_weights(const Machine& machine, const ConvolutionJob& job) {
  const Matrix& weight = job.weight;
  const int64_t bytes = job.groups * job.outputs * weight.pitch;
  std::atomic<bool> is_finite = true;
  parallel_for(team_for(machine.threads, static_cast<double>(bytes)), bytes / weight.stride,
               [&](int /*worker*/, int64_t begin, int64_t end) {
                 const uint16_t of_half = weight.dtype == DType::kFloat16 ? 0x7C00 : 0x7F80;
                 if (weight.dtype == DType::kFloat
                         ? has_full_exponent<uint32_t>(weight.data, begin, end, 0x7F800000)
                         : has_full_exponent(weight.data, begin, end, of_half)) {
                   is_finite = false;
                 }
               });
  return is_finite;
}

}  // namespace

void convolve_transposed(const Machine& machine, const ConvolutionJob& job) {
  constexpr double kMostWaste = 2.5;
  double waste = 1;  // the products of the phases, over those that count
  bool meets_zeros = false;
  for (const Sweep::Axis& axis : job.sweep.axes) {
    const int64_t places = divide_up(axis.places, axis.stride);
    waste *= static_cast<double>(places) / static_cast<double>(axis.input);
    meets_zeros = meets_zeros || axis.kernel > 1 || axis.padding > 0 || places > axis.input;
  }
  const bool scatters = waste > kMostWaste || (meets_zeros && !has_finite_weights(machine, job));
  (scatters ? convolve_by_scatter : convolve_by_phases)(machine, job);
}

}  // namespace foothill::cpu
