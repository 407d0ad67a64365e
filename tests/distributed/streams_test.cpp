// A collective takes its place in a stream, and holds up nothing but that stream.
#include <array>
#include <atomic>
#include <chrono>
#include <thread>

#include "distributed/job.h"

namespace foothill::test {
namespace {

using InStreams = JobTest;

void copy_on(const Rank& rank, const DeviceBuffer& to, const void* from) {
  rank.enter();
  require_success(
      aclrtMemcpyAsync(to.data(), to.size(), from, to.size(), ACL_MEMCPY_DEFAULT, rank.stream),
      "aclrtMemcpyAsync");
}

TEST_F(InStreams, LaunchesQueriesAndFreesGoOnWhileARankIsMissing) {
  start_job(2);
  const DeviceBuffer& sum = floats(rank(0), 4, 0);
  const DeviceBuffer& copy = floats(rank(0), 4, 0);
  const DeviceBuffer& uploaded = floats(rank(0), 4, 0);
  aclrtEvent event = nullptr;
  ASSERT_OK(aclrtCreateEvent(&event));
  {
    const DeviceBuffer input(std::vector<float>(4, 1));
    ASSERT_OK(HcclAllReduce(input.data(), sum.data(), 4, HCCL_DATA_TYPE_FP32, HCCL_REDUCE_SUM,
                            rank(0).comm, rank(0).stream));
  }
  floats(rank(0), 4, 100);  // it must not get the freed bytes
  for (int i = 0; i < 5000; ++i) copy_on(rank(0), copy, sum.data());
  std::array<float, 4> pageable = {5, 5, 5, 5};
  copy_on(rank(0), uploaded, pageable.data());
  pageable.fill(0);
  ASSERT_OK(aclrtRecordEvent(event, rank(0).stream));

  aclrtStreamStatus stream_status = ACL_STREAM_STATUS_COMPLETE;
  aclrtEventRecordedStatus event_status = ACL_EVENT_RECORDED_STATUS_COMPLETE;
  ASSERT_OK(aclrtStreamQuery(rank(0).stream, &stream_status));
  ASSERT_OK(aclrtQueryEventStatus(event, &event_status));
  EXPECT_EQ(stream_status, ACL_STREAM_STATUS_NOT_READY);
  EXPECT_EQ(event_status, ACL_EVENT_RECORDED_STATUS_NOT_READY);
  ASSERT_OK(aclrtSynchronizeStream(stream()));

  ASSERT_OK(rank(1).all_reduce(floats(rank(1), 4, 2)));
  ASSERT_OK(aclrtSynchronizeEvent(event));
  EXPECT_EQ(copy.read<float>(), std::vector<float>(4, 3));
  EXPECT_EQ(uploaded.read<float>(), std::vector<float>(4, 5));
  ASSERT_OK(aclrtDestroyEvent(event));
}

TEST_F(InStreams, ARankTakesPartThoughNobodyWaitsForIt) {
  start_job(2);
  const DeviceBuffer& unwatched = floats(rank(1), 4, 0);
  copy_on(rank(1), unwatched, floats(rank(1), 4, 2).data());
  ASSERT_OK(rank(1).all_reduce(unwatched));
  const DeviceBuffer& watched = floats(rank(0), 4, 1);
  ASSERT_OK(rank(0).all_reduce(watched));
  ASSERT_OK(rank(0).synchronize());
  EXPECT_EQ(watched.read<float>(), std::vector<float>(4, 3));
}

TEST_F(InStreams, AHostFunctionRunsAfterTheBarrierThatItFollows) {
  start_job(2);
  std::atomic<bool> has_run = false;
  rank(0).enter();
  ASSERT_OK(HcclBarrier(rank(0).comm, rank(0).stream));
  ASSERT_OK(aclrtLaunchHostFunc(
      rank(0).stream, [](void* flag) { *static_cast<std::atomic<bool>*>(flag) = true; }, &has_run));
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  EXPECT_FALSE(has_run);
  ASSERT_OK(HcclBarrier(rank(1).comm, rank(1).stream));
  ASSERT_OK(rank(0).synchronize());
  EXPECT_TRUE(has_run);
}

TEST_F(InStreams, TwoCommunicatorsMayBeUsedInOppositeOrders) {
  start_job(2);
  std::array<int32_t, 2> devices = {0, 1};
  std::array<HcclComm, 2> comms = {};
  ASSERT_OK(HcclCommInitAll(2, devices.data(), comms.data()));
  std::vector<Rank> others;
  std::vector<const DeviceBuffer*> buffers;
  for (const Rank& rank : ranks()) {
    buffers.push_back(&floats(rank, 4, 1));
    buffers.push_back(&floats(rank, 4, 10));
    others.push_back({rank.id, comms[rank.id], nullptr});
    ASSERT_OK(aclrtCreateStream(&others.back().stream));
  }
  ASSERT_OK(rank(0).all_reduce(*buffers[0]));
  ASSERT_OK(others[0].all_reduce(*buffers[1]));
  ASSERT_OK(others[1].all_reduce(*buffers[3]));
  ASSERT_OK(rank(1).all_reduce(*buffers[2]));
  for (const Rank& other : others) {
    ASSERT_OK(rank(other.id).synchronize());
    ASSERT_OK(HcclCommDestroy(other.comm));  // which finishes its work
    ASSERT_OK(aclrtDestroyStream(other.stream));
  }
  EXPECT_EQ(buffers[2]->read<float>(), std::vector<float>(4, 2));
  EXPECT_EQ(buffers[1]->read<float>(), std::vector<float>(4, 20));
}

TEST_F(InStreams, AGroupMaySendOnOneStreamAndReceiveOnAnother) {
  start_job(2);
  std::vector<Rank> receivers;
  std::vector<const DeviceBuffer*> received;
  for (const Rank& rank : ranks()) {
    const DeviceBuffer& sent = floats(rank, 4, static_cast<float>(rank.id + 1));
    received.push_back(&floats(rank, 4, 0));
    receivers.push_back(rank);
    ASSERT_OK(aclrtCreateStream(&receivers.back().stream));
    ASSERT_OK(HcclGroupStart());
    ASSERT_OK(rank.send(sent, 1 - rank.id));
    ASSERT_OK(receivers.back().receive(*received.back(), 1 - rank.id));
    ASSERT_OK(HcclGroupEnd());
  }
  for (const Rank& receiver : receivers) {
    ASSERT_OK(receiver.synchronize());
    EXPECT_EQ(received[receiver.id]->read<float>(),
              std::vector<float>(4, static_cast<float>(2 - receiver.id)));
    ASSERT_OK(aclrtDestroyStream(receiver.stream));
  }
}

TEST_F(InStreams, AFailureSparesEarlierEventsAndIsToldAtTheLatestByDestroy) {
  start_job(2);
  const DeviceBuffer& buffer = floats(rank(0), 4, 1);
  aclrtEvent earlier = nullptr;
  ASSERT_OK(aclrtCreateEvent(&earlier));
  ASSERT_OK(aclrtRecordEvent(earlier, rank(0).stream));
  ASSERT_OK(rank(0).all_reduce(buffer));
  ASSERT_OK(rank(1).all_reduce(floats(rank(1), 5, 1)));
  std::this_thread::sleep_for(std::chrono::milliseconds(300));
  EXPECT_EQ(aclrtSynchronizeEvent(earlier), ACL_SUCCESS);
  EXPECT_EQ(HcclCommDestroy(rank(0).comm), HCCL_E_PARA);
  EXPECT_TRUE(contains(recent_error(), {"the ranks differ in the count"}));
  ASSERT_OK(aclrtDestroyEvent(earlier));
}

TEST_F(InStreams, DestroyDoesNotWaitForTheThreadsOwnCallback) {
  start_job(1);
  const DeviceBuffer& buffer = floats(rank(0), 4, 1);
  const uint64_t thread = pthread_self();
  ASSERT_OK(aclrtSubscribeReport(thread, rank(0).stream));
  ASSERT_OK(aclrtLaunchCallback([](void*) {}, nullptr, ACL_CALLBACK_BLOCK, rank(0).stream));
  ASSERT_OK(rank(0).all_reduce(buffer));
  EXPECT_NE(HcclCommDestroy(rank(0).comm), HCCL_SUCCESS);
  EXPECT_TRUE(contains(recent_error(), {"callback"}));
  ASSERT_OK(aclrtProcessReport(-1));
  ASSERT_OK(HcclCommDestroy(rank(0).comm));
  ASSERT_OK(aclrtUnSubscribeReport(thread, rank(0).stream));
}

TEST_F(InStreams, AGraphRepeatsItsCollectiveUntilTheCommunicatorIsGone) {
  start_job(2);
  const DeviceBuffer& other = floats(rank(1), 4, 1);
  const DeviceBuffer& captured = floats(rank(0), 4, 1);
  aclmdlRI graph = nullptr;
  ASSERT_OK(aclmdlRICaptureBegin(rank(0).stream, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  ASSERT_OK(rank(0).all_reduce(captured));
  ASSERT_OK(aclmdlRICaptureEnd(rank(0).stream, &graph));
  for (int i = 0; i < 3; ++i) ASSERT_OK(aclmdlRIExecuteAsync(graph, rank(0).stream));
  for (int i = 0; i < 3; ++i) ASSERT_OK(rank(1).all_reduce(other));
  ASSERT_OK(rank(0).synchronize());
  EXPECT_EQ(captured.read<float>(), std::vector<float>(4, 8));

  ASSERT_OK(HcclCommDestroy(rank(0).comm));
  EXPECT_REFUSED(aclmdlRIExecuteAsync(graph, rank(0).stream), ACL_ERROR_RT_INVALID_HANDLE,
                 "communicator was destroyed");
  ASSERT_OK(rank(0).synchronize());
  ASSERT_OK(aclmdlRIDestroy(graph));
}

TEST_F(InStreams, RanksOnThreadsMayUseTheirDefaultStreams) {
  constexpr int kRounds = 200;
  start_job(4);
  std::vector<std::jthread> threads;
  for (const Rank& rank : ranks()) {
    threads.emplace_back([rank = Rank{rank.id, rank.comm, nullptr}] {
      rank.enter();
      const DeviceBuffer buffer(sizeof(float));
      for (int round = 0; round < kRounds; ++round) {
        const auto value = static_cast<float>(round + rank.id);
        copy_on(rank, buffer, &value);
        ASSERT_OK(rank.all_reduce(buffer));
        ASSERT_OK(rank.synchronize());
        ASSERT_EQ(buffer.read<float>()[0], static_cast<float>(4 * round + 6));
      }
    });
  }
}

}  // namespace
}  // namespace foothill::test
