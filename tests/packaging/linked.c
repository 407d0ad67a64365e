/* One operator, from start-up to shut-down, in plain C. */
#include <acl/acl.h>
#include <aclnnop/level2/aclnn_ceil.h>

#include "require.h"

int main(void) {
  const int64_t shape[] = {2};
  float values[] = {0.5F, -2.5F};
  void* data = NULL;
  aclrtStream stream = NULL;
  uint64_t workspace_size = 1;
  aclOpExecutor* executor = NULL;

  REQUIRE(aclInit(NULL) == ACL_SUCCESS);
  REQUIRE(aclrtSetDevice(0) == ACL_SUCCESS);
  REQUIRE(aclrtCreateStream(&stream) == ACL_SUCCESS);
  REQUIRE(aclrtMalloc(&data, sizeof values, ACL_MEM_MALLOC_HUGE_FIRST) == ACL_SUCCESS);
  REQUIRE(aclrtMemcpy(data, sizeof values, values, sizeof values, ACL_MEMCPY_DEFAULT) == 0);

  aclTensor* tensor = aclCreateTensor(shape, 1, ACL_FLOAT, NULL, 0, ACL_FORMAT_ND, shape, 1, data);
  REQUIRE(aclnnInplaceCeilGetWorkspaceSize(tensor, &workspace_size, &executor) == OK);
  REQUIRE(aclnnInplaceCeil(NULL, workspace_size, executor, stream) == OK);
  REQUIRE(aclrtSynchronizeStream(stream) == ACL_SUCCESS);
  REQUIRE(aclrtMemcpy(values, sizeof values, data, sizeof values, ACL_MEMCPY_DEFAULT) == 0);
  REQUIRE(values[0] == 1.0F && values[1] == -2.0F);

  REQUIRE(aclDestroyTensor(tensor) == OK);
  REQUIRE(aclrtFree(data) == ACL_SUCCESS);
  REQUIRE(aclrtDestroyStream(stream) == ACL_SUCCESS);
  REQUIRE(aclrtResetDevice(0) == ACL_SUCCESS);
  REQUIRE(aclFinalize() == ACL_SUCCESS);
  return 0;
}
