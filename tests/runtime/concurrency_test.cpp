// Many threads at once, fork, and exit.
#include <acl/acl.h>

#include <array>
#include <atomic>
#include <barrier>
#include <cstdlib>
#include <functional>
#include <latch>
#include <string>
#include <thread>
#include <vector>

#include "runtime/callback_thread.h"
#include "runtime/ceil_job.h"
#include "runtime/process.h"
#include "runtime/refusal.h"
#include "support/recent_error.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

constexpr int kThreads = 8;
constexpr int64_t kEnoughForComputeThreads = 1 << 21;

// Starts body(0), body(1) and so on together.
void on_many_threads(const std::function<void(int)>& body) {
  std::latch ready(kThreads);
  std::vector<std::jthread> threads;
  threads.reserve(kThreads);
  for (int index = 0; index < kThreads; ++index) {
    threads.emplace_back([&, index] {
      ready.arrive_and_wait();
      body(index);
    });
  }
}

void expect_to_run(const CeilJob& job, aclrtStream stream) {
  EXPECT_OK(job.launch(stream));
  EXPECT_OK(aclrtSynchronizeStream(stream));
  EXPECT_TRUE(job.is_done());
}

using ManyThreads = RuntimeTest;

TEST_F(ManyThreads, EachWithItsOwnStreams) {
  on_many_threads([](int thread) {
    ASSERT_OK(aclrtSetDevice(0));
    for (int round = 0; round < 200; ++round) {
      aclrtStream own = make_stream();
      expect_to_run(CeilJob(1 + round * 7, static_cast<float>(thread)), own);
      EXPECT_REFUSED(aclrtSetDevice(7000 + thread), 107001, std::to_string(7000 + thread));
      EXPECT_OK(aclrtDestroyStream(own));
    }
  });
}

// Each thread computes on its own stream, and copies its neighbour's result after an event.
TEST_F(ManyThreads, EightStreamsInARingOfEvents) {
  std::array<aclrtEvent, kThreads> events{};
  std::vector<CeilJob> jobs;
  for (aclrtEvent& event : events) {
    event = make_event();
    jobs.emplace_back(100, static_cast<float>(jobs.size()));
  }
  std::barrier step(kThreads);
  on_many_threads([&](int thread) {
    EXPECT_OK(aclrtSetDevice(0));
    aclrtStream own = make_stream();
    const CallbackThread callbacks(own);
    const int next = (thread + 1) % kThreads;
    const Pinned copy(100, 0);
    const Body check = [&] { EXPECT_EQ(copy.read(), jobs[next].result); };
    for (int round = 0; round < 50; ++round) {
      EXPECT_OK(aclrtMemsetAsync(jobs[thread].out_buffer.data(), copy.size(), 0, copy.size(), own));
      EXPECT_OK(jobs[thread].launch(own));
      EXPECT_OK(aclrtRecordEvent(events[thread], own));
      step.arrive_and_wait();
      EXPECT_OK(aclrtStreamWaitEvent(own, events[next]));
      EXPECT_OK(aclrtMemcpyAsync(copy.data(), copy.size(), jobs[next].out_buffer.data(),
                                 copy.size(), ACL_MEMCPY_DEVICE_TO_HOST, own));
      EXPECT_OK(launch_callback(check, own));
      const DeviceBuffer freed_at_once(64);
      EXPECT_OK(round % 2 == 0 ? aclrtSynchronizeStream(own) : aclrtSynchronizeDevice());
      step.arrive_and_wait();
    }
    EXPECT_OK(aclrtDestroyStream(own));
  });
  recent_error();
}

