// PyTorch through libtorch's `_out` and in-place calls, with no interpreter and no autograd.
#include <ATen/Version.h>
#include <ATen/ops/ceil.h>
#include <ATen/ops/eq.h>
#include <ATen/ops/fmod.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/isneginf.h>
#include <ATen/ops/scalar_tensor.h>
#include <ATen/ops/sigmoid.h>
#include <c10/core/InferenceMode.h>
#include <torch/headeronly/version.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "module.h"

namespace foothill::bench {
namespace {

at::Tensor wrap(const Operand& operand) {
  static const std::map<std::string_view, at::ScalarType> dtypes = {
      {"f32", at::kFloat}, {"f16", at::kHalf}, {"bf16", at::kBFloat16}, {"f64", at::kDouble},
      {"i32", at::kInt},   {"i64", at::kLong}, {"i8", at::kChar},       {"bool", at::kBool}};
  if (operand.data == nullptr) return {};
  return at::from_blob(operand.data, operand.shape, operand.strides, dtypes.at(operand.dtype));
}

}  // namespace

Call prepare(const Problem& problem) {
  static const c10::InferenceMode no_autograd;
  const std::string_view op = problem.op;
  const at::Tensor self = wrap(problem.self);
  const at::Tensor other = wrap(problem.other);
  at::Tensor out = wrap(problem.out);
  // Made beforehand, as Foothill's is. Given an at::Scalar, PyTorch would make one in each call.
  const at::Tensor scalar = at::scalar_tensor(problem.scalar, self.options());
  if (problem.in_place) {
    if (op == "sigmoid") return [=] { out.sigmoid_(); };
    if (op == "ceil") return [=] { out.ceil_(); };
    if (op == "fmod") return [=] { out.fmod_(other); };
    if (op == "eq") return [=] { out.eq_(scalar); };
    return {};
  }
  if (op == "sigmoid") return [=]() mutable { at::sigmoid_out(out, self); };
  if (op == "ceil") return [=]() mutable { at::ceil_out(out, self); };
  if (op == "fmod") return [=]() mutable { at::fmod_out(out, self, other); };
  if (op == "eq") return [=]() mutable { at::eq_out(out, self, scalar); };
  if (op == "isneginf") return [=]() mutable { at::isneginf_out(out, self); };
  return {};
}

std::string version() { return TORCH_VERSION " (" + at::get_cpu_capability() + ")"; }

}  // namespace foothill::bench
