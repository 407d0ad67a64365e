// Convolution as the product of the filters and the matrix of windows, in the tensors' own layout.
#include "backend/cpu/conv/convolution.h"

#include <algorithm>

#include "backend/cpu/conv/taps.h"
#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/scratch.h"

namespace foothill::cpu {
namespace {

// One phase of one group.
class ConvolutionFactors final : public BlockFactors {
 public:
  ConvolutionFactors(const Machine& machine, const ConvolutionJob& job, const Phase& phase,
                     int64_t group, MatmulBuffers& buffers)
      : BlockFactors(DType::kFloat,
                     job.input.dtype == DType::kBFloat16 && job.weight.dtype == DType::kBFloat16,
                     job.inputs * phase.sweep.volume(&Sweep::Axis::kernel)),
        machine_(machine),
        job_(job),
        phase_(phase),
        buffers_(buffers),
        windows_(machine, phase.sweep, job.input.from(group * job.inputs, 0), job.inputs,
                 job.groups * job.inputs, job.transposed),
        first_filter_(group * job.outputs),
        places_(phase.sweep.volume(&Sweep::Axis::places)),
        has_all_places_(places_ == job.sweep.volume(&Sweep::Axis::places)) {}

  [[nodiscard]] Matrix left(const Submatrix& part, Matrix place) const override {
    const Matrix filters = job_.weight.from(first_filter_ + part.row, 0);
    if (depth * filters.stride == filters.pitch) return filters.from(0, part.column);
    // The phase has only some of the taps, each with a run of all the input channels.
    for (int64_t done = 0, count = 0; done < part.columns; done += count) {
      const int64_t channel = (part.column + done) % job_.inputs;
      const int64_t tap = phase_.tap_in_filter((part.column + done) / job_.inputs);
      count = std::min(job_.inputs - channel, part.columns - done);
      copy_matrix(machine_, place.from(0, done), filters.from(0, tap * job_.inputs + channel),
                  part.rows, count);
    }
    return place;
  }

  [[nodiscard]] Matrix right(const Submatrix& part, Matrix place) const override {
    return windows_.get(part, place, buffers_);
  }
  [[nodiscard]] Matrix stored_right(const Submatrix& part) const override {
    return windows_.stored(part);
  }

  [[nodiscard]] Matrix result(const Submatrix& part) const override {
    const bool is_one_run = has_all_places_ && part.column % places_ + part.columns <= places_;
    return is_one_run ? output_at(part.row, part.column) : Matrix{};
  }

  void write(const Submatrix& part, Matrix sums) const override {
    const int64_t run = has_all_places_ ? places_ : phase_.sweep.axes.back().places;
    for (int64_t done = 0, count = 0; done < part.columns; done += count) {
      count = std::min(run - (part.column + done) % run, part.columns - done);
      Matrix to = output_at(part.row, part.column + done);
      if (!has_all_places_) to.stride *= phase_.places.back().step;
      copy_matrix(machine_, to, sums.from(0, done), part.rows, count);
    }
  }

  [[nodiscard]] Matrix start(const Submatrix& part) const override {
    return job_.bias.from(first_filter_ + part.row, 0);
  }

 private:
  [[nodiscard]] Matrix output_at(int64_t filter, int64_t column) const {
    const int64_t place = column % places_;
    return job_.output.from(column / places_ * job_.groups * job_.outputs + first_filter_ + filter,
                            has_all_places_ ? place : phase_.place_in_output(place));
  }

  const Machine& machine_;
  const ConvolutionJob& job_;
  const Phase& phase_;
  MatmulBuffers& buffers_;
  WindowMatrix windows_;
  int64_t first_filter_;
  int64_t places_;
  bool has_all_places_;
};

}  // namespace

void convolve_phase(const Machine& machine, const ConvolutionJob& job, const Phase& phase) {
  const int64_t columns = job.batch * phase.sweep.volume(&Sweep::Axis::places);
  const auto terms = static_cast<double>(job.inputs * phase.sweep.volume(&Sweep::Axis::kernel));
  const int threads =
      team_for(machine.threads, terms * static_cast<double>(columns * job.groups * job.outputs));
  if (try_depthwise(machine, job, phase, threads)) return;
  const ProductShares shares(machine, job.outputs, columns, job.groups, threads);
  const Scratch scratch(threads, sizeof(MatmulBuffers));
  parallel_for(threads, job.groups * shares.count(), [&](int worker, int64_t begin, int64_t end) {
    auto& buffers = scratch.as<MatmulBuffers>(worker);
    for (int64_t task = begin; task < end; ++task) {
      multiply_in_blocks(machine,
                         ConvolutionFactors(machine, job, phase, task / shares.count(), buffers),
                         shares[task % shares.count()], buffers);
    }
  });
}

ConvolutionJob ConvolutionJob::of(const Convolution& convolution, const ShapedView& input,
                                  const ShapedView& weight, const ShapedView& output,
                                  Addresses addresses) {
  const WindowGeometry& window = convolution.geometry;
  const size_t rank = window.kernel.size();
  const auto rows_of = [&](const ShapedView& view, size_t axes) {
    return Matrix::of({addresses[view.slot] + view.offset, view.count(axes) * size_of(view.dtype)},
                      view.dtype);
  };
  ConvolutionJob job = {.input = rows_of(input, rank),
                        .weight = rows_of(weight, rank + 1),
                        .output = rows_of(output, rank),
                        .bias = {},
                        .batch = input.shape[rank + 1],
                        .groups = weight.shape[rank + 2],
                        .inputs = weight.shape[convolution.transposed ? 0 : rank],
                        .outputs = weight.shape[rank + 1],
                        .transposed = convolution.transposed,
                        .sweep = {}};
  for (size_t inner = 0; inner < rank; ++inner) {
    const size_t outer = rank - 1 - inner;
    job.sweep.axes[job.sweep.axes.size() - 1 - inner] = {
        input.shape[inner],   output.shape[inner],   window.kernel[outer],
        window.stride[outer], window.padding[outer], window.dilation[outer]};
  }
  return job;
}

Phase ConvolutionJob::whole() const {
  Phase phase = {sweep, {}, {}};
  for (size_t axis = 0; axis < sweep.axes.size(); ++axis) {
    phase.places[axis].of = sweep.axes[axis].places;
    phase.taps[axis].of = sweep.axes[axis].kernel;
  }
  return phase;
}

void run_primitive(const Machine& machine, const Convolution& convolution,
                   const PrimitiveStep& step, Addresses addresses) {
  ConvolutionJob job =
      ConvolutionJob::of(convolution, step.inputs[0], step.inputs[1], step.outputs[0], addresses);
  if (const ShapedView& bias = step.inputs[2]; bias.has_slot())
    job.bias = {addresses[bias.slot] + bias.offset, DType::kFloat, 0, sizeof(float)};
  job.transposed ? convolve_transposed(machine, job) : convolve_phase(machine, job, job.whole());
}

}  // namespace foothill::cpu
