// Runs each of the five core operators on one small tensor. Try it as another chip:
//
//   FOOTHILL_SOC=Ascend310P3 make demo
#include <acl/acl.h>
#include <aclnn/opdev/op_errno.h>
#include <aclnnop/aclnn_ceil.h>
#include <aclnnop/aclnn_eq_scalar.h>
#include <aclnnop/aclnn_fmod_tensor.h>
#include <aclnnop/aclnn_isneginf.h>
#include <aclnnop/aclnn_sigmoid.h>
#include <foothill/foothill.h>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace {

void check(bool succeeded) {
  if (succeeded) return;
  std::fprintf(stderr, "The demo failed: %s\n", aclGetRecentErrMsg());
  std::exit(EXIT_FAILURE);
}

// A vector in device memory, and the descriptor that operators take.
template <class T>
class DeviceVector {
 public:
  DeviceVector(aclDataType dtype, const std::vector<T>& values) : size_(values.size()) {
    check(aclrtMalloc(&data_, bytes(), ACL_MEM_MALLOC_HUGE_FIRST) == ACL_SUCCESS);
    check(aclrtMemcpy(data_, bytes(), values.data(), bytes(), ACL_MEMCPY_HOST_TO_DEVICE) ==
          ACL_SUCCESS);
    const int64_t shape[] = {static_cast<int64_t>(size_)};
    const int64_t strides[] = {1};
    tensor_ = aclCreateTensor(shape, 1, dtype, strides, 0, ACL_FORMAT_ND, shape, 1, data_);
    check(tensor_ != nullptr);
  }
  ~DeviceVector() {
    aclDestroyTensor(tensor_);
    aclrtFree(data_);
  }
  DeviceVector(const DeviceVector&) = delete;
  DeviceVector& operator=(const DeviceVector&) = delete;

  aclTensor* tensor() const { return tensor_; }

  void print(const char* label) const {
    std::vector<T> values(size_);
    check(aclrtMemcpy(values.data(), bytes(), data_, bytes(), ACL_MEMCPY_DEVICE_TO_HOST) ==
          ACL_SUCCESS);
    std::printf("%-12s", label);
    for (const T value : values) std::printf("%11.4g", static_cast<double>(value));
    std::printf("\n");
  }

 private:
  size_t bytes() const { return size_ * sizeof(T); }

  size_t size_;
  void* data_ = nullptr;
  aclTensor* tensor_ = nullptr;
};

// Every operator is two calls: one checks the arguments and makes an executor, one launches it.
template <class PhaseOne, class PhaseTwo, class T, class... Inputs>
void show(const char* label, aclrtStream stream, PhaseOne phase_one, PhaseTwo phase_two,
          const DeviceVector<T>& out, Inputs... inputs) {
  uint64_t workspace_size = 0;
  aclOpExecutor* executor = nullptr;
  const aclnnStatus status = phase_one(inputs..., out.tensor(), &workspace_size, &executor);
  if (status == ACLNN_ERR_PARAM_INVALID) {
    std::printf("%-12s not on this chip (%s)\n", label, aclGetRecentErrMsg());
    return;
  }
  check(status == ACLNN_SUCCESS);

  // Foothill never asks for a workspace, but an NPU may.
  void* workspace = nullptr;
  if (workspace_size > 0) {
    check(aclrtMalloc(&workspace, workspace_size, ACL_MEM_MALLOC_HUGE_FIRST) == ACL_SUCCESS);
  }
  check(phase_two(workspace, workspace_size, executor, stream) == ACLNN_SUCCESS);
  check(aclrtSynchronizeStream(stream) == ACL_SUCCESS);
  if (workspace != nullptr) check(aclrtFree(workspace) == ACL_SUCCESS);
  out.print(label);
}

void show_operators(aclrtStream stream) {
  const std::vector<float> values = {-INFINITY, -7.0F, -0.5F, 0.0F, 2.5F, 20.0F};
  const DeviceVector<float> x(ACL_FLOAT, values);
  const DeviceVector<float> three(ACL_FLOAT, {3.0F});
  const DeviceVector<float> numbers(ACL_FLOAT, std::vector<float>(values.size()));
  const DeviceVector<uint8_t> flags(ACL_BOOL, std::vector<uint8_t>(values.size()));
  float wanted = 2.5F;
  aclScalar* scalar = aclCreateScalar(&wanted, ACL_FLOAT);
  check(scalar != nullptr);

  x.print("x");
  show("sigmoid(x)", stream, aclnnSigmoidGetWorkspaceSize, aclnnSigmoid, numbers, x.tensor());
  show("ceil(x)", stream, aclnnCeilGetWorkspaceSize, aclnnCeil, numbers, x.tensor());
  show("fmod(x, 3)", stream, aclnnFmodTensorGetWorkspaceSize, aclnnFmodTensor, numbers, x.tensor(),
       three.tensor());
  show("x == 2.5", stream, aclnnEqScalarGetWorkspaceSize, aclnnEqScalar, flags, x.tensor(), scalar);
  show("isneginf(x)", stream, aclnnIsNegInfGetWorkspaceSize, aclnnIsNegInf, flags, x.tensor());

  aclDestroyScalar(scalar);
}

}  // namespace

int main() {
  aclrtStream stream = nullptr;
  check(aclInit(nullptr) == ACL_SUCCESS);
  check(aclrtSetDevice(0) == ACL_SUCCESS);
  check(aclrtCreateStream(&stream) == ACL_SUCCESS);

  std::printf("Foothill %s: chip %s, ", foothillGetVersion(), aclrtGetSocName());
  if (std::strcmp(foothillGetBackend(), "cpu") == 0) {
    std::printf("SIMD target %s, threads %d\n\n", foothillGetSimdTarget(),
                foothillGetThreadCount());
  } else {
    std::printf("back end %s\n\n", foothillGetBackend());
  }
  show_operators(stream);

  check(aclrtDestroyStream(stream) == ACL_SUCCESS);
  check(aclrtResetDevice(0) == ACL_SUCCESS);
  check(aclFinalize() == ACL_SUCCESS);
}
