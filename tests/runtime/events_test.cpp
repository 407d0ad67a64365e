// Events: ordering streams, polling and timing.
#include <acl/acl.h>

#include <chrono>
#include <thread>

#include "runtime/callback_thread.h"
#include "runtime/ceil_job.h"
#include "runtime/refusal.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

using Events = RuntimeTest;

// What each of the two queries says. They must agree.
bool is_complete(aclrtEvent event) {
  aclrtEventStatus status = ACL_EVENT_STATUS_RESERVED;
  aclrtEventRecordedStatus recorded = ACL_EVENT_RECORDED_STATUS_NOT_READY;
  EXPECT_OK(aclrtQueryEvent(event, &status));
  EXPECT_OK(aclrtQueryEventStatus(event, &recorded));
  EXPECT_EQ(static_cast<int>(status), 1 - recorded);
  return status == ACL_EVENT_STATUS_COMPLETE;
}

bool waits_have_passed(aclrtEvent event) {
  aclrtEventWaitStatus status = ACL_EVENT_WAIT_STATUS_RESERVED;
  EXPECT_OK(aclrtQueryEventWaitStatus(event, &status));
  return status == ACL_EVENT_WAIT_STATUS_COMPLETE;
}

TEST_F(Events, OneThatWasNeverRecordedHoldsNothing) {
  aclrtEvent event = make_event();
  const CeilJob job;
  EXPECT_TRUE(is_complete(event));
  EXPECT_OK(aclrtSynchronizeEvent(event));
  EXPECT_OK(aclrtStreamWaitEvent(stream(), event));
  EXPECT_OK(job.launch(stream()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_TRUE(job.is_done());
}

TEST_F(Events, AWaitingStreamRunsAfterTheRecordedWork) {
  const CeilJob job;
  const DeviceBuffer copy(Floats(job.result.size()));
  aclrtEvent event = make_event();
  Barrier barrier(stream());
  EXPECT_OK(job.launch(stream()));
  EXPECT_OK(aclrtRecordEvent(event, stream()));
  EXPECT_OK(aclrtStreamWaitEvent(nullptr, event));
  EXPECT_OK(aclrtMemcpyAsync(copy.data(), copy.size(), job.out_buffer.data(), copy.size(),
                             ACL_MEMCPY_DEVICE_TO_DEVICE, nullptr));
  EXPECT_FALSE(is_complete(event));
  EXPECT_FALSE(waits_have_passed(event));
  EXPECT_REFUSED(aclrtSynchronizeEventWithTimeout(event, 1), 507047, "timeout");
  EXPECT_EQ(copy.read<float>(), Floats(job.result.size()));

  barrier.lift();
  EXPECT_OK(aclrtSynchronizeStream(nullptr));
  EXPECT_EQ(copy.read<float>(), job.result);
  EXPECT_TRUE(is_complete(event) && waits_have_passed(event));
}

TEST_F(Events, AWaitKeepsTheRecordThatItSaw) {
  for (const auto change : {aclrtRecordEvent, aclrtResetEvent}) {
    aclrtEvent event = make_event();
    aclrtStream idle = make_stream();
    const Barrier barrier(stream());
    EXPECT_OK(aclrtRecordEvent(event, stream()));
    EXPECT_OK(aclrtStreamWaitEvent(nullptr, event));
    EXPECT_OK(change(event, idle));
    EXPECT_OK(aclrtSynchronizeEventWithTimeout(event, -1));
    EXPECT_OK(aclrtDestroyEvent(event));
    EXPECT_OK(aclrtDestroyStream(idle));
    EXPECT_REFUSED(aclrtSynchronizeStreamWithTimeout(nullptr, 0), 507046, "timeout");
  }
}

TEST_F(Events, PollingOrWaitingRunsLazyWorkOnlyUpToTheRecord) {
  restart({{"FOOTHILL_STREAMS", "lazy"}});
  for (const bool polls : {true, false}) {
    const CeilJob before;
    const CeilJob after;
    aclrtEvent event = make_event();
    EXPECT_OK(before.launch(stream()));
    EXPECT_OK(aclrtRecordEvent(event, stream()));
    EXPECT_OK(after.launch(stream()));
    EXPECT_TRUE(before.is_untouched());
    EXPECT_TRUE(polls ? is_complete(event) : aclrtSynchronizeEvent(event) == 0);
    EXPECT_TRUE(before.is_done() && after.is_untouched());
  }
}

TEST_F(Events, TimingNeedsTwoThatHaveRunInOrder) {
  aclrtEvent start = make_event();
  aclrtEvent end = make_event();
  float ms = -1;
  EXPECT_REFUSED(aclrtEventElapsedTime(&ms, start, end), 107006, "startEvent has no time");
  EXPECT_OK(aclrtRecordEvent(start, stream()));
  EXPECT_OK(aclrtSynchronizeEvent(start));
  Barrier barrier(stream());
  EXPECT_OK(aclrtRecordEvent(end, stream()));
  EXPECT_REFUSED(aclrtEventElapsedTime(&ms, start, end), 507006, "endEvent has not run");
  EXPECT_EQ(ms, -1);

  std::this_thread::sleep_for(std::chrono::milliseconds(2));
  barrier.lift();
  EXPECT_OK(aclrtSynchronizeEvent(end));
  EXPECT_OK(aclrtEventElapsedTime(&ms, start, end));
  EXPECT_GE(ms, 2);  // of a monotonic clock, however slow the machine
  EXPECT_REFUSED(aclrtEventElapsedTime(&ms, end, start), 107007, "before startEvent");
  EXPECT_REFUSED(aclrtEventElapsedTime(nullptr, start, end), 100000, "ms is null");
}

TEST_F(Events, TheFlagThatTorchNpuPassesGivesAnOrdinaryOne) {
  const CeilJob job;
  aclrtEvent event = nullptr;
  ASSERT_OK(aclrtCreateEventWithFlag(&event, 0xE));
  EXPECT_OK(job.launch(stream()));
  EXPECT_OK(aclrtRecordEvent(event, stream()));
  EXPECT_OK(aclrtStreamWaitEvent(nullptr, event));
  EXPECT_OK(aclrtSynchronizeStream(nullptr));
  EXPECT_TRUE(job.is_done());
  float milliseconds = -1;
  EXPECT_OK(aclrtEventElapsedTime(&milliseconds, event, event));
  EXPECT_EQ(milliseconds, 0);
  EXPECT_OK(aclrtDestroyEvent(event));
}

TEST_F(Events, FlagsSayWhatOneIsFor) {
  aclrtEvent timing = nullptr;
  aclrtEvent ordering = nullptr;
  ASSERT_OK(aclrtCreateEventWithFlag(&timing, ACL_EVENT_TIME_LINE));
  ASSERT_OK(
      aclrtCreateEventExWithFlag(&ordering, ACL_EVENT_SYNC | ACL_EVENT_CAPTURE_STREAM_PROGRESS));
  for (aclrtEvent event : {timing, ordering}) {
    EXPECT_OK(aclrtRecordEvent(event, stream()));
    EXPECT_OK(aclrtSynchronizeEvent(event));
  }
  float ms = -1;
  EXPECT_OK(aclrtEventElapsedTime(&ms, timing, timing));
  EXPECT_EQ(ms, 0);
  EXPECT_OK(aclrtStreamWaitEvent(nullptr, ordering));
  EXPECT_REFUSED(aclrtStreamWaitEvent(nullptr, timing), 100000, "ACL_EVENT_SYNC");
  EXPECT_REFUSED(aclrtEventElapsedTime(&ms, timing, ordering), 107006, "endEvent",
                 "ACL_EVENT_TIME_LINE");
  EXPECT_REFUSED(aclrtResetEvent(ordering, stream()), 100000, "cannot be reset");
  EXPECT_REFUSED(aclrtCreateEventWithFlag(&timing, 0), 100000, "flag is 0x0");
  EXPECT_REFUSED(aclrtCreateEventExWithFlag(&timing, 5), 100000, "flag is 0x5");
  EXPECT_REFUSED(aclrtCreateEventWithFlag(&timing, 0x20), 200006, "ACL_EVENT_EXTERNAL");
}

TEST_F(Events, BadHandlesAndResultsAreRefused) {
  aclrtEvent event = make_event();
  EXPECT_REFUSED(aclrtCreateEvent(nullptr), 100000, "event is null");
  EXPECT_REFUSED(aclrtQueryEvent(event, nullptr), 100000, "status is null");
  EXPECT_REFUSED(aclrtSynchronizeEventWithTimeout(event, -2), 100000, "timeout is -2");
  EXPECT_OK(aclrtDestroyEvent(event));
  EXPECT_REFUSED(aclrtDestroyEvent(event), 107017, "already destroyed");
  EXPECT_REFUSED(aclrtRecordEvent(event, stream()), 107017, "already destroyed");
  EXPECT_REFUSED(aclrtSynchronizeEvent(stream()), 107017, "not an aclrtEvent");
  EXPECT_REFUSED(aclrtStreamWaitEvent(stream(), nullptr), 100000, "event is null");
}

}  // namespace
}  // namespace foothill::test
