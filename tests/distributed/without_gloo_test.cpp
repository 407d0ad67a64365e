#include <hccl/hccl.h>

#include "runtime/refusal.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

using WithoutGloo = RuntimeTest;

TEST_F(WithoutGloo, NoCommunicatorIsMadeAndTheReasonIsGiven) {
  HcclRootInfo root = {};
  HcclComm comm = nullptr;
  int32_t device = 0;
  EXPECT_REFUSED(HcclGetRootInfo(&root), HCCL_E_NOT_SUPPORT, "built without Gloo", "libgloo-dev");
  EXPECT_REFUSED(HcclCommInitRootInfo(1, &root, 0, &comm), HCCL_E_NOT_SUPPORT, "without Gloo");
  EXPECT_REFUSED(HcclCommInitAll(1, &device, &comm), HCCL_E_NOT_SUPPORT, "without Gloo");
  EXPECT_EQ(comm, nullptr);
}

}  // namespace
}  // namespace foothill::test