TEST_F(ManyThreads, CapturingAndReplayingAtOnce) {
  on_many_threads([](int thread) {
    ASSERT_OK(aclrtSetDevice(0));
    const CeilJob job(100, static_cast<float>(thread));
    for (int round = 0; round < 100; ++round) {
      aclrtStream own = make_stream();
      aclmdlRI graph = nullptr;
      job.clear_output();
      EXPECT_OK(aclmdlRICaptureBegin(own, ACL_MODEL_RI_CAPTURE_MODE_THREAD_LOCAL));
      EXPECT_OK(job.launch(own));
      EXPECT_OK(aclmdlRICaptureEnd(own, &graph));
      EXPECT_OK(aclmdlRIExecuteAsync(graph, own));
      EXPECT_OK(aclmdlRIDestroy(graph));
      EXPECT_OK(aclrtDestroyStream(own));
      EXPECT_TRUE(job.is_done());
    }
  });
}

TEST_F(ManyThreads, SharingStreamsWhileOneResetsTheDevice) {
  on_many_threads([&](int thread) {
    ASSERT_OK(aclrtSetDevice(0));
    const CeilJob job(1000, static_cast<float>(thread));
    for (int round = 0; round < 300; ++round) {
      if (thread == 0) {
        EXPECT_OK(aclrtResetDevice(0));
      }
      job.clear_output();
      expect_to_run(job, round % 2 == 0 ? stream() : nullptr);
    }
  });
}

TEST_F(ManyThreads, AllWantingTheComputeThreads) {
  on_many_threads([](int thread) {
    ASSERT_OK(aclrtSetDevice(0));
    aclrtStream own = make_stream();
    expect_to_run(CeilJob(kEnoughForComputeThreads, static_cast<float>(thread)), own);
    EXPECT_OK(aclrtDestroyStream(own));
  });
}

TEST_F(ManyThreads, SharingADescriptorAndARepeatableExecutor) {
  const CeilJob job;
  aclOpExecutor* executor = job.plan_repeatable();
  on_many_threads([&](int) {
    ASSERT_OK(aclrtSetDevice(0));
    for (int round = 0; round < 500; ++round) {
      EXPECT_OK(aclnnCeil(nullptr, 0, executor, stream()));
      EXPECT_OK(job.launch(stream()));
    }
  });
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_TRUE(job.is_done());
  EXPECT_OK(aclDestroyAclOpExecutor(executor));
}

TEST_F(ManyThreads, OnlyOneConsumesAnExecutorOrFreesAnAllocation) {
  constexpr int kRounds = 300;
  const CeilJob job;
  std::vector<aclOpExecutor*> executors(kRounds);
  std::vector<void*> allocations(kRounds);
  for (int i = 0; i < kRounds; ++i) {
    executors[i] = job.plan();
    ASSERT_OK(aclrtMalloc(&allocations[i], 100, ACL_MEM_MALLOC_HUGE_FIRST));
  }
  std::atomic<int> launches = 0;
  std::atomic<int> frees = 0;
  on_many_threads([&](int) {
    ASSERT_OK(aclrtSetDevice(0));
    for (int i = 0; i < kRounds; ++i) {
      if (aclnnCeil(nullptr, 0, executors[i], stream()) == 0) ++launches;
      if (aclrtFree(allocations[i]) == 0) ++frees;
    }
  });
  EXPECT_EQ(launches, kRounds);
  EXPECT_EQ(frees, kRounds);
}

TEST_F(ManyThreads, ALaunchOnADyingStreamRunsOrIsRefused) {
  const CeilJob job;
  for (int round = 0; round < 300; ++round) {
    job.clear_output();
    aclrtStream dying = make_stream();
    std::latch ready(2);
    std::jthread destroyer([&] {
      ready.arrive_and_wait();
      EXPECT_OK(aclrtDestroyStream(dying));
    });
    ready.arrive_and_wait();
    const aclnnStatus status = job.launch(dying);
    destroyer.join();
    ASSERT_TRUE(status == 0 ? job.is_done() : status == 107003 && job.is_untouched()) << status;
    recent_error();
  }
}

TEST_F(ManyThreads, DestroyingWhatOthersCreated) {
  std::atomic<aclTensor*> passed_on = nullptr;
  on_many_threads([&](int) {
    for (int round = 0; round < 3000; ++round) {
      EXPECT_OK(aclDestroyTensor(passed_on.exchange(make_tensor(nullptr, ACL_INT8, {}).release())));
    }
  });
  EXPECT_OK(aclDestroyTensor(passed_on));
}

