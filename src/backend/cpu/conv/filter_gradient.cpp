// The gradient of a convolution's weight, transposed: the matrix of windows times the result's
// gradient. Each thread owns some of the filters' elements, and sums over all images itself.
#include "backend/cpu/conv/taps.h"
#include "backend/cpu/parallel.h"
#include "backend/cpu/primitives.h"
#include "backend/cpu/scratch.h"

namespace foothill::cpu {
namespace {

class FilterGradientFactors final : public BlockFactors {
 public:
  FilterGradientFactors(const Machine& machine, const ConvolutionJob& job, int64_t group,
                        MatmulBuffers& buffers)
      : BlockFactors(DType::kFloat,
                     job.input.dtype == DType::kBFloat16 && job.output.dtype == DType::kBFloat16,
                     job.batch * job.sweep.volume(&Sweep::Axis::places)),
        buffers_(buffers),
        windows_(machine, job.sweep, job.input.from(group * job.inputs, 0), job.inputs,
                 job.groups * job.inputs, false),
        slopes_(WindowMatrix::of_planes(machine, job.sweep.volume(&Sweep::Axis::places),
                                        job.output.from(group * job.outputs, 0), job.outputs,
                                        job.groups * job.outputs)),
        filters_(job.weight.from(group * job.outputs, 0).transposed()) {}

  [[nodiscard]] Matrix left(const Submatrix& part, Matrix place) const override {
    return windows_.get(part, place, buffers_);
  }
  [[nodiscard]] Matrix right(const Submatrix& part, Matrix /*place*/) const override {
    return slopes_.get(part.transposed(), {}, buffers_).transposed();
  }
  [[nodiscard]] Matrix stored_right(const Submatrix& part) const override {
    return slopes_.stored(part.transposed()).transposed();
  }
  [[nodiscard]] Matrix result(const Submatrix& part) const override {
    return filters_.from(part.row, part.column);
  }

 private:
  MatmulBuffers& buffers_;
  WindowMatrix windows_;
  WindowMatrix slopes_;
  Matrix filters_;
};

}  // namespace

void run_primitive(const Machine& machine, const FilterGradient& gradient,
                   const PrimitiveStep& step, Addresses addresses) {
  const ConvolutionJob job = ConvolutionJob::of({gradient.geometry, false}, step.inputs[0],
                                                step.outputs[0], step.inputs[1], addresses);
  const int64_t rows = job.inputs * job.sweep.volume(&Sweep::Axis::kernel);
  const int threads =
      team_for(machine.threads,
               static_cast<double>(rows) * static_cast<double>(step.own_count(step.inputs[1])));
  if (try_depthwise_gradient(machine, job, threads)) return;
  const ProductShares shares(machine, rows, job.outputs, job.groups, threads);
  const Scratch scratch(threads, sizeof(MatmulBuffers));
  parallel_for(threads, job.groups * shares.count(), [&](int worker, int64_t begin, int64_t end) {
    auto& buffers = scratch.as<MatmulBuffers>(worker);
    for (int64_t task = begin; task < end; ++task) {
      multiply_in_blocks(machine,
                         FilterGradientFactors(machine, job, task / shares.count(), buffers),
                         shares[task % shares.count()], buffers);
    }
  });
}

}  // namespace foothill::cpu
