// Callbacks, and the waits and frees that they can hold back.
#include <acl/acl.h>

#include <atomic>
#include <latch>
#include <stdexcept>
#include <vector>

#include "runtime/callback_thread.h"
#include "runtime/ceil_job.h"
#include "runtime/refusal.h"
#include "support/runtime_fixture.h"

// Cancelling a thread unwinds it without clearing ASan's marks on its stack, and ASan's own next
// call of sigaltstack may then trip over them.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char* __asan_default_suppressions() { return "interceptor_name:sigaltstack"; }

namespace foothill::test {
namespace {

class Callbacks : public RuntimeTest {
 protected:
  const Body nothing_ = [] {};
};

aclrtStreamStatus status_of(aclrtStream stream) {
  aclrtStreamStatus status = ACL_STREAM_STATUS_RESERVED;
  EXPECT_OK(aclrtStreamQuery(stream, &status));
  return status;
}

TEST_F(Callbacks, ABlockingOneRunsOnItsThreadBetweenItsNeighbours) {
  CallbackThread thread(stream());
  const CeilJob before;
  const CeilJob after;
  uint64_t ran_on = 0;
  const Body look = [&] {
    EXPECT_TRUE(before.is_done() && after.is_untouched());
    ran_on = pthread_self();
  };
  EXPECT_OK(before.launch(stream()));
  EXPECT_OK(launch_callback(look, stream()));
  EXPECT_OK(after.launch(stream()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(ran_on, thread.id());
  EXPECT_TRUE(after.is_done());
}

TEST_F(Callbacks, OneComesThoughNobodyWaitsForItsStream) {
  std::latch called(1);
  const Body signal = [&] { called.count_down(); };
  const CeilJob job;
  const CallbackThread thread(stream());
  EXPECT_OK(job.launch(stream()));
  EXPECT_OK(launch_callback(signal, stream(), ACL_CALLBACK_NO_BLOCK));
  called.wait();
  EXPECT_TRUE(job.is_done());
}

TEST_F(Callbacks, OthersHoldNothingBackAndComeOneAtATimeInOrder) {
  std::vector<int> order;
  const Body first = [&] { order.push_back(1); };
  const Body second = [&] { order.push_back(2); };
  ASSERT_OK(aclrtSubscribeReport(pthread_self(), stream()));
  EXPECT_OK(launch_callback(first, stream(), ACL_CALLBACK_NO_BLOCK));
  EXPECT_OK(launch_callback(second, stream(), ACL_CALLBACK_NO_BLOCK));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_OK(aclrtProcessReport(-1));
  EXPECT_EQ(order, std::vector{1});
  EXPECT_OK(aclrtProcessReport(0));
  EXPECT_EQ(order, (std::vector{1, 2}));
  EXPECT_REFUSED(aclrtProcessReport(1), 100036, "timeout");
}

TEST_F(Callbacks, EagerWorkRunsOnceItsBlockIsLifted) {
  restart({{"FOOTHILL_STREAMS", "eager"}});
  const CeilJob job;
  aclrtEvent event = make_event();
  Barrier barrier(stream());
  EXPECT_OK(aclrtRecordEvent(event, stream()));
  EXPECT_OK(aclrtStreamWaitEvent(nullptr, event));
  EXPECT_OK(job.launch(nullptr));
  EXPECT_EQ(status_of(nullptr), ACL_STREAM_STATUS_NOT_READY);
  EXPECT_TRUE(job.is_untouched());
  barrier.lift();
  EXPECT_TRUE(job.is_done());
  EXPECT_EQ(status_of(nullptr), ACL_STREAM_STATUS_COMPLETE);
}

TEST_F(Callbacks, SubscriptionsAreChecked) {
  EXPECT_REFUSED(launch_callback(nothing_, stream()), 100034, "aclrtSubscribeReport");
  EXPECT_REFUSED(aclrtUnSubscribeReport(7, stream()), 100034, "no thread");
  EXPECT_REFUSED(aclrtProcessReport(0), 100035, "aclrtSubscribeReport");
  EXPECT_REFUSED(aclrtProcessReport(-2), 100000, "timeout is -2");
  ASSERT_OK(aclrtSubscribeReport(7, stream()));
  EXPECT_REFUSED(aclrtSubscribeReport(8, stream()), 100033, "thread 7");
  EXPECT_REFUSED(aclrtUnSubscribeReport(8, stream()), 100000, "threadId is 8", "7");
  EXPECT_REFUSED(aclrtLaunchCallback(nullptr, nullptr, ACL_CALLBACK_BLOCK, stream()), 100000,
                 "fn is null");
  EXPECT_OK(aclrtUnSubscribeReport(7, stream()));
}

TEST_F(Callbacks, AnEndlessWaitForOneEndsWithTheSubscription) {
  std::thread waiter([] { EXPECT_REFUSED(aclrtProcessReport(-1), 100035, "no stream"); });
  EXPECT_OK(aclrtSubscribeReport(waiter.native_handle(), stream()));
  EXPECT_OK(aclrtDestroyStream(stream()));
  waiter.join();
}

TEST_F(Callbacks, WaitingBehindOnesOwnIsAnError) {
  Barrier barrier(stream());
  EXPECT_REFUSED(aclrtSynchronizeStream(stream()), 107019, "never end");
  EXPECT_REFUSED(aclrtSynchronizeDevice(), 107019, "never end");
  EXPECT_REFUSED(aclrtDestroyStream(stream()), 107019, "never end");
  EXPECT_REFUSED(aclFinalize(), 107019, "never end");
  barrier.lift();
  EXPECT_OK(aclrtSynchronizeStream(stream()));

  const CallbackThread thread(stream());
  const Body wait_inside = [&] {
    EXPECT_REFUSED(aclrtSynchronizeStream(stream()), 107019, "never end");
  };
  EXPECT_OK(launch_callback(wait_inside, stream()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
}

TEST_F(Callbacks, ACycleThroughTwoThreadsIsAnError) {
  aclrtStream other = make_stream();
  const CallbackThread first(stream());
  const CallbackThread second(other);
  std::latch both_inside(2);
  std::atomic<int> refusals = 0;
  const auto waiting_for = [&](aclrtStream awaited) -> Body {
    return [&, awaited] {
      both_inside.arrive_and_wait();
      refusals += aclrtSynchronizeStream(awaited) == 107019 ? 1 : 0;
    };
  };
  const Body on_first = waiting_for(other);
  const Body on_second = waiting_for(stream());
  EXPECT_OK(launch_callback(on_first, stream()));
  EXPECT_OK(launch_callback(on_second, other));
  EXPECT_OK(aclrtSynchronizeDevice());
  EXPECT_EQ(refusals, 1);
}

TEST_F(Callbacks, OneWhoseThreadHasEndedFailsTheWait) {
  on_new_thread([&] {
    EXPECT_OK(aclrtSubscribeReport(pthread_self(), stream()));
    EXPECT_EQ(aclrtProcessReport(0), 100036);
  });
  const CeilJob job;
  EXPECT_OK(launch_callback(nothing_, stream()));
  EXPECT_OK(job.launch(stream()));
  EXPECT_REFUSED(aclrtSynchronizeStream(stream()), 107015, "has ended");
  aclrtEvent event = make_event();
  EXPECT_OK(launch_callback(nothing_, stream()));
  EXPECT_OK(aclrtRecordEvent(event, stream()));
  EXPECT_REFUSED(aclrtSynchronizeEvent(event), 107015, "has ended");
  EXPECT_TRUE(job.is_done());
  EXPECT_OK(aclrtSynchronizeStream(stream()));
}

TEST_F(Callbacks, OneThatThrowsStillLetsItsStreamGoOn) {
  const Body throws = [] { throw std::runtime_error("from the callback"); };
  ASSERT_OK(aclrtSubscribeReport(pthread_self(), stream()));
  EXPECT_OK(launch_callback(throws, stream()));
  EXPECT_REFUSED(aclrtProcessReport(0), 500000, "from the callback");
  EXPECT_OK(aclrtSynchronizeStream(stream()));
}

TEST_F(Callbacks, MemoryFreedBehindOneServesOnlyTheWorkThatIsQueued) {
  CeilJob job;
  const size_t size = job.self_buffer.size();
  const size_t before = free_memory();
  void* input = job.self_buffer.data();
  Barrier barrier(stream());
  EXPECT_OK(job.launch(stream()));
  job.self_buffer = DeviceBuffer(0);
  EXPECT_EQ(free_memory(), before + size);
  EXPECT_REFUSED(aclrtFree(input), 100000, "already freed");
  EXPECT_REFUSED(aclrtMemsetAsync(input, 1, 0, 1, stream()), 100000, "freed");
  const DeviceBuffer successor(Floats(job.result.size()));
  barrier.lift();
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_TRUE(job.is_done());
}

#ifndef __SANITIZE_THREAD__  // The callback reads bytes while they are written, on purpose.
TEST_F(Callbacks, ADevicesWaitRunsOtherStreamsBeforeItWaitsForOne) {
  const CallbackThread thread(stream());
  const CeilJob earlier;
  const Body watch = [&] {
    while (!earlier.is_done()) std::this_thread::yield();
  };
  EXPECT_OK(earlier.launch(nullptr));
  EXPECT_OK(launch_callback(watch, stream()));
  status_of(stream());  // which sets the stream aside as held
  EXPECT_OK(aclrtSynchronizeDevice());
  EXPECT_TRUE(earlier.is_done());
}
#endif

TEST_F(Callbacks, AFullQueueRunsOnlyAsMuchAsMakesRoom) {
  const CeilJob job;
  for (int i = 0; i < 1000; ++i) ASSERT_OK(job.launch(stream()));
  const Barrier barrier(stream());
  for (int i = 0; i < 1000; ++i) ASSERT_OK(job.launch(stream()));
}

TEST_F(Callbacks, TheirThreadMayBeCancelled) {
  std::latch started(1);
  std::thread waiter([&] {
    started.count_down();
    while (aclrtProcessReport(60'000) != ACL_ERROR_INVALID_PARAM) {
    }
  });
  started.wait();
  pthread_cancel(waiter.native_handle());
  waiter.join();
  EXPECT_OK(aclrtSynchronizeDevice());
}

TEST_F(Callbacks, OneMayFreeWhatItsStreamHasUsed) {
  void* pinned = nullptr;
  ASSERT_OK(aclrtMallocHost(&pinned, 64));
  const CallbackThread thread(stream());
  const Body release = [&] { EXPECT_OK(aclrtFreeHost(pinned)); };
  EXPECT_OK(aclrtMemsetAsync(pinned, 64, 0, 64, stream()));
  EXPECT_OK(launch_callback(release, stream()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_REFUSED(aclrtFreeHost(pinned), 100000, "already freed");
}

TEST_F(Callbacks, AForcedDestroyDropsHeldWorkAndReleasesWaiters) {
  const CeilJob dropped;
  aclrtEvent event = make_event();
  const Barrier barrier(stream());
  EXPECT_OK(dropped.launch(stream()));
  EXPECT_OK(aclrtRecordEvent(event, stream()));
  EXPECT_OK(aclrtStreamWaitEvent(nullptr, event));
  EXPECT_OK(aclrtDestroyStreamForce(stream()));
  EXPECT_OK(aclrtSynchronizeStream(nullptr));
  EXPECT_TRUE(dropped.is_untouched());
  EXPECT_REFUSED(aclrtProcessReport(0), 100035, "no stream");
}

TEST_F(Callbacks, AFullQueueWaitsForOne) {
  int calls = 0;
  const Body count = [&] { ++calls; };
  const CallbackThread thread(stream());
  for (int i = 0; i < 3000; ++i) ASSERT_OK(launch_callback(count, stream()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(calls, 3000);
}

}  // namespace
}  // namespace foothill::test
