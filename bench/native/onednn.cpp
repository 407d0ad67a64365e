// oneDNN, with its primitives made beforehand. It has sigmoid and equality, but no ceil or fmod.
#include <oneapi/dnnl/dnnl.hpp>

#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "module.h"

namespace foothill::bench {
namespace {

using Dtype = dnnl::memory::data_type;

struct Step {
  dnnl::primitive primitive;
  std::unordered_map<int, dnnl::memory> arguments;
};
using Steps = std::vector<Step>;

const dnnl::engine& engine() {
  static const dnnl::engine cpu(dnnl::engine::kind::cpu, 0);
  return cpu;
}

dnnl::memory wrap(const Operand& operand) {
  static const std::map<std::string_view, Dtype> dtypes = {
      {"f32", Dtype::f32}, {"f16", Dtype::f16}, {"bf16", Dtype::bf16},
      {"i32", Dtype::s32}, {"i8", Dtype::s8},   {"bool", Dtype::u8}};
  const auto dtype = dtypes.find(operand.dtype);
  if (dtype == dtypes.end()) throw dnnl::error(dnnl_unimplemented, "no such dtype");
  const dnnl::memory::desc view({operand.shape[0], operand.shape[1]}, dtype->second,
                                dnnl::memory::dims{operand.strides[0], operand.strides[1]});
  return {view, engine(), operand.data};
}

// Reference code is there for testing: it takes seconds where the other peers take milliseconds.
template <class Descriptor>
Descriptor optimised(Descriptor descriptor) {
  if (std::string_view(descriptor.impl_info_str()).starts_with("ref")) {
    throw dnnl::error(dnnl_unimplemented, "reference code only");
  }
  return descriptor;
}

Steps sigmoid(dnnl::memory self, const dnnl::memory& out) {
  Steps steps;
  if (self.get_desc() != out.get_desc()) {  // eltwise changes neither layout nor dtype
    steps.push_back({dnnl::reorder(self, out), {{DNNL_ARG_FROM, self}, {DNNL_ARG_TO, out}}});
    self = out;
  }
  constexpr auto kInference = dnnl::prop_kind::forward_inference;
  constexpr auto kLogistic = dnnl::algorithm::eltwise_logistic;
  const dnnl::memory::desc view = out.get_desc();
#if DNNL_VERSION_MAJOR >= 3
  const dnnl::eltwise_forward::primitive_desc plan(engine(), kInference, kLogistic, view, view);
#else
  const dnnl::eltwise_forward::primitive_desc plan({kInference, kLogistic, view}, engine());
#endif
  steps.push_back(
      {dnnl::eltwise_forward(optimised(plan)), {{DNNL_ARG_SRC, self}, {DNNL_ARG_DST, out}}});
  return steps;
}

Steps equal(const dnnl::memory& self, float value, const dnnl::memory& out) {
  const dnnl::memory scalar({{1, 1}, Dtype::f32, dnnl::memory::format_tag::ab}, engine());
  *static_cast<float*>(scalar.get_data_handle()) = value;
  constexpr auto kEqual = dnnl::algorithm::binary_eq;
#if DNNL_VERSION_MAJOR >= 3
  const dnnl::binary::primitive_desc plan(engine(), kEqual, self.get_desc(), scalar.get_desc(),
                                          out.get_desc());
#else
  const dnnl::binary::primitive_desc plan(
      {kEqual, self.get_desc(), scalar.get_desc(), out.get_desc()}, engine());
#endif
  return {{dnnl::binary(optimised(plan)),
           {{DNNL_ARG_SRC_0, self}, {DNNL_ARG_SRC_1, scalar}, {DNNL_ARG_DST, out}}}};
}

Steps lower(const Problem& problem) {
  const std::string_view op = problem.op;
  const dnnl::memory out = wrap(problem.out);
  const dnnl::memory self = problem.in_place ? out : wrap(problem.self);
  if (op == "sigmoid") return sigmoid(self, out);
  if (op == "eq") return equal(self, static_cast<float>(problem.scalar), out);
  if (op == "isneginf") return equal(self, -std::numeric_limits<float>::infinity(), out);
  throw dnnl::error(dnnl_unimplemented, "no such operator");
}

}  // namespace

Call prepare(const Problem& problem) {
  try {
    return [steps = lower(problem), stream = dnnl::stream(engine())]() mutable {
      for (const Step& step : steps) step.primitive.execute(stream, step.arguments);
      stream.wait();
    };
  } catch (const dnnl::error& error) {
    if (error.status == dnnl_unimplemented) return {};
    throw;
  }
}

std::string version() {
  const dnnl::version_t& v = *dnnl::version();
  return std::to_string(v.major) + "." + std::to_string(v.minor) + "." + std::to_string(v.patch);
}

}  // namespace foothill::bench
