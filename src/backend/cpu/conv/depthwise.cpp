// Convolutions whose groups have one input channel, a plane at a time.
//
// The plane is copied with its padding, into one sheet for each remainder of the strides. Each tap
// then reads one sheet at a fixed offset, so a whole plane is one flat run. That run also has
// places beyond the end of each row, which are dropped.
#include <algorithm>
#include <array>
#include <cstring>

#include "backend/cpu/conv/convolution.h"
#include "backend/cpu/conv/window_axis.h"
#include "backend/cpu/parallel.h"
#include "backend/cpu/scratch.h"

namespace foothill::cpu {
namespace {

constexpr int64_t kMostDepthwiseTaps = 1024;

struct SheetAxis {
  explicit SheetAxis(const Sweep::Axis& given)
      : axis(given),
        origin(std::min<int64_t>((given.kernel - 1) * given.dilation, 0) - given.padding),
        extent(given.places + (given.kernel - 1) * std::abs(given.dilation) / given.stride) {}

  // How far the tap reads from the sheets' first element.
  [[nodiscard]] int64_t reach(int64_t tap) const {
    return tap * axis.dilation - axis.padding - origin;
  }

  Sweep::Axis axis;
  int64_t origin;  // the position in the input of the first element of the first sheet
  int64_t extent;  // of a sheet
};

class Sheets {
 public:
  static bool suit(const ConvolutionJob& job, const Sweep& sweep) {
    constexpr int64_t kFewFilters = 4;
    constexpr double kMostFloats = 1 << 20;
    const auto& [z, y, x] = sweep.axes;
    const int64_t taps = sweep.volume(&Sweep::Axis::kernel);
    const auto size = [](const Sweep::Axis& axis) {
      return static_cast<double>(SheetAxis(axis).extent) * static_cast<double>(axis.stride);
    };
    const auto work = static_cast<double>(taps) * static_cast<double>(y.places * x.places);
    const bool drops_most = y.places > 1 && SheetAxis(x).extent > 4 * x.places;
    return job.inputs == 1 && job.outputs <= kFewFilters && taps <= kMostDepthwiseTaps &&
           z.input * z.places * z.kernel == 1 && z.padding == 0 && !drops_most &&
           size(y) * size(x) <= std::min(4 * work, kMostFloats);
  }

  Sheets(const Machine& machine, const Sweep& sweep)
      : machine_(machine), y_(sweep.axes[1]), x_(sweep.axes[2]) {
    for (int64_t tap = 0; tap < taps(); ++tap) {
      const int64_t down = y_.reach(tap / x_.axis.kernel);
      const int64_t across = x_.reach(tap % x_.axis.kernel);
      offsets_[static_cast<size_t>(tap)] =
          sheet_at(down % y_.axis.stride, across % x_.axis.stride) +
          down / y_.axis.stride * x_.extent + across / x_.axis.stride;
    }
  }

  [[nodiscard]] int64_t taps() const { return y_.axis.kernel * x_.axis.kernel; }
  // With their slack, in floats: of all the sheets, and of a run of places.
  [[nodiscard]] int64_t size() const {
    return next_multiple(sheet_at(y_.axis.stride, 0) + kShiftedSlack, kShiftedSlack);
  }
  [[nodiscard]] int64_t run_size() const { return next_multiple(run_length(), kShiftedSlack); }

  // A run of places, as rows.
  [[nodiscard]] Matrix rows_of(float* run) const {
    return Matrix::of({reinterpret_cast<std::byte*>(run), x_.extent * int64_t{sizeof(float)}},
                      DType::kFloat);
  }

  // The sheets start as zeros, and their padding stays so.
  ShiftedPlanes fill(float* sheets, Matrix plane) const {
    const Sweep::Axis& y = y_.axis;
    const Sweep::Axis& x = x_.axis;
    plane.pitch = x.input * plane.stride;
    for (int64_t j = 0; j < y.stride; ++j) {
      const Interval rows = Interval::inside(y_.origin + j, y.stride, y_.extent, y.input);
      for (int64_t i = 0; i < x.stride && rows.begin < rows.end; ++i) {
        const Interval columns = Interval::inside(x_.origin + i, x.stride, x_.extent, x.input);
        if (columns.begin == columns.end) continue;
        Matrix from = plane.from(y_.origin + j + rows.begin * y.stride,
                                 x_.origin + i + columns.begin * x.stride);
        from.stride *= x.stride;
        from.pitch *= y.stride;
        copy_matrix(machine_, rows_of(sheets + sheet_at(j, i)).from(rows.begin, columns.begin),
                    from, rows.end - rows.begin, columns.end - columns.begin);
      }
    }
    return {sheets, offsets_.data(), taps(), run_length()};
  }

