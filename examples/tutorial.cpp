// softmax(x @ w), as on an Ascend NPU. docs/tutorial.md goes through it.
#include <acl/acl.h>
#include <aclnnop/aclnn_mm.h>
#include <aclnnop/aclnn_softmax.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

void check(int status) {
  if (status == ACL_SUCCESS) return;
  std::fprintf(stderr, "failed with status %d\n", status);
  std::exit(EXIT_FAILURE);
}

struct Matrix {
  void* data = nullptr;
  aclTensor* tensor = nullptr;
};

Matrix upload(int64_t rows, int64_t columns, const std::vector<float>& values) {
  Matrix matrix;
  const size_t size = values.size() * sizeof(float);
  check(aclrtMalloc(&matrix.data, size, ACL_MEM_MALLOC_HUGE_FIRST));
  check(aclrtMemcpy(matrix.data, size, values.data(), size, ACL_MEMCPY_HOST_TO_DEVICE));
  const int64_t shape[] = {rows, columns};
  const int64_t strides[] = {columns, 1};
  matrix.tensor =
      aclCreateTensor(shape, 2, ACL_FLOAT, strides, 0, ACL_FORMAT_ND, shape, 2, matrix.data);
  return matrix;
}

void* allocate_workspace(uint64_t size) {
  void* workspace = nullptr;
  if (size > 0) check(aclrtMalloc(&workspace, size, ACL_MEM_MALLOC_HUGE_FIRST));
  return workspace;
}

}  // namespace

int main() {
  aclrtStream stream = nullptr;
  check(aclInit(nullptr));
  check(aclrtSetDevice(0));
  check(aclrtCreateStream(&stream));

  const Matrix x = upload(1, 2, {1, 2});
  const Matrix w = upload(2, 3, {1, 0, 1, 0, 1, 1});
  const Matrix logits = upload(1, 3, {0, 0, 0});
  const Matrix y = upload(1, 3, {0, 0, 0});

  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  check(aclnnMmGetWorkspaceSize(x.tensor, w.tensor, logits.tensor, 1, &size, &executor));
  void* for_mm = allocate_workspace(size);
  check(aclnnMm(for_mm, size, executor, stream));

  check(aclnnSoftmaxGetWorkspaceSize(logits.tensor, -1, y.tensor, &size, &executor));
  void* for_softmax = allocate_workspace(size);
  check(aclnnSoftmax(for_softmax, size, executor, stream));

  float result[3];
  check(aclrtSynchronizeStream(stream));
  check(aclrtMemcpy(result, sizeof result, y.data, sizeof result, ACL_MEMCPY_DEVICE_TO_HOST));
  std::printf("%.3f %.3f %.3f\n", result[0], result[1], result[2]);

  for (const Matrix& matrix : {x, w, logits, y}) {
    check(aclDestroyTensor(matrix.tensor));
    check(aclrtFree(matrix.data));
  }
  for (void* workspace : {for_mm, for_softmax}) {
    if (workspace != nullptr) check(aclrtFree(workspace));
  }
  check(aclrtDestroyStream(stream));
  check(aclrtResetDevice(0));
  check(aclFinalize());
}
