#include "backend/cpu/conv/taps.h"

#include <algorithm>
#include <cstring>

#include "backend/cpu/conv/window_axis.h"

namespace foothill::cpu {

WindowMatrix::WindowMatrix(const Machine& machine, const Sweep& sweep, Matrix planes,
                           int64_t channels, int64_t image_rows, bool is_by_tap)
    : machine_(machine),
      sweep_(sweep),
      planes_(planes),
      channels_(channels),
      image_rows_(image_rows),
      is_by_tap_(is_by_tap),
      taps_(sweep.volume(&Sweep::Axis::kernel)),
      places_(sweep.volume(&Sweep::Axis::places)),
      is_pointwise_(std::ranges::all_of(sweep.axes, [](const Sweep::Axis& axis) {
        return axis.kernel == 1 && axis.stride == 1 && axis.padding == 0 &&
               axis.input == axis.places;
      })) {
  if (is_pointwise_) sweep_ = {{{{}, {}, {.input = places_, .places = places_}}}};
}

WindowMatrix WindowMatrix::of_planes(const Machine& machine, int64_t area, Matrix planes,
                                     int64_t channels, int64_t image_rows) {
  return {machine, {{{{}, {}, {.input = area, .places = area}}}}, planes, channels, image_rows,
          false};
}

Matrix WindowMatrix::stored(const Submatrix& part) const {
  if (!is_pointwise_ || part.column % places_ + part.columns > places_) return {};
  return planes_.from(part.column / places_ * image_rows_ + part.row, part.column % places_);
}

Matrix WindowMatrix::get(const Submatrix& part, Matrix place, MatmulBuffers& buffers) const {
  if (const Matrix found = stored(part); found.data != nullptr) return found;
  if (place.dtype != planes_.dtype) {
    const int64_t pitch = next_multiple(part.columns * planes_.stride, kCacheLine) | kCacheLine;
    place = Matrix::of({buffers.spare.data(), pitch}, planes_.dtype);
  }
  gather(part, place);
  return place;
}

void WindowMatrix::gather(const Submatrix& part, Matrix to) const {
  if (!is_pointwise_) std::memset(to.data, 0, static_cast<size_t>(part.rows * to.pitch));
  const auto& [z, y, x] = sweep_.axes;
  const int64_t line = part.column / x.places;
  const Line first = {line / y.places / z.places, line / y.places % z.places, line % y.places,
                      part.column % x.places};
  if (is_by_tap_) {
    for (int64_t row = 0, count = 0; row < part.rows; row += count) {
      const int64_t channel = (part.row + row) % channels_;
      count = std::min(channels_ - channel, part.rows - row);
      gather_tap({(part.row + row) / channels_, channel, count, to.from(row, 0)}, first,
                 part.columns);
    }
    return;
  }
  for (int64_t row = 0; row < std::min(part.rows, taps_); ++row) {
    Matrix of_tap = to.from(row, 0);
    of_tap.pitch *= taps_;
    gather_tap({(part.row + row) % taps_, (part.row + row) / taps_,
                divide_up(part.rows - row, taps_), of_tap},
               first, part.columns);
  }
}

void WindowMatrix::gather_tap(const TapRows& rows, Line line, int64_t columns) const {
  const auto& [z, y, x] = sweep_.axes;
  const int64_t shift_z = rows.tap / x.kernel / y.kernel * z.dilation - z.padding;
  const int64_t shift_y = rows.tap / x.kernel % y.kernel * y.dilation - y.padding;
  const int64_t shift_x = rows.tap % x.kernel * x.dilation - x.padding;
  const Interval inside = Interval::inside(shift_x, x.stride, x.places, x.input);
  const MoveKernels::Gather move = machine_.move->gather[size_index(planes_.stride)];
  // `start` is the column of the line's first place, which may lie before the part.
  for (int64_t start = -line.x; start < columns; start += x.places) {
    const int64_t at_z = line.z * z.stride + shift_z;
    const int64_t at_y = line.y * y.stride + shift_y;
    const int64_t begin = std::max(inside.begin, -start);
    const int64_t end = std::min(inside.end, columns - start);
    if (begin < end && at_z >= 0 && at_z < z.input && at_y >= 0 && at_y < y.input) {
      const Matrix from =
          planes_.from(line.image * image_rows_ + rows.channel,
                       (at_z * y.input + at_y) * x.input + begin * x.stride + shift_x);
      move(rows.to.from(0, start + begin).rows(), {from.data, x.stride * from.stride, from.pitch},
           rows.channels, end - begin);
    }
    if (++line.y < y.places) continue;
    line.y = 0;
    if (++line.z < z.places) continue;
    line.z = 0;
    ++line.image;
  }
}

}  // namespace foothill::cpu
