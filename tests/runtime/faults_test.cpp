// FOOTHILL_FAULT, and what a stream does after a failure.
#include <acl/acl.h>

#include "runtime/callback_thread.h"
#include "runtime/ceil_job.h"
#include "runtime/refusal.h"
#include "support/recent_error.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

using Faults = RuntimeTest;

TEST_F(Faults, TheNthAllocationOfAnyKindFailsOnce) {
  const aclrtPhysicalMemProp properties = {ACL_MEM_HANDLE_TYPE_NONE,
                                           ACL_MEM_ALLOCATION_TYPE_PINNED,
                                           ACL_HBM_MEM_HUGE,
                                           {0, ACL_MEM_LOCATION_TYPE_DEVICE},
                                           0};
  for (int failing = 1; failing <= 4; ++failing) {
    restart({{"FOOTHILL_FAULT", " Alloc : " + std::to_string(failing)}});
    void* results[4] = {};
    const aclError statuses[] = {aclrtMalloc(&results[0], 8, ACL_MEM_MALLOC_HUGE_FIRST),
                                 aclrtMallocHost(&results[1], 8),
                                 aclrtMallocPhysical(&results[2], 8, &properties, 0),
                                 aclrtMallocAlign32(&results[3], 8, ACL_MEM_MALLOC_HUGE_FIRST)};
    EXPECT_TRUE(contains(recent_error(), {"FOOTHILL_FAULT"}));
    for (int i = 0; i < 4; ++i) {
      EXPECT_EQ(statuses[i], i + 1 == failing ? 207001 : 0);
      EXPECT_EQ(results[i] == nullptr, i + 1 == failing);
    }
    aclrtFree(results[0]);
    aclrtFreeHost(results[1]);
    aclrtFreePhysical(results[2]);
    aclrtFree(results[3]);
  }
}

TEST_F(Faults, TheNthWaitOfAnyKindFailsOnceAfterItsWork) {
  for (int failing = 1; failing <= 3; ++failing) {
    restart({{"FOOTHILL_FAULT", "alloc:99, wait:" + std::to_string(failing)}});
    const CeilJob job;
    aclrtEvent event = make_event();
    EXPECT_OK(job.launch(stream()));
    EXPECT_EQ(aclrtSynchronizeStream(stream()), failing == 1 ? 507035 : 0);
    EXPECT_TRUE(job.is_done());
    EXPECT_EQ(aclrtSynchronizeEvent(event), failing == 2 ? 507035 : 0);
    EXPECT_EQ(aclrtSynchronizeDevice(), failing == 3 ? 507035 : 0);
    EXPECT_TRUE(contains(recent_error(), {"FOOTHILL_FAULT"}));
    EXPECT_OK(aclrtSynchronizeStream(stream()));
  }
}

TEST_F(Faults, AWaitThatIsRefusedOrTimesOutDoesNotCount) {
  restart({{"FOOTHILL_FAULT", "wait:1"}});
  Barrier barrier(stream());
  EXPECT_REFUSED(aclrtSynchronizeStream(stream()), 107019, "never end");
  EXPECT_REFUSED(aclrtSynchronizeStreamWithTimeout(stream(), 0), 507046, "timeout");
  barrier.lift();
  EXPECT_REFUSED(aclrtSynchronizeStream(stream()), 507035, "FOOTHILL_FAULT");
}

TEST_F(Faults, AStreamThatStopsOnFailureStaysFailed) {
  restart({{"FOOTHILL_FAULT", "wait:1"}});
  const CeilJob job;
  EXPECT_REFUSED(aclrtSetStreamFailureMode(stream(), 2), 100000, "mode is 2");
  EXPECT_OK(aclrtSetStreamFailureMode(stream(), ACL_STOP_ON_FAILURE));
  EXPECT_REFUSED(aclrtSynchronizeStream(stream()), 507035, "FOOTHILL_FAULT");
  EXPECT_REFUSED(job.launch(stream()), 507035, "FOOTHILL_FAULT");
  EXPECT_REFUSED(aclrtSynchronizeDevice(), 507035, "FOOTHILL_FAULT");
  EXPECT_TRUE(job.is_untouched());
  EXPECT_OK(aclrtDestroyStream(stream()));

  aclrtStream successor = nullptr;
  EXPECT_REFUSED(aclrtCreateStreamWithConfig(&successor, 8, 0), 100000, "priority is 8");
  EXPECT_REFUSED(aclrtCreateStreamWithConfig(&successor, 0, 4), 100000, "flag is 0x4");
  EXPECT_OK(
      aclrtCreateStreamWithConfig(&successor, 7, ACL_STREAM_FAST_LAUNCH | ACL_STREAM_FAST_SYNC));
  EXPECT_OK(job.launch(successor));
  EXPECT_OK(aclrtSynchronizeDevice());
  EXPECT_TRUE(job.is_done());
}

}  // namespace
}  // namespace foothill::test
