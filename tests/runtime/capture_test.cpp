// Capturing a stream's work, and replaying it.
#include <acl/acl.h>

#include "runtime/callback_thread.h"
#include "runtime/ceil_job.h"
#include "runtime/refusal.h"
#include "support/recent_error.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

constexpr aclmdlRICaptureMode kGlobal = ACL_MODEL_RI_CAPTURE_MODE_GLOBAL;
constexpr aclmdlRICaptureMode kThreadLocal = ACL_MODEL_RI_CAPTURE_MODE_THREAD_LOCAL;
constexpr aclmdlRICaptureMode kRelaxed = ACL_MODEL_RI_CAPTURE_MODE_RELAXED;

class Capture : public RuntimeTest {
 protected:
  aclmdlRI capture(const Body& work, aclmdlRICaptureMode mode = kGlobal) {
    aclmdlRI graph = nullptr;
    EXPECT_OK(aclmdlRICaptureBegin(stream(), mode));
    work();
    EXPECT_OK(aclmdlRICaptureEnd(stream(), &graph));
    return graph;
  }

  void replay(aclmdlRI graph) {
    EXPECT_OK(aclmdlRIExecuteAsync(graph, stream()));
    EXPECT_OK(aclrtSynchronizeStream(stream()));
  }
};

TEST_F(Capture, WorkRunsOnlyWhenReplayedAndReadsTheMemoryOfThatTime) {
  CeilJob job(2);
  const Pinned input(2, 0);
  const Pinned output(2, -1);
  aclmdlRI graph = capture([&] {
    EXPECT_OK(
        aclrtMemcpyAsync(job.self_buffer.data(), 8, input.data(), 8, ACL_MEMCPY_DEFAULT, stream()));
    EXPECT_OK(job.launch(stream()));
    EXPECT_OK(
        aclrtMemcpyAsync(output.data(), 8, job.out_buffer.data(), 8, ACL_MEMCPY_DEFAULT, stream()));
    job.self.reset();
    const DeviceBuffer allocated_and_freed_meanwhile(8);
  });
  EXPECT_OK(aclrtSynchronizeDevice());
  EXPECT_TRUE(job.is_untouched());
  for (const float value : {1.0F, 5.0F}) {
    input.data()[1] = value - 0.5F;
    replay(graph);
    EXPECT_EQ(output.read(), (Floats{0, value}));
  }
  EXPECT_OK(aclmdlRIDestroy(graph));
}

TEST_F(Capture, AGraphMayBeDestroyedWhileItIsQueuedOnAnyStream) {
  const CeilJob job;
  aclmdlRI graph = capture([&] { EXPECT_OK(job.launch(stream())); });
  Barrier barrier(nullptr);
  EXPECT_OK(aclmdlRIExecuteAsync(graph, nullptr));
  EXPECT_OK(aclmdlRIDestroy(graph));
  barrier.lift();
  EXPECT_OK(aclrtSynchronizeStream(nullptr));
  EXPECT_TRUE(job.is_done());
  EXPECT_REFUSED(aclmdlRIExecuteAsync(graph, nullptr), 107004, "already destroyed");
  EXPECT_REFUSED(aclmdlRIDestroy(graph), 107004, "already destroyed");
  EXPECT_REFUSED(aclmdlRIDestroy(nullptr), 100000, "modelRI is null");
}

TEST_F(Capture, OrdinaryHostMemoryIsCopiedAtOnceAndNeverWritten) {
  const DeviceBuffer buffer(Floats{0, 0});
  Floats host = {1, 2, 3};
  aclmdlRI graph = capture([&] {
    EXPECT_OK(
        aclrtMemcpy2dAsync(buffer.data(), 4, host.data(), 8, 4, 2, ACL_MEMCPY_DEFAULT, stream()));
    EXPECT_REFUSED(aclrtMemcpyAsync(host.data(), 4, buffer.data(), 4, ACL_MEMCPY_DEFAULT, stream()),
                   107030, "aclrtMallocHost");
  });
  host = Floats();
  replay(graph);
  EXPECT_EQ(buffer.read<float>(), (Floats{1, 3}));
  EXPECT_OK(aclmdlRIDestroy(graph));
}