TEST(FirstCalls, OnlyOneOfManyInitsSucceeds) {
  in_fresh_process([] {
    std::atomic<int> repeats = 0;
    on_many_threads([&](int) {
      if (aclInit(nullptr) == 100002) ++repeats;
      recent_error();
      ASSERT_OK(aclrtSetDevice(0));
      expect_to_run(CeilJob(), nullptr);
    });
    EXPECT_EQ(repeats, kThreads - 1);
  });
}

using Fork = RuntimeTest;

#define EXPECT_BLAMES_THE_FORK(call) EXPECT_REFUSED(call, 200006, "fork")

TEST_F(Fork, TheChildIsRefusedAndTheParentCarriesOn) {
  const CeilJob job(kEnoughForComputeThreads);
  expect_to_run(job, stream());
  job.clear_output();
  aclOpExecutor* planned = job.plan();

  in_forked_child([&] {
    aclTensor* tensor = job.self.get();
    void* created = nullptr;
    aclOpExecutor* executor = nullptr;
    uint64_t size = 0;
    int64_t value = 1;
    EXPECT_BLAMES_THE_FORK(aclnnCeil(nullptr, 0, planned, stream()));
    EXPECT_BLAMES_THE_FORK(aclnnInplaceCeilGetWorkspaceSize(tensor, &size, &executor));
    EXPECT_BLAMES_THE_FORK(aclInit(nullptr));
    EXPECT_BLAMES_THE_FORK(aclnnInit(nullptr));
    EXPECT_BLAMES_THE_FORK(aclrtSetDevice(0));
    EXPECT_BLAMES_THE_FORK(aclrtCreateStream(&created));
    EXPECT_BLAMES_THE_FORK(aclrtSynchronizeStream(stream()));
    EXPECT_BLAMES_THE_FORK(aclrtDestroyStream(stream()));
    EXPECT_BLAMES_THE_FORK(aclrtMalloc(&created, 16, ACL_MEM_MALLOC_HUGE_FIRST));
    EXPECT_BLAMES_THE_FORK(aclrtMemcpy(&size, 8, job.self_buffer.data(), 8, ACL_MEMCPY_DEFAULT));
    EXPECT_BLAMES_THE_FORK(aclrtFree(job.self_buffer.data()));
    EXPECT_BLAMES_THE_FORK(aclGetViewOffset(tensor, &value));
    EXPECT_BLAMES_THE_FORK(aclSetTensorAddr(planned, 0, tensor, nullptr));
    EXPECT_BLAMES_THE_FORK(aclSetAclOpExecutorRepeatable(planned));
    EXPECT_BLAMES_THE_FORK(aclDestroyAclOpExecutor(planned));
    EXPECT_BLAMES_THE_FORK(aclDestroyTensor(tensor));
    EXPECT_BLAMES_THE_FORK(aclrtResetDevice(0));
    EXPECT_BLAMES_THE_FORK(aclnnFinalize());
    EXPECT_BLAMES_THE_FORK(aclFinalize());
    EXPECT_NOT_CREATED(aclCreateScalar(&value, ACL_INT64), "fork");
    EXPECT_NOT_CREATED(aclCreateIntArray(&value, 1), "fork");
    EXPECT_NOT_CREATED(aclrtGetSocName(), "fork");
    EXPECT_TRUE(created == nullptr && executor == nullptr && size == 0 && value == 1);
  });

  EXPECT_OK(aclnnCeil(nullptr, 0, planned, stream()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_TRUE(job.is_done());
}

// Another thread may hold any of the runtime's locks at the moment of the fork.
TEST_F(Fork, TheChildNeverWaitsForAThreadThatItLacks) {
  const std::jthread busy([&](const std::stop_token& stop) {
    ASSERT_OK(aclrtSetDevice(0));
    while (!stop.stop_requested()) expect_to_run(CeilJob(10'000), stream());
  });
  for (int round = 0; round < 20; ++round) {
    in_forked_child([&] {
      void* data = nullptr;
      EXPECT_EQ(aclrtSynchronizeStream(stream()), 200006);
      EXPECT_EQ(aclrtMalloc(&data, 16, ACL_MEM_MALLOC_HUGE_FIRST), 200006);
    });
  }
}

TEST_F(Fork, TheChildIsRefusedAfterFinalizeToo) {
  expect_to_run(CeilJob(kEnoughForComputeThreads), stream());
  ASSERT_OK(aclFinalize());
  in_forked_child([] { EXPECT_BLAMES_THE_FORK(aclInit(nullptr)); });
}

void start_and_run_a_large_operator() {
  ASSERT_OK(aclInit(nullptr));
  ASSERT_OK(aclrtSetDevice(0));
  expect_to_run(CeilJob(kEnoughForComputeThreads), nullptr);
}

TEST(ForkBeforeInit, GivesEachProcessItsOwnRuntime) {
  in_fresh_process([] {
    in_forked_child(start_and_run_a_large_operator);
    start_and_run_a_large_operator();
  });
}

TEST(ForkBeforeInit, MayFollowAQueryOfTheChip) {
  in_fresh_process([] {
    EXPECT_STREQ(aclrtGetSocName(), "Ascend910B3");
    in_forked_child(start_and_run_a_large_operator);
  });
}

#ifndef __SANITIZE_THREAD__
TEST(ForkBeforeInit, MayFollowTheProgramsOwnUseOfOpenMp) {
  in_fresh_process([] {
    std::atomic<int> threads = 0;
#pragma omp parallel num_threads(2)
    ++threads;
    EXPECT_EQ(threads, 2);
    in_forked_child(start_and_run_a_large_operator);
  });
}
#endif

TEST(Exit, WorkMayStillBeQueued) {
  in_fresh_process([] {
    start_and_run_a_large_operator();
    static const CeilJob* const never_freed = new CeilJob(kEnoughForComputeThreads);
    EXPECT_OK(never_freed->launch(make_stream()));
    EXPECT_OK(never_freed->launch(nullptr));
    EXPECT_NE(never_freed->plan(), nullptr);
  });
}

// Clients keep streams and buffers in statics, which are destroyed after the thread's own data.
TEST(Exit, AThreadMayStillWaitForCallbacksWithEveryKindOfHandleAlive) {
  in_fresh_process([] {
    aclrtContext context = nullptr;
    ASSERT_OK(aclrtCreateContext(&context, 0));
    static const auto* job = new CeilJob;
    aclrtStream held = make_stream();
    aclrtStream captured = make_stream();
    std::thread([] { aclrtProcessReport(60'000); }).detach();
    ASSERT_OK(aclrtSubscribeReport(pthread_self(), held));
    ASSERT_OK(aclrtLaunchCallback([](void*) {}, nullptr, ACL_CALLBACK_BLOCK, held));
    ASSERT_OK(job->launch(held));
    ASSERT_OK(aclrtRecordEvent(make_event(), held));
    ASSERT_OK(aclmdlRICaptureBegin(captured, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    ASSERT_OK(job->launch(captured));
  });
}

void call_the_runtime_at_exit() {
  expect_to_run(CeilJob(), nullptr);
  EXPECT_REFUSED(aclrtSetDevice(7001), 107001, "7001");
  EXPECT_OK(aclFinalize());
  if (testing::Test::HasFailure()) std::_Exit(EXIT_FAILURE);
}

TEST(Exit, HandlersMayStillCallTheRuntime) {
  in_fresh_process([] {
    std::atexit(call_the_runtime_at_exit);
    start_and_run_a_large_operator();
    EXPECT_REFUSED(aclrtSetDevice(7002), 107001, "7002");
  });
}

}  // namespace
}  // namespace foothill::test
