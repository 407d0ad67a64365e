// A thread that is cancelled inside a call, and a process that exits around one.
#include <acl/acl.h>
#include <pthread.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <thread>

#include "runtime/callback_thread.h"
#include "runtime/ceil_job.h"
#include "runtime/refusal.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

class Cancellation : public RuntimeTest {
#ifdef __SANITIZE_ADDRESS__
 protected:
  void SetUp() override {
    RuntimeTest::SetUp();
    GTEST_SKIP() << "ASan keeps the red zones of the frames that a cancellation unwinds";
  }
#endif
};

// The thread is cancelled at the first point in `body` that allows it. True if there was none.
bool outlasts_cancellation(const Body& body) {
  bool has_returned = false;
  on_new_thread([&] {
    EXPECT_OK(aclrtSetDevice(0));
    pthread_cancel(pthread_self());
    body();
    has_returned = true;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, nullptr);
  });
  return has_returned;
}

TEST_F(Cancellation, InAnyWaitLeavesTheStreamUsable) {
  aclrtEvent event = make_event();
  float value = 0;
  const CeilJob job;
  const Body waits[] = {
      [&] { aclrtSynchronizeStream(stream()); },
      [&] { aclrtSynchronizeStreamWithTimeout(stream(), 600'000); },
      [&] { aclrtSynchronizeEvent(event); },
      [&] { aclrtMemcpyAsync(&value, 4, job.out_buffer.data(), 4, ACL_MEMCPY_DEFAULT, stream()); },
      [&] { aclrtDestroyStream(stream()); },
      [] { aclrtSynchronizeDevice(); },
      [] { aclrtResetDevice(0); },
      [] { aclFinalize(); }};
  for (const Body& wait : waits) {
    job.clear_output();
    Barrier barrier(stream());
    EXPECT_OK(job.launch(stream()));
    EXPECT_OK(aclrtRecordEvent(event, stream()));
    EXPECT_FALSE(outlasts_cancellation(wait)) << &wait - waits;
    barrier.lift();
    EXPECT_OK(aclrtSynchronizeStream(stream()));
    EXPECT_TRUE(job.is_done());
  }
  EXPECT_OK(aclrtDestroyEvent(event));
}

TEST_F(Cancellation, InACallbackLetsTheStreamGoOn) {
  const CeilJob job;
  const Body callback = [] { pthread_testcancel(); };
  EXPECT_FALSE(outlasts_cancellation([&] {
    aclrtSubscribeReport(pthread_self(), stream());
    launch_callback(callback, stream());
    job.launch(stream());
    aclrtProcessReport(-1);
  }));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_TRUE(job.is_done());
}

TEST_F(Cancellation, WaitsForAMessageOrAReleaseToEnd) {
  const ScopedEnvironment environment(Variables{{"FOOTHILL_LOG", "on"}});
  const aclrtPhysicalMemProp properties = {ACL_MEM_HANDLE_TYPE_NONE,
                                           ACL_MEM_ALLOCATION_TYPE_PINNED,
                                           ACL_HBM_MEM_HUGE,
                                           {0, ACL_MEM_LOCATION_TYPE_DEVICE},
                                           0};
  const size_t available = free_memory();
  aclrtDrvMemHandle block = nullptr;
  ASSERT_OK(aclrtMallocPhysical(&block, 1, &properties, 0));
  testing::internal::CaptureStderr();
  EXPECT_TRUE(outlasts_cancellation([] { aclrtSetDevice(-1); }));
  EXPECT_TRUE(contains(testing::internal::GetCapturedStderr(), {"deviceId is -1"}));
  EXPECT_TRUE(outlasts_cancellation([&] { aclrtFreePhysical(block); }));
  EXPECT_EQ(free_memory(), available);
}

// Uses each part of the runtime that has state. False if a call or the result is wrong.
bool use_the_runtime() {
  if (aclrtSetDevice(0) != 0) return false;
  const CeilJob job;
  aclrtStream stream = make_stream();
  aclrtEvent event = make_event();
  aclmdlRI graph = nullptr;
  void* range = nullptr;
  const Body nothing = [] {};
  return aclmdlRICaptureBegin(stream, ACL_MODEL_RI_CAPTURE_MODE_RELAXED) == 0 &&
         job.launch(stream) == 0 && aclmdlRICaptureEnd(stream, &graph) == 0 &&
         aclmdlRIExecuteAsync(graph, stream) == 0 &&
         aclrtSubscribeReport(pthread_self(), stream) == 0 &&
         launch_callback(nothing, stream) == 0 && aclrtRecordEvent(event, stream) == 0 &&
         aclrtProcessReport(-1) == 0 && aclrtSynchronizeEvent(event) == 0 && job.is_done() &&
         aclrtReserveMemAddress(&range, 1, 0, nullptr, 0) == 0 &&
         aclrtReleaseMemAddress(range) == 0 && aclmdlRIDestroy(graph) == 0 &&
         aclrtDestroyEvent(event) == 0 && aclrtDestroyStream(stream) == 0 &&
         aclrtSetDevice(-1) != 0 && aclGetRecentErrMsg() != nullptr;
}

void use_the_runtime_or_end() {
  if (!use_the_runtime()) _exit(EXIT_FAILURE);
}

// A handler that is added before the runtime starts runs after the destructors of all its statics.
TEST(Exit, AStaticDestructorMayUseTheRuntime) {
  in_fresh_process([] {
    std::atexit(use_the_runtime_or_end);
    EXPECT_TRUE(use_the_runtime());
  });
}

TEST(Exit, AStaticDestructorMayStartTheRuntime) {
  in_fresh_process([] { EXPECT_EQ(std::atexit(use_the_runtime_or_end), 0); });
}

TEST(Exit, AnotherThreadMayGoOnMeanwhile) {
  in_fresh_process([] {
    static std::atomic<int> rounds = 0;
    const auto await_rounds = [] {
      for (const int enough = rounds + 20; rounds < enough;) std::this_thread::yield();
    };
    std::atexit(await_rounds);
    std::thread([] {
      for (;; ++rounds) use_the_runtime_or_end();
    }).detach();
    await_rounds();
  });
}

}  // namespace
}  // namespace foothill::test
