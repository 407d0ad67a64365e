// The matrix of a convolution's windows (im2col), which is only ever made a part at a time. It has
// a row for each channel and tap, and a column for each place of each image.
#pragma once

#include <cstdint>

#include "backend/cpu/conv/convolution.h"
#include "backend/cpu/matmul/blocks.h"

namespace foothill::cpu {

class WindowMatrix {
 public:
  // `planes` has a row for each channel of the first image, and the next image is `image_rows`
  // below. With `is_by_tap`, the rows of one tap are together, and otherwise those of one channel.
  WindowMatrix(const Machine& machine, const Sweep& sweep, Matrix planes, int64_t channels,
               int64_t image_rows, bool is_by_tap);

  // The planes themselves, as if under a window of one tap.
  static WindowMatrix of_planes(const Machine& machine, int64_t area, Matrix planes,
                                int64_t channels, int64_t image_rows);

  // Absent unless the part is in memory as one matrix.
  [[nodiscard]] Matrix stored(const Submatrix& part) const;
  // Where it lies; or else gathered to `place` if that has its dtype, or to the spare buffer.
  [[nodiscard]] Matrix get(const Submatrix& part, Matrix place, MatmulBuffers& buffers) const;

 private:
  // The rows of a part that have one tap.
  struct TapRows {
    int64_t tap;
    int64_t channel;  // the first
    int64_t channels;
    Matrix to;
  };

  // Consecutive columns that lie along the last axis.
  struct Line {
    int64_t image;
    int64_t z;
    int64_t y;
    int64_t x;
  };

  void gather(const Submatrix& part, Matrix to) const;
  void gather_tap(const TapRows& rows, Line line, int64_t columns) const;

  const Machine& machine_;
  Sweep sweep_;
  Matrix planes_;
  int64_t channels_;
  int64_t image_rows_;
  bool is_by_tap_;
  int64_t taps_;
  int64_t places_;
  bool is_pointwise_;
};

}  // namespace foothill::cpu