 private:
  [[nodiscard]] int64_t sheet_at(int64_t j, int64_t i) const {
    return (j * x_.axis.stride + i) * y_.extent * x_.extent;
  }
  [[nodiscard]] int64_t run_length() const {
    return (y_.axis.places - 1) * x_.extent + x_.axis.places;
  }

  const Machine& machine_;
  SheetAxis y_;
  SheetAxis x_;
  std::array<int64_t, kMostDepthwiseTaps> offsets_;
};

template <class T>
Matrix as_one_row(T* numbers) {
  return Matrix::of({reinterpret_cast<std::byte*>(numbers), 0}, kDTypeOf<T>);
}

float* zeroed_floats(std::byte* scratch, int64_t count) {
  auto* floats = reinterpret_cast<float*>(scratch);
  std::fill_n(floats, count, 0.0F);
  return floats;
}

}  // namespace

bool try_depthwise(const Machine& machine, const ConvolutionJob& job, const Phase& phase,
                   int threads) {
  const int64_t all_taps = job.sweep.volume(&Sweep::Axis::kernel);
  if (!Sheets::suit(job, phase.sweep) || all_taps > kMostDepthwiseTaps) return false;
  const Sheets sheets(machine, phase.sweep);
  std::array<int64_t, kMostDepthwiseTaps> own_taps;
  for (int64_t tap = 0; tap < sheets.taps(); ++tap) own_taps[tap] = phase.tap_in_filter(tap);
  Matrix first = job.output.from(0, phase.place_in_output(0));
  first.pitch = first.stride * phase.places[2].of * phase.places[1].step;
  first.stride *= phase.places[2].step;

  const int64_t floats = sheets.size() + sheets.run_size();
  const Scratch scratch(threads, floats * int64_t{sizeof(float)});
  parallel_for(threads, job.batch * job.groups, [&](int worker, int64_t begin, int64_t end) {
    float* const padded = zeroed_floats(scratch.of(worker), sheets.size());
    float* const sums = padded + sheets.size();
    std::array<float, kMostDepthwiseTaps> weights;
    for (int64_t plane = begin; plane < end; ++plane) {
      const ShiftedPlanes planes = sheets.fill(padded, job.input.from(plane, 0));
      for (int64_t i = 0; i < job.outputs; ++i) {
        const int64_t filter = plane % job.groups * job.outputs + i;
        copy_matrix(machine, as_one_row(weights.data()), job.weight.from(filter, 0), 1, all_taps);
        for (int64_t tap = 0; tap < planes.taps; ++tap) weights[tap] = weights[own_taps[tap]];
        const std::byte* bias = job.bias.from(filter, 0).data;
        machine.windows->weigh_planes(sums, planes, weights.data(),
                                      bias != nullptr ? load_element<float>(bias) : 0);
        Matrix out = first;
        out.data += (plane * job.outputs + i) * job.output.pitch;
        copy_matrix(machine, out, sheets.rows_of(sums), phase.sweep.axes[1].places,
                    phase.sweep.axes[2].places);
      }
    }
  });
  return true;
}

bool try_depthwise_gradient(const Machine& machine, const ConvolutionJob& job, int threads) {
  if (!Sheets::suit(job, job.sweep)) return false;
  const Sheets sheets(machine, job.sweep);
  const int64_t height = job.sweep.axes[1].places;
  const int64_t width = job.sweep.axes[2].places;
  const int64_t floats = sheets.size() + 2 * sheets.run_size();
  const Scratch scratch(threads, floats * int64_t{sizeof(float)});
  parallel_for(threads, job.groups * job.outputs, [&](int worker, int64_t begin, int64_t end) {
    float* const padded = zeroed_floats(scratch.of(worker), floats);
    float* const slopes = padded + sheets.size();
    float* const used = slopes + sheets.run_size();
    for (int64_t row = 0; row < height; ++row)
      std::fill_n(reinterpret_cast<float*>(sheets.rows_of(used).rows()[row]), width, 1.0F);
    std::array<double, kMostDepthwiseTaps> sums;
    for (int64_t filter = begin; filter < end; ++filter) {
      std::fill_n(sums.begin(), sheets.taps(), 0.0);
      for (int64_t image = 0; image < job.batch; ++image) {
        Matrix given = job.output.from(image * job.groups * job.outputs + filter, 0);
        given.pitch = width * given.stride;
        copy_matrix(machine, sheets.rows_of(slopes), given, height, width);
        const Matrix input = job.input.from(image * job.groups + filter / job.outputs, 0);
        machine.windows->dot_planes(sums.data(), sheets.fill(padded, input), slopes, used);
      }
      copy_matrix(machine, job.weight.from(filter, 0), as_one_row(sums.data()), 1, sheets.taps());
    }
  });
  return true;
}

}  // namespace foothill::cpu