TEST_F(Capture, AnEventBringsAnotherStreamIn) {
  const CeilJob job;
  aclrtStream side = make_stream();
  aclrtEvent event = make_event();
  aclmdlRI graph = capture([&] {
    aclmdlRI wrong = nullptr;
    EXPECT_OK(aclrtRecordEvent(event, stream()));
    EXPECT_OK(aclrtStreamWaitEvent(side, event));
    EXPECT_OK(job.launch(side));
    EXPECT_OK(aclrtRecordEvent(event, side));
    EXPECT_OK(aclrtStreamWaitEvent(stream(), event));
    EXPECT_REFUSED(aclrtSynchronizeEvent(event), 107027, "being captured");
    EXPECT_REFUSED(aclmdlRICaptureEnd(side, &wrong), 107005, "no capture began");
  });
  EXPECT_REFUSED(aclrtSynchronizeEvent(event), 107027, "record it again");
  EXPECT_REFUSED(aclrtStreamWaitEvent(side, event), 107027, "record it again");
  EXPECT_OK(aclrtDestroyStream(side));
  EXPECT_TRUE(job.is_untouched());
  replay(graph);
  EXPECT_TRUE(job.is_done());
  EXPECT_OK(aclmdlRIDestroy(graph));
}

TEST_F(Capture, AGraphMayHoldCallbacksAndOtherGraphs) {
  int calls = 0;
  const Body count = [&] { ++calls; };
  const CallbackThread thread(stream());
  aclmdlRI inner = capture([&] { EXPECT_OK(launch_callback(count, stream())); });
  aclmdlRI outer = capture([&] {
    for (int i = 0; i < 3; ++i) EXPECT_OK(aclmdlRIExecuteAsync(inner, stream()));
  });
  replay(outer);
  replay(capture([] {}));
  EXPECT_EQ(calls, 3);
}

TEST_F(Capture, AGraphHasAMillionCommandsAtMost) {
  const DeviceBuffer buffer(1);
  aclmdlRI graph = capture([&] { EXPECT_OK(aclrtMemsetAsync(buffer.data(), 1, 0, 1, stream())); });
  for (int doubling = 0; doubling <= 20; ++doubling) {
    aclmdlRI doubled = capture([&] {
      EXPECT_OK(aclmdlRIExecuteAsync(graph, stream()));
      EXPECT_EQ(aclmdlRIExecuteAsync(graph, stream()), doubling < 20 ? 0 : 200000);
      recent_error();
    });
    EXPECT_OK(aclmdlRIDestroy(std::exchange(graph, doubled)));
  }
  EXPECT_OK(aclmdlRIDestroy(graph));
}

// As ggml does when a cache grows.
TEST_F(Capture, AGraphKeepsTheMemoryThatIsFreedUnderIt) {
  const ScopedEnvironment environment(Variables{{"FOOTHILL_LOG", "on"}});
  CeilJob during;
  CeilJob after;
  aclmdlRI inner = capture([&] {
    EXPECT_OK(during.launch(stream()));
    EXPECT_OK(after.launch(stream()));
    during.self_buffer = DeviceBuffer(0);
  });
  after.self_buffer = DeviceBuffer(0);
  testing::internal::CaptureStderr();
  aclmdlRI outer = capture([&] { EXPECT_OK(aclmdlRIExecuteAsync(inner, stream())); });
  EXPECT_TRUE(contains(testing::internal::GetCapturedStderr(), {"memory that was freed"}));
  EXPECT_OK(aclmdlRIDestroy(inner));

  Barrier barrier(stream());
  EXPECT_OK(aclmdlRIExecuteAsync(outer, stream()));
  EXPECT_OK(aclmdlRIDestroy(outer));
  const CeilJob successor(8, 100);
  barrier.lift();
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_TRUE(during.is_done() && after.is_done());
}

