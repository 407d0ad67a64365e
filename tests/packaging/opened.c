/* Opens the three libraries in the folder argv[1] privately, as frameworks do, and passes handles
 * from each to the others. */
#include <acl/acl.h>
#include <aclnnop/aclnn_ceil.h>
#include <dlfcn.h>
#include <string.h>

#include "require.h"

static void* open_library(const char* folder, const char* name) {
  char path[4096];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  void* library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
  if (library == NULL) fprintf(stderr, "%s\n", dlerror());
  REQUIRE(library != NULL);
  return library;
}

static void* find(void* library, const char* name) {
  void* function = dlsym(library, name);
  if (function == NULL) fprintf(stderr, "%s\n", dlerror());
  REQUIRE(function != NULL);
  return function;
}

#define FIND(library, function) ((__typeof__(&function))find(library, #function))

int main(int argc, char** argv) {
  REQUIRE(argc == 2);
  void* opapi = open_library(argv[1], "libopapi.so");
  void* ascendcl = open_library(argv[1], "libascendcl.so");
  void* nnopbase = open_library(argv[1], "libnnopbase.so");

  const int64_t shape[] = {1};
  float value = 0.5F;
  void* data = NULL;
  aclrtStream stream = NULL;
  uint64_t workspace_size = 0;
  aclOpExecutor* executor = NULL;

  REQUIRE(FIND(ascendcl, aclInit)(NULL) == ACL_SUCCESS);
  REQUIRE(FIND(ascendcl, aclrtSetDevice)(0) == ACL_SUCCESS);
  REQUIRE(FIND(ascendcl, aclrtCreateStream)(&stream) == ACL_SUCCESS);
  REQUIRE(FIND(ascendcl, aclrtMalloc)(&data, 4, ACL_MEM_MALLOC_HUGE_FIRST) == ACL_SUCCESS);
  REQUIRE(FIND(ascendcl, aclrtMemcpy)(data, 4, &value, 4, ACL_MEMCPY_DEFAULT) == ACL_SUCCESS);

  /* Paddle and torch_npu look for the descriptor functions in libopapi.so. */
  aclTensor* tensor =
      FIND(opapi, aclCreateTensor)(shape, 1, ACL_FLOAT, NULL, 0, ACL_FORMAT_ND, shape, 1, data);
  REQUIRE(FIND(opapi, aclnnInplaceCeilGetWorkspaceSize)(tensor, &workspace_size, &executor) == OK);
  REQUIRE(FIND(opapi, aclnnInplaceCeil)(NULL, 0, executor, stream) == OK);
  REQUIRE(FIND(nnopbase, aclDestroyTensor)(tensor) == OK);

  REQUIRE(FIND(ascendcl, aclrtSynchronizeStream)(stream) == ACL_SUCCESS);
  REQUIRE(FIND(ascendcl, aclrtMemcpy)(&value, 4, data, 4, ACL_MEMCPY_DEFAULT) == ACL_SUCCESS);
  REQUIRE(value == 1.0F);

  REQUIRE(FIND(opapi, aclnnInplaceCeil)(NULL, 0, executor, stream) == 161002);
  const char* message = FIND(ascendcl, aclGetRecentErrMsg)();
  REQUIRE(message != NULL && strstr(message, "aclnnInplaceCeil") != NULL);

  REQUIRE(dlsym(opapi, "aclnnNoSuchOperator") == NULL);
  REQUIRE(dlclose(opapi) == 0 && dlclose(nnopbase) == 0 && dlclose(ascendcl) == 0);
  return 0;
}
