// What goes through oneDNN: large products of floats, and convolutions.
#include "backend/cpu/onednn.h"

#include "backend/cpu/primitives.h"
#include "core/error.h"

#if FOOTHILL_ONEDNN

#include <omp.h>

#include <oneapi/dnnl/dnnl.hpp>

#include "backend/cpu/parallel.h"
#include "core/float_mode.h"

namespace foothill::cpu {
namespace {

using dnnl::memory;

// oneDNN uses as many threads as OpenMP would give the caller.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads) { omp_set_num_threads(threads); }
  ThreadLimit(const ThreadLimit&) = delete;
  ThreadLimit& operator=(const ThreadLimit&) = delete;
  ~ThreadLimit() { omp_set_num_threads(before_); }

 private:
  int before_ = omp_get_max_threads();
};

// A matrix as BLAS describes it.
struct BlasMatrix {
  BlasMatrix(Matrix matrix, int64_t rows, int64_t columns)
      : data(reinterpret_cast<float*>(matrix.data)), order(matrix.has_dense_rows() ? 'N' : 'T') {
    if (order == 'T') matrix = matrix.transposed();
    pitch = matrix.pitch / int64_t{sizeof(float)};
    is_valid = matrix.serves_as(DType::kFloat) && pitch >= (order == 'T' ? rows : columns) &&
               std::max({rows, columns, pitch}) <= INT32_MAX;
  }

  float* data;
  char order;
  int64_t pitch;
  bool is_valid;
};

const dnnl::engine& cpu_engine() {
  static const auto* engine = new dnnl::engine(dnnl::engine::kind::cpu, 0);
  return *engine;
}

// A dense block, and how oneDNN may lay it out instead.
struct DenseBlock {
  DenseBlock(const Block& block, Addresses addresses) {
    const size_t rank = block.shape.size();
    memory::dims shape(rank);
    memory::dims strides(rank);
    for (size_t axis = 0; axis < rank; ++axis) {
      shape[rank - 1 - axis] = block.shape[axis];
      strides[rank - 1 - axis] = block.count(axis);
    }
    constexpr auto kFloat = memory::data_type::f32;
    plain = {{shape, kFloat, strides}, cpu_engine(), addresses[block.slot] + block.offset};
    any_layout = {shape, kFloat, memory::format_tag::any};
  }

  [[nodiscard]] memory laid_out_as(const memory::desc& layout) const {
    return layout == plain.get_desc() ? plain : memory(layout, cpu_engine());
  }

  memory plain;
  memory::desc any_layout;
};

template <class Forward>
void convolve(const Convolution& convolution, dnnl::algorithm algorithm, const BlockStep& step,
              Addresses addresses) {
  const DenseBlock input(step.inputs[0], addresses);
  const DenseBlock weight(step.inputs[1], addresses);
  const DenseBlock output(step.outputs[0], addresses);
  const memory::dims stride(convolution.stride.begin(), convolution.stride.end());
  const memory::dims padding(convolution.padding.begin(), convolution.padding.end());
  memory::dims gaps;
  for (const int64_t dilation : convolution.dilation) gaps.push_back(dilation - 1);
  constexpr auto kInference = dnnl::prop_kind::forward_inference;
#if DNNL_VERSION_MAJOR >= 3
  const typename Forward::primitive_desc plan(cpu_engine(), kInference, algorithm, input.any_layout,
                                              weight.any_layout, output.any_layout, stride, gaps,
                                              padding, padding);
#else
  const typename Forward::primitive_desc plan(
      {kInference, algorithm, input.any_layout, weight.any_layout, output.any_layout, stride, gaps,
       padding, padding},
      cpu_engine());
#endif
  dnnl::stream stream(cpu_engine());
  const auto reorder = [&](memory from, memory to) {
    if (from != to) dnnl::reorder(from, to).execute(stream, from, to);
  };
  const memory source = input.laid_out_as(plan.src_desc());
  const memory filters = weight.laid_out_as(plan.weights_desc());
  const memory result = output.laid_out_as(plan.dst_desc());
  reorder(input.plain, source);
  reorder(weight.plain, filters);
  Forward(plan).execute(
      stream, {{DNNL_ARG_SRC, source}, {DNNL_ARG_WEIGHTS, filters}, {DNNL_ARG_DST, result}});
  reorder(result, output.plain);
  stream.wait();
}

}  // namespace

bool try_dense_product(const Factors& factors) {
  // Below this, Foothill's own kernels are faster.
  constexpr int64_t kLeastSide = 64;
  if (std::min({factors.rows, factors.columns, factors.depth}) < kLeastSide) return false;
  const BlasMatrix a(factors.a, factors.rows, factors.depth);
  const BlasMatrix b(factors.b, factors.depth, factors.columns);
  const BlasMatrix out(factors.out, factors.rows, factors.columns);
  if (!a.is_valid || !b.is_valid || !out.is_valid || out.order != 'N') return false;
  const ThreadLimit limit(1);
  return dnnl_sgemm(a.order, b.order, factors.rows, factors.columns, factors.depth, 1, a.data,
                    a.pitch, b.data, b.pitch, 0, out.data, out.pitch) == dnnl_success;
}

void run_primitive(const Machine& machine, const Convolution& convolution, const BlockStep& step,
                   Addresses addresses) {
  const Block& weight = step.inputs[1];
  const Block& out = step.outputs[0];
  const auto terms = static_cast<double>(weight.count(weight.shape.size() - 2));
  const CoreClaim cores(
      team_for(machine.threads, terms * static_cast<double>(step.own_count(out))));
  const ThreadLimit limit(cores.threads());
  const StandardFloatMode mode;
  try {
    if (convolution.transposed) {
      convolve<dnnl::deconvolution_forward>(convolution, dnnl::algorithm::deconvolution_direct,
                                            step, addresses);
    } else {
      convolve<dnnl::convolution_forward>(convolution, dnnl::algorithm::convolution_direct, step,
                                          addresses);
    }
  } catch (const dnnl::error& error) {
    if (error.status == dnnl_out_of_memory) throw std::bad_alloc();
    fail(Status::kNotSupported, "oneDNN {}", error.what());
  }
}

}  // namespace foothill::cpu

#else

namespace foothill::cpu {

bool try_dense_product(const Factors& /*factors*/) { return false; }

void run_primitive(const Machine& /*machine*/, const Convolution& /*convolution*/,
                   const BlockStep& /*step*/, Addresses /*addresses*/) {
  fail(Status::kNotSupported, "this build has no oneDNN");
}

}  // namespace foothill::cpu

#endif
