// What would hang on hardware ends in a message, on every rank.
#include <fmt/format.h>

#include <array>
#include <functional>

#include "distributed/job.h"

namespace foothill::test {
namespace {

using Mistakes = JobTest;

// Without libdw, a place has no line.
std::string place_at(int line) {
  return FOOTHILL_LIBDW ? fmt::format("mistakes_test.cpp:{}", line) : "";
}

TEST_F(Mistakes, AMismatchNamesBothCallSites) {
  start_job(2);
  const DeviceBuffer& loss = floats(rank(0), 2, 1);
  const DeviceBuffer& other = floats(rank(1), 2, 1);
  const auto sum = HCCL_REDUCE_SUM;
  const int line = __LINE__;
  // clang-format off
  ASSERT_OK(HcclAllReduce(loss.data(), loss.data(), 1, HCCL_DATA_TYPE_FP32, sum, rank(0).comm, rank(0).stream));
  ASSERT_OK(HcclAllReduce(other.data(), other.data(), 1, HCCL_DATA_TYPE_INT32, sum, rank(1).comm, rank(1).stream));
  // clang-format on
  for (const Rank& rank : ranks()) {
    EXPECT_REFUSED(
        rank.synchronize(), ACL_ERROR_RT_AICPU_EXCEPTION,
        "differ in the dtype: rank 0 calls HcclAllReduce(count 1, FP32, SUM), but rank 1 "
        "calls HcclAllReduce(count 1, INT32, SUM)\n",
        place_at(line + 2), place_at(line + 3), "collective 1 ");
  }
  EXPECT_EQ(loss.read<float>(), std::vector<float>(2, 1));
}

TEST_F(Mistakes, EachKindOfDifferenceFailsEveryRank) {
  struct Case {
    std::function<HcclResult(void*, HcclComm, aclrtStream)> odd_call;
    const char* difference;
    const char* text;
  };
  const auto reduce = [](uint64_t count, HcclDataType type, HcclReduceOp op, uint32_t root) {
    return [=](void* data, HcclComm comm, aclrtStream stream) {
      return HcclReduce(data, data, count, type, op, root, comm, stream);
    };
  };
  const auto fp32 = HCCL_DATA_TYPE_FP32;
  const Case cases[] = {
      {reduce(5, fp32, HCCL_REDUCE_SUM, 0), "the count:", "count 5"},
      {reduce(0, fp32, HCCL_REDUCE_SUM, 0), "the count:", "count 0"},
      {reduce(1 << 20, fp32, HCCL_REDUCE_SUM, 0), "the count:", "count 1048576"},
      {reduce(8, HCCL_DATA_TYPE_FP16, HCCL_REDUCE_SUM, 0), "the count and the dtype:", "FP16"},
      {reduce(4, fp32, HCCL_REDUCE_MAX, 0), "the operation:", "MAX"},
      {reduce(4, fp32, HCCL_REDUCE_SUM, 1), "the root:", "root 1"},
      {[](void*, HcclComm comm, aclrtStream stream) { return HcclBarrier(comm, stream); },
       "the collective:", "rank 2 calls HcclBarrier"}};
  for (const auto& [odd_call, difference, text] : cases) {
    start_job(3);
    const std::array data = {floats(rank(0), 4, 1).data(), floats(rank(1), 4, 1).data(),
                             floats(rank(2), 1 << 20, 1).data()};
    for (const int id : {0, 1})
      ASSERT_OK(reduce(4, fp32, HCCL_REDUCE_SUM, 0)(data[id], rank(id).comm, rank(id).stream));
    ASSERT_OK(odd_call(data[2], rank(2).comm, rank(2).stream));
    for (const Rank& rank : ranks()) EXPECT_EQ(rank.synchronize(), ACL_ERROR_RT_AICPU_EXCEPTION);
    expect_failure_on_all(HCCL_E_PARA, {difference, text, "HcclReduce(count 4, FP32, SUM, root 0)",
                                        "but rank 2 calls"});
  }
}

TEST_F(Mistakes, CountsOnWhichTwoRanksDifferFailTheThirdToo) {
  start_job(3);
  const std::array<uint64_t, 3> places = {0, 4, 8};
  for (const Rank& rank : ranks()) {
    const std::array<uint64_t, 3> sent = {2, 2, rank.id == 1 ? 3U : 2U};
    const std::array<uint64_t, 3> received = {2, 2, 2};
    ASSERT_OK(HcclAlltoAllV(floats(rank, 12, 1).data(), sent.data(), places.data(),
                            HCCL_DATA_TYPE_FP32, floats(rank, 12, 0).data(), received.data(),
                            places.data(), HCCL_DATA_TYPE_FP32, rank.comm, rank.stream));
  }
  for (const Rank& rank : ranks()) EXPECT_EQ(rank.synchronize(), ACL_ERROR_RT_AICPU_EXCEPTION);
  expect_failure_on_all(HCCL_E_PARA, {"rank 1 sends 3 elements to rank 2, but rank 2 expects 2"});
}

TEST_F(Mistakes, ALongerSendWritesNothing) {
  start_job(2);
  ASSERT_OK(rank(0).send(floats(rank(0), 8, 1), 1));
  const DeviceBuffer& target = floats(rank(1), 8, 0);
  ASSERT_OK(HcclRecv(target.data(), 4, HCCL_DATA_TYPE_FP32, 0, rank(1).comm, rank(1).stream));
  for (const Rank& rank : ranks()) EXPECT_EQ(rank.synchronize(), ACL_ERROR_RT_AICPU_EXCEPTION);
  expect_failure_on_all(
      HCCL_E_PARA, {"HcclSend(count 8, FP32, to rank 1)", "HcclRecv(count 4, FP32, from rank 0)"});
  EXPECT_EQ(target.read<float>(), std::vector<float>(8, 0));
}

TEST_F(Mistakes, TwoRanksSendToEachOther) {
  start_job(3);
  ASSERT_OK(rank(1).send(floats(rank(1), 4, 1), 2));
  ASSERT_OK(rank(2).send(floats(rank(2), 4, 1), 1));
  for (const int id : {1, 2}) EXPECT_EQ(rank(id).synchronize(), ACL_ERROR_RT_AICPU_EXCEPTION);
  expect_failure_on_all(HCCL_E_PARA, {"rank 1 and rank 2 send to each other, and neither receives",
                                      "rank 1 is at ", "rank 2 is at ", "HcclBatchSendRecv"});
}

TEST_F(Mistakes, ARingOfRanksAllReceiveFirst) {
  start_job(3);
  for (const Rank& rank : ranks()) ASSERT_OK(rank.receive(floats(rank, 4, 1), (rank.id + 1) % 3));
  expect_failure_on_all(HCCL_E_PARA,
                        {"rank 0, rank 1 and rank 2 receive from one another in a ring"});
}

TEST_F(Mistakes, OneRankReceivesWhileTheOtherIsInACollective) {
  start_job(2);
  ASSERT_OK(rank(0).all_reduce(floats(rank(0), 4, 1)));
  ASSERT_OK(rank(1).receive(floats(rank(1), 4, 1), 0));
  expect_failure_on_all(
      HCCL_E_PARA, {"wait for each other", "rank 0 calls HcclAllReduce", "rank 1 calls HcclRecv"});
}

TEST_F(Mistakes, AChainOfLongWaitsIsNoDeadlock) {
  start_job(3);
  const DeviceBuffer& last = floats(rank(0), 4, 0);
  const DeviceBuffer& middle = floats(rank(1), 4, 0);
  ASSERT_OK(rank(0).receive(last, 1));
  ASSERT_OK(rank(1).receive(middle, 2));
  ASSERT_OK(rank(1).send(middle, 0));
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(rank(0).stream, 1200),
            ACL_ERROR_RT_STREAM_SYNC_TIMEOUT);
  recent_error();
  ASSERT_OK(rank(2).send(floats(rank(2), 4, 7), 1));
  ASSERT_OK(rank(0).synchronize());
  EXPECT_EQ(last.read<float>(), std::vector<float>(4, 7));
}

TEST_F(Mistakes, RanksThatNeverComeAreNamedAtTheTimeout) {
  start_job(4, {{"HCCL_EXEC_TIMEOUT", " 2 "}});
  for (const int id : {0, 2}) ASSERT_OK(rank(id).all_reduce(floats(rank(id), 4, 1)));
  for (const int id : {0, 2}) EXPECT_EQ(rank(id).synchronize(), ACL_ERROR_RT_FFTS_PLUS_TIMEOUT);
  expect_failure_on_all(
      HCCL_E_TIMEOUT,
      {"has waited 2 s for rank 1 and rank 3 in HcclAllReduce(count 4", "HCCL_EXEC_TIMEOUT"});
}

TEST_F(Mistakes, ARankThatHasLeftFailsOnlyTheCallsThatNeedIt) {
  start_job(3);
  ASSERT_OK(HcclCommDestroy(rank(2).comm));
  ASSERT_OK(rank(0).send(floats(rank(0), 4, 1), 1));
  ASSERT_OK(rank(1).receive(floats(rank(1), 4, 0), 0));
  for (const int id : {0, 1}) ASSERT_OK(rank(id).synchronize());
  ASSERT_OK(rank(0).all_reduce(floats(rank(0), 4, 1)));
  EXPECT_REFUSED(rank(0).synchronize(), ACL_ERROR_RT_INTERNAL_ERROR,
                 "rank 2 has called HcclCommDestroy, so rank 0 cannot finish HcclAllReduce");
  EXPECT_EQ(rank(0).async_error(), HCCL_E_REMOTE);
}

TEST_F(Mistakes, DestroyReportsAFailureThatItWaitedFor) {
  start_job(2, {{"HCCL_EXEC_TIMEOUT", "0.5"}});
  ASSERT_OK(HcclBarrier(rank(0).comm, rank(0).stream));
  EXPECT_REFUSED(HcclCommDestroy(rank(0).comm), HCCL_E_TIMEOUT, "for rank 1 in HcclBarrier");
}

TEST_F(Mistakes, AFailureReachesWhateverWaitsForIt) {
  for (const uint64_t mode : {ACL_CONTINUE_ON_FAILURE, ACL_STOP_ON_FAILURE}) {
    start_job(2);
    ASSERT_OK(aclrtSetStreamFailureMode(rank(0).stream, mode));
    const DeviceBuffer& data = floats(rank(0), 4, 1);
    aclrtEvent done = nullptr;
    ASSERT_OK(aclrtCreateEvent(&done));
    ASSERT_OK(rank(0).all_reduce(data));
    ASSERT_OK(aclrtRecordEvent(done, rank(0).stream));
    ASSERT_OK(aclrtStreamWaitEvent(stream(), done));
    ASSERT_OK(HcclBarrier(rank(1).comm, rank(1).stream));

    const int failed = ACL_ERROR_RT_AICPU_EXCEPTION;
    std::array<float, 4> copy = {};
    EXPECT_REFUSED(
        aclrtMemcpyAsync(copy.data(), 16, data.data(), 16, ACL_MEMCPY_DEVICE_TO_HOST, stream()),
        failed, "differ");
    EXPECT_REFUSED(aclrtSynchronizeStream(stream()), failed, "differ");
    aclrtStreamStatus stream_status = ACL_STREAM_STATUS_NOT_READY;
    EXPECT_REFUSED(aclrtStreamQuery(rank(0).stream, &stream_status), failed, "differ");
    aclrtEventRecordedStatus event_status = ACL_EVENT_RECORDED_STATUS_NOT_READY;
    EXPECT_REFUSED(aclrtQueryEventStatus(done, &event_status), failed, "differ");
    EXPECT_REFUSED(aclrtSynchronizeEvent(done), failed, "differ");
    ASSERT_OK(aclrtStreamWaitEvent(stream(), done));
    EXPECT_REFUSED(aclrtSynchronizeStream(stream()), failed, "differ");
    ASSERT_OK(aclrtDestroyEvent(done));
  }
}

TEST_F(Mistakes, DestroyingAStreamByForceFailsItsCollective) {
  for (const int32_t milliseconds : {0, 50}) {
    start_job(2);
    ASSERT_OK(rank(0).all_reduce(floats(rank(0), 4, 1)));
    EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(rank(0).stream, milliseconds),
              ACL_ERROR_RT_STREAM_SYNC_TIMEOUT);
    EXPECT_EQ(aclrtDestroyStreamForce(rank(0).stream), ACL_SUCCESS);
    if (rank(1).all_reduce(floats(rank(1), 4, 1)) == HCCL_SUCCESS) {
      EXPECT_EQ(rank(1).synchronize(), ACL_ERROR_RT_INTERNAL_ERROR);
    }
    EXPECT_TRUE(contains(recent_error(), {"rank 0 has dropped HcclAllReduce"}));
  }
}

}  // namespace
}  // namespace foothill::test
