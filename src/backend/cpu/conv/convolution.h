#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "backend/cpu/staging.h"
#include "plan/primitives.h"

namespace foothill::cpu {

// How a convolution's window moves. Place i reads the input at i * stride + tap * dilation -
// padding, where the last two may be negative.
struct Sweep {
  struct Axis {
    int64_t input = 1;
    int64_t places = 1;
    int64_t kernel = 1;
    int64_t stride = 1;
    int64_t padding = 0;
    int64_t dilation = 1;
  };

  [[nodiscard]] int64_t volume(int64_t Axis::*extent) const {
    return axes[0].*extent * axes[1].*extent * axes[2].*extent;
  }

  std::array<Axis, 3> axes;  // outermost first
};

// Some places of a convolution's output that share their taps. A plain one is a single phase. A
// transposed one has a phase for each remainder of its stride, and each is a plain convolution.
struct Phase {
  // Where the phase's elements are among the whole convolution's, on one axis.
  struct Slice {
    int64_t first = 0;
    int64_t step = 1;
    int64_t of = 1;  // the whole extent
  };
  using Slices = std::array<Slice, 3>;

  // Turns a flat position among the phase's places or taps into one among the whole convolution's.
  [[nodiscard]] int64_t among(const Slices& slices, int64_t Sweep::Axis::*extent,
                              int64_t position) const {
    int64_t result = 0;
    int64_t unit = 1;
    for (size_t axis = slices.size(); axis-- > 0; unit *= slices[axis].of) {
      const int64_t count = sweep.axes[axis].*extent;
      result += (slices[axis].first + position % count * slices[axis].step) * unit;
      position /= count;
    }
    return result;
  }
  [[nodiscard]] int64_t place_in_output(int64_t place) const {
    return among(places, &Sweep::Axis::places, place);
  }
  [[nodiscard]] int64_t tap_in_filter(int64_t tap) const {
    return among(taps, &Sweep::Axis::kernel, tap);
  }

  Sweep sweep;
  Slices places;
  Slices taps;
};

// One convolution, or its filters' gradient, on the dense tensors of plan/primitives.h.
struct ConvolutionJob {
  static ConvolutionJob of(const Convolution& convolution, const ShapedView& input,
                           const ShapedView& weight, const ShapedView& output, Addresses addresses);

  // Of a plain convolution.
  [[nodiscard]] Phase whole() const;

  // Each has a row for each channel of each image, or for each filter.
  Matrix input;
  Matrix weight;
  Matrix output;
  Matrix bias;  // of floats, which repeat along the rows; it may be absent
  int64_t batch;
  int64_t groups;
  int64_t inputs;  // channels in each group
  int64_t outputs;
  bool transposed;
  Sweep sweep;  // with the caller's numbers; its places are the output's, transposed or not
};

void convolve_phase(const Machine& machine, const ConvolutionJob& job, const Phase& phase);
void convolve_transposed(const Machine& machine, const ConvolutionJob& job);

// For groups of one input channel, which make poor matrices. These give false, having done nothing,
// for any other job, and for one whose window or planes are too large.
bool try_depthwise(const Machine& machine, const ConvolutionJob& job, const Phase& phase,
                   int threads);
bool try_depthwise_gradient(const Machine& machine, const ConvolutionJob& job, int threads);

}  // namespace foothill::cpu
