#!/usr/bin/env bash
# A program builds and runs with the folders, headers and libraries that existing projects name.
source "$(dirname "$0")/common.sh"

cat >program.c <<END
#include <acl/acl_op.h>
#include <acl/acl_op_compiler.h>
#include <acl/ops/acl_dvpp.h>
#include <aclnnop/level2/aclnn_resize.h>
#include <aclnnop/level2/aclnn_ceil.h>
#include <foothill/foothill.h>
#include "$here/require.h"

int main(void) {
  const int sent = 42;
  int received = 0;
  void* data = NULL;
  REQUIRE(aclInit(NULL) == 0 && aclrtSetDevice(0) == 0);
  REQUIRE(acldvppMalloc(&data, sizeof sent) == 0);
  REQUIRE(aclrtMemcpy(data, sizeof sent, &sent, sizeof sent, ACL_MEMCPY_HOST_TO_DEVICE) == 0);
  REQUIRE(aclrtMemcpy(&received, sizeof sent, data, sizeof sent, ACL_MEMCPY_DEVICE_TO_HOST) == 0);
  REQUIRE(received == sent && acldvppFree(data) == 0 && acldvppFree(data) != 0);
  REQUIRE(aclnnCeil(NULL, 0, NULL, NULL) == 161001);
  REQUIRE(aclnnResize(NULL, 0, NULL, NULL) == 161001);
  /* Programs that were built when Resize was only a refusal in its header call this. */
  REQUIRE(foothillRefuseOperator("aclnnResize") == 161002);
  return 0;
}
END

# Only the run path leads to the libraries, as after a build with CMake.
for folder in runtime/lib64{,/stub} cann/fwkacllib/lib64 "$(uname -m)-linux/devlib"; do
  expect 0 gcc -Wall -Werror program.c "-I$prefix/runtime/include" "-L$prefix/$folder" \
    "-Wl,-rpath,$prefix/$folder" -Wl,--no-as-needed -l{ascend_hal,acl_dvpp,ascendcl,opapi,runtime,hccl}
  same "$output" ""
  expect 0 ./a.out
  says 'lacks "aclnnResize"'
done
