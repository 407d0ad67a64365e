// Max pooling that says which tap was the largest, a line of places at a time.
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <tuple>

#include "backend/cpu/conv/window_axis.h"
#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "core/dims.h"

namespace foothill::cpu {
namespace {

using WindowAxes = std::array<WindowAxis, 3>;  // innermost first

template <class T>
struct LargestTap {
  // The first tap is taken even if it is -inf.
  void offer(T given, int64_t number) {
    const bool wins = (given > value) | std::isnan(given) | (tap < 0);
    value = wins ? given : value;
    tap = wins ? number : tap;
  }

  T value = -std::numeric_limits<T>::infinity();
  int64_t tap = -1;
};

template <class T>
void pool_line(const WindowAxes& axes, const std::byte* input, int64_t line, std::byte* values,
               std::byte* taps) {
  const auto& [x, y, z] = axes;
  const int64_t place_y = line % y.places;
  const int64_t place_z = line / y.places;
  const Interval rows = y.taps_inside(place_y);
  const Interval planes = z.taps_inside(place_z);
  for (int64_t place = 0; place < x.places; ++place) {
    const Interval columns = x.taps_inside(place);
    LargestTap<T> largest;
    for (int64_t k = planes.begin; k < planes.end; ++k) {
      for (int64_t j = rows.begin; j < rows.end; ++j) {
        const std::byte* row = input + z.position(place_z, k) * z.input_stride +
                               y.position(place_y, j) * y.input_stride;
        for (int64_t i = columns.begin; i < columns.end; ++i) {
          largest.offer(load_element<T>(row + x.position(place, i) * x.input_stride),
                        (k * y.kernel + j) * x.kernel + i);
        }
      }
    }
    const int64_t at = line * x.places + place;
    store_element(values + at * int64_t{sizeof(T)}, largest.value);
    store_element(taps + at * int64_t{sizeof(int64_t)}, std::max<int64_t>(largest.tap, 0));
  }
}

// Small windows over rows of floats: each tap is gathered for several lines, and compared in
// vectors.
class LinePooler {
 public:
  static bool suits(const WindowAxes& axes, DType dtype) {
    constexpr int64_t kFewTaps = 64;
    const auto& [x, y, z] = axes;
    return dtype == DType::kFloat && x.places >= kVector / 2 && x.places + 2 * kVector <= kFloats &&
           count_of(std::array{x.kernel, y.kernel, z.kernel}) <= kFewTaps;
  }

  LinePooler(const Machine& machine, const WindowAxes& axes)
      : machine_(machine), axes_(axes), pitch_(next_multiple(axes[0].places, kVector) + kVector) {}

  // Takes as many of `most` lines as it can, and says how many.
  int64_t pool(std::byte* input, int64_t line, int64_t most, std::byte* values, std::byte* taps) {
    const auto& [x, y, z] = axes_;
    const int64_t count = std::min({most, kFloats / pitch_, y.places - line % y.places});
    std::fill_n(values_.begin(), count * pitch_, -std::numeric_limits<float>::infinity());
    std::fill_n(taps_.begin(), count * pitch_, -1.0F);
    const Interval planes = z.taps_inside(line / y.places);
    for (int64_t k = planes.begin; k < planes.end; ++k) {
      for (int64_t tap = 0; tap < y.kernel * x.kernel; ++tap) {
        offer(input + z.position(line / y.places, k) * z.input_stride, line % y.places, count, tap,
              k * y.kernel * x.kernel + tap);
      }
    }
    for (int64_t i = 0; i < count * pitch_; ++i) taps_[i] = std::max(taps_[i], 0.0F);
    for (const auto& [to, dtype, from] :
         {std::tuple{values, DType::kFloat, &values_}, {taps, DType::kInt64, &taps_}}) {
      const Matrix lines = Matrix::of({to, axes_[0].places * size_of(dtype)}, dtype);
      copy_matrix(machine_, lines.from(line, 0), rows_of(*from), count, axes_[0].places);
    }
    return count;
  }

 private:
  static constexpr int64_t kVector = 16;  // as wide as any
  static constexpr int64_t kFloats = 2048;
  using Buffer = std::array<float, kFloats>;

  [[nodiscard]] Matrix rows_of(Buffer& buffer) const {
    return Matrix::of(
        {reinterpret_cast<std::byte*>(buffer.data()), pitch_ * int64_t{sizeof(float)}},
        DType::kFloat);
  }

  void offer(std::byte* plane, int64_t first, int64_t count, int64_t tap, int64_t number) {
    const auto& [x, y, z] = axes_;
    const auto [top, bottom] = y.places_inside(first, count, tap / x.kernel);
    const auto [left, right] = x.places_inside(0, x.places, tap % x.kernel);
    if (top == bottom || left == right) return;
    std::byte* corner = plane + y.position(first + top, tap / x.kernel) * y.input_stride +
                        x.position(left, tap % x.kernel) * x.input_stride;
    copy_matrix(machine_, rows_of(given_),
                {corner, DType::kFloat, x.stride * x.input_stride, y.stride * y.input_stride},
                bottom - top, right - left);
    machine_.windows->keep_largest({rows_of(values_).from(top, left).rows(),
                                    rows_of(taps_).from(top, left).rows(), rows_of(given_).rows(),
                                    bottom - top, right - left, static_cast<float>(number)});
  }

  const Machine& machine_;
  const WindowAxes& axes_;
  int64_t pitch_;
  alignas(kCacheLine) Buffer values_;
  alignas(kCacheLine) Buffer taps_;
  alignas(kCacheLine) Buffer given_ = {};
};

}  // namespace

void run_primitive(const Machine& machine, const WindowArgMax& window, const PrimitiveStep& step,
                   Addresses addresses) {
  const ShapedView& input = step.inputs[0];
  const auto& [kernel, stride, padding, dilation] = window.geometry;
  WindowAxes axes;
  double work = 32 * static_cast<double>(step.batch_count());
  for (size_t i = 0; i < kernel.size(); ++i) {
    const size_t outer = kernel.size() - 1 - i;
    axes[i] = {input.shape[i], step.outputs[0].shape[i], kernel[outer],   stride[outer],
               padding[outer], dilation[outer],          input.strides[i]};
    work *= static_cast<double>(axes[i].places) *
            static_cast<double>(std::min(axes[i].kernel, axes[i].extent));
  }
  const int64_t lines = axes[1].places * axes[2].places;
  const auto pool = input.dtype == DType::kFloat ? pool_line<float> : pool_line<double>;
  const bool has_vectors = LinePooler::suits(axes, input.dtype);
  const auto run_lines = [&](int /*worker*/, int64_t begin, int64_t end) {
    LinePooler pooler(machine, axes);
    while (begin < end) {
      const Odometer entry(step.batch, begin / lines);
      std::byte* from = entry.address_in(input, addresses);
      std::byte* values = entry.address_in(step.outputs[0], addresses);
      std::byte* taps = entry.address_in(step.outputs[1], addresses);
      if (has_vectors) {
        begin += pooler.pool(from, begin % lines, end - begin, values, taps);
      } else {
        pool(axes, from, begin++ % lines, values, taps);
      }
    }
  };
  parallel_for(team_for(machine.threads, work), step.batch_count() * lines, run_lines);
}

}  // namespace foothill::cpu