TEST_F(Capture, WaitsAndTheDefaultStreamAreIllegalMeanwhile) {
  const CeilJob job;
  aclmdlRICaptureStatus status = ACL_MODEL_RI_CAPTURE_STATUS_NONE;
  aclmdlRI seen = nullptr;
  aclmdlRI graph = capture([&] {
    aclrtStreamStatus progress = ACL_STREAM_STATUS_RESERVED;
    EXPECT_REFUSED(aclrtSynchronizeStream(stream()), 107027, "being captured");
    EXPECT_REFUSED(aclrtStreamQuery(stream(), &progress), 107027, "being captured");
    EXPECT_REFUSED(job.launch(nullptr), 107030, "default stream");
    EXPECT_REFUSED(aclmdlRICaptureBegin(stream(), kGlobal), 107005, "already");
    EXPECT_OK(aclmdlRICaptureGetInfo(stream(), &status, &seen));
    EXPECT_REFUSED(aclmdlRIExecuteAsync(seen, stream()), 107005, "still being captured");
    EXPECT_REFUSED(aclmdlRIDestroy(seen), 107005, "still being captured");
  });
  EXPECT_EQ(status, ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE);
  EXPECT_EQ(seen, graph);
  EXPECT_OK(aclmdlRICaptureGetInfo(stream(), &status, nullptr));
  EXPECT_EQ(status, ACL_MODEL_RI_CAPTURE_STATUS_NONE);
  EXPECT_REFUSED(aclmdlRICaptureEnd(stream(), &seen), 107005, "no capture began");
  EXPECT_REFUSED(aclmdlRICaptureBegin(nullptr, kGlobal), 100000, "default stream");
  EXPECT_REFUSED(aclmdlRICaptureBegin(stream(), static_cast<aclmdlRICaptureMode>(3)), 100000,
                 "mode is 3");
}

TEST_F(Capture, TheModesSayWhoMayCopyAtOnce) {
  struct Case {
    aclmdlRICaptureMode of_capture;
    aclmdlRICaptureMode of_thread;
    aclError on_capturing_thread;
    aclError on_another;
  };
  const DeviceBuffer buffer(1);
  for (const Case& row : {Case{kGlobal, kGlobal, 107030, 107030},
                          Case{kThreadLocal, kGlobal, 107030, 0}, Case{kRelaxed, kGlobal, 0, 0},
                          Case{kGlobal, kThreadLocal, 107030, 0}, Case{kGlobal, kRelaxed, 0, 0}}) {
    const auto expect_fill = [&](aclError status) {
      aclmdlRICaptureMode mode = row.of_thread;
      EXPECT_OK(aclrtSetDevice(0));
      EXPECT_OK(aclmdlRICaptureThreadExchangeMode(&mode));
      EXPECT_EQ(aclrtMemset(buffer.data(), 1, 0, 1), status) << row.of_capture << row.of_thread;
      recent_error();
      EXPECT_OK(aclmdlRICaptureThreadExchangeMode(&mode));
      EXPECT_EQ(mode, row.of_thread);
    };
    capture(
        [&] {
          expect_fill(row.on_capturing_thread);
          on_new_thread([&] { expect_fill(row.on_another); });
        },
        row.of_capture);
  }
}

TEST_F(Capture, EndsWithItsStream) {
  const CeilJob job;
  aclmdlRI graph = nullptr;
  EXPECT_OK(aclmdlRICaptureBegin(stream(), kGlobal));
  EXPECT_OK(job.launch(stream()));
  EXPECT_OK(aclmdlRICaptureGetInfo(stream(), nullptr, &graph));
  EXPECT_OK(aclrtDestroyStream(stream()));
  EXPECT_TRUE(job.is_untouched());
  EXPECT_REFUSED(aclmdlRIExecuteAsync(graph, nullptr), 107004, "cut short");
  EXPECT_OK(aclmdlRIDestroy(graph));
}

}  // namespace
}  // namespace foothill::test
