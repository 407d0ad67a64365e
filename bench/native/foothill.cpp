// Foothill through its public API: both phases and the wait.
#include <acl/acl.h>
#include <aclnnop/aclnn_ceil.h>
#include <aclnnop/aclnn_eq_scalar.h>
#include <aclnnop/aclnn_fmod_tensor.h>
#include <aclnnop/aclnn_isneginf.h>
#include <aclnnop/aclnn_sigmoid.h>
#include <foothill/foothill.h>

#include <cstdint>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "module.h"

namespace foothill::bench {
namespace {

// Problem::variant for a call that also makes and destroys its descriptors.
constexpr int32_t kWithDescriptors = 1;

void check(int status) {
  if (status == 0) return;
  const char* message = aclGetRecentErrMsg();
  throw std::runtime_error(message != nullptr ? message : "status " + std::to_string(status));
}

aclrtStream start_runtime() {
  static auto* const stream = [] {
    aclrtStream created = nullptr;
    check(aclInit(nullptr));
    check(aclrtSetDevice(0));
    check(aclrtCreateStream(&created));
    return created;
  }();
  return stream;
}

// An operand with its dtype looked up, so that the look-up is not timed.
struct Argument {
  Operand operand;
  aclDataType dtype;
};

Argument to_argument(const Operand& operand) {
  static const std::map<std::string_view, aclDataType> dtypes = {
      {"f32", ACL_FLOAT}, {"f16", ACL_FLOAT16}, {"bf16", ACL_BF16}, {"f64", ACL_DOUBLE},
      {"i32", ACL_INT32}, {"i64", ACL_INT64},   {"i8", ACL_INT8},   {"bool", ACL_BOOL}};
  return {operand, operand.data != nullptr ? dtypes.at(operand.dtype) : ACL_DT_UNDEFINED};
}

struct Destroy {
  void operator()(const aclTensor* tensor) const { aclDestroyTensor(tensor); }
  void operator()(const aclScalar* scalar) const { aclDestroyScalar(scalar); }
};

template <class Descriptor>
using Owned = std::unique_ptr<Descriptor, Destroy>;

Owned<aclTensor> describe(const Argument& argument) {
  const Operand& view = argument.operand;
  const int64_t storage =
      (view.shape[0] - 1) * view.strides[0] + (view.shape[1] - 1) * view.strides[1] + 1;
  return Owned<aclTensor>(aclCreateTensor(view.shape.data(), view.shape.size(), argument.dtype,
                                          view.strides.data(), 0, ACL_FORMAT_ND, &storage, 1,
                                          view.data));
}

Owned<aclScalar> describe(double value) {
  return Owned<aclScalar>(aclCreateScalar(&value, ACL_DOUBLE));
}

template <auto Plan, auto Launch, class... Descriptors>
void run(aclrtStream stream, const Descriptors&... descriptors) {
  uint64_t workspace_size = 0;
  aclOpExecutor* executor = nullptr;
  check(Plan(descriptors.get()..., &workspace_size, &executor));
  check(Launch(nullptr, workspace_size, executor, stream));
  check(aclrtSynchronizeStream(stream));
}

template <auto Plan, auto Launch, class... Arguments>
Call make_call(int32_t variant, const Arguments&... arguments) {
  aclrtStream stream = start_runtime();
  if (variant == kWithDescriptors) {
    return [=] { run<Plan, Launch>(stream, describe(arguments)...); };
  }
  return [stream, ... descriptors = std::shared_ptr(describe(arguments))] {
    run<Plan, Launch>(stream, descriptors...);
  };
}

}  // namespace

#define BENCH_CALL(name, ...) \
  make_call<aclnn##name##GetWorkspaceSize, aclnn##name>(problem.variant, __VA_ARGS__)

Call prepare(const Problem& problem) {
  const std::string_view op = problem.op;
  const Argument self = to_argument(problem.self);
  const Argument other = to_argument(problem.other);
  const Argument out = to_argument(problem.out);
  if (problem.in_place) {
    if (op == "sigmoid") return BENCH_CALL(InplaceSigmoid, out);
    if (op == "ceil") return BENCH_CALL(InplaceCeil, out);
    if (op == "fmod") return BENCH_CALL(InplaceFmodTensor, out, other);
    if (op == "eq") return BENCH_CALL(InplaceEqScalar, out, problem.scalar);
    return {};
  }
  if (op == "sigmoid") return BENCH_CALL(Sigmoid, self, out);
  if (op == "ceil") return BENCH_CALL(Ceil, self, out);
  if (op == "fmod") return BENCH_CALL(FmodTensor, self, other, out);
  if (op == "eq") return BENCH_CALL(EqScalar, self, problem.scalar, out);
  if (op == "isneginf") return BENCH_CALL(IsNegInf, self, out);
  return {};
}

std::string version() {
  start_runtime();
  return std::string(foothillGetVersion()) + " (" + foothillGetSimdTarget() + ")";
}

// Null on failure, which Foothill explains on stderr.
BENCH_EXPORT void* bench_device_memory(size_t bytes) {
  void* memory = nullptr;
  try {
    start_runtime();
    check(aclrtMalloc(&memory, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
  } catch (const std::runtime_error&) {
    return nullptr;
  }
  return memory;
}

BENCH_EXPORT const char* bench_simd_target(size_t index) {
  return foothillGetAvailableSimdTarget(index);
}

}  // namespace foothill::bench
