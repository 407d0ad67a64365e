// How a window moves along one axis, and which of its taps miss the padding.
#pragma once

#include <algorithm>
#include <cstdint>

#include "backend/cpu/staging.h"

namespace foothill::cpu {

struct Interval {
  // Of the i in [0, count) for which start + i * step lies in [0, extent).
  static Interval inside(int64_t start, int64_t step, int64_t count, int64_t extent) {
    const auto first_from = [&](int64_t position) {
      if (position <= start) return int64_t{0};
      return std::min(step == 1 ? position - start : divide_up(position - start, step), count);
    };
    return {first_from(0), first_from(extent)};
  }

  int64_t begin;
  int64_t end;
};

struct WindowAxis {
  [[nodiscard]] int64_t position(int64_t place, int64_t tap) const {
    return place * stride + tap * dilation - padding;
  }
  [[nodiscard]] Interval taps_inside(int64_t place) const {
    return Interval::inside(position(place, 0), dilation, kernel, extent);
  }
  // Among `count` places from `first` on, and counted from there.
  [[nodiscard]] Interval places_inside(int64_t first, int64_t count, int64_t tap) const {
    return Interval::inside(position(first, tap), stride, count, extent);
  }
  // How many elements a mean divides by.
  [[nodiscard]] int64_t size_at(int64_t place, bool counts_padding) const {
    const int64_t margin = counts_padding ? padding : 0;
    return std::min(position(place, kernel), extent + margin) -
           std::max(position(place, 0), -margin);
  }

  int64_t extent = 1;
  int64_t places = 1;
  int64_t kernel = 1;
  int64_t stride = 1;
  int64_t padding = 0;
  int64_t dilation = 1;
  // In bytes.
  int64_t input_stride = 0;
  int64_t place_stride = 0;
  int64_t tap_stride = 0;
};

}  // namespace foothill::cpu
