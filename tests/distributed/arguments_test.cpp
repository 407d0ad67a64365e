// A bad argument is refused at once, and leaves the communicator as it was.
#include <array>

#include "distributed/job.h"

namespace foothill::test {
namespace {

class Arguments : public JobTest {
 protected:
  void SetUp() override {
    JobTest::SetUp();
    start_job(2);
    data_ = floats(rank(0), 16, 1).data();
  }

  void TearDown() override {
    recent_error();
    for (const Rank& rank : ranks()) EXPECT_OK(HcclBarrier(rank.comm, rank.stream));
    for (const Rank& rank : ranks()) EXPECT_OK(rank.synchronize());
    JobTest::TearDown();
  }

  HcclResult all_reduce(void* input, uint64_t count, HcclDataType type = HCCL_DATA_TYPE_FP32,
                        HcclReduceOp op = HCCL_REDUCE_SUM) {
    return HcclAllReduce(input, data_, count, type, op, rank(0).comm, rank(0).stream);
  }

  std::byte* data_ = nullptr;
};

TEST_F(Arguments, BuffersMustBeWholeAndOnTheDevice) {
  std::array<float, 4> host = {};
  EXPECT_REFUSED(all_reduce(nullptr, 4), HCCL_E_PTR, "sendBuf is null");
  EXPECT_REFUSED(all_reduce(host.data(), 4), HCCL_E_PARA, "sendBuf", "host memory");
  EXPECT_REFUSED(all_reduce(data_, 17), HCCL_E_PARA, "sendBuf needs 68 bytes", "only 64");
  EXPECT_REFUSED(all_reduce(data_, UINT64_MAX), HCCL_E_PARA, "sendBuf", "2^40");
  EXPECT_REFUSED(all_reduce(floats(rank(1), 4, 1).data(), 4), HCCL_E_PARA,
                 "sendBuf is on device 1");
  std::byte* freed = DeviceBuffer(64).data();
  EXPECT_REFUSED(all_reduce(freed, 4), HCCL_E_PARA, "no live allocation");
  EXPECT_REFUSED(HcclAllGather(data_, data_, 9, HCCL_DATA_TYPE_FP32, rank(0).comm, rank(0).stream),
                 HCCL_E_PARA, "recvBuf needs 72 bytes");
  EXPECT_REFUSED(HcclAllGather(data_, data_, uint64_t{1} << 63, HCCL_DATA_TYPE_INT8, rank(0).comm,
                               rank(0).stream),
                 HCCL_E_PARA, "2^40");
}

TEST_F(Arguments, ReductionsTakeTheChipsDtypes) {
  EXPECT_REFUSED(all_reduce(data_, 1, HCCL_DATA_TYPE_FP64), HCCL_E_NOT_SUPPORT,
                 "dataType is FP64; on Ascend910B3, a reduction takes INT8, INT16, INT32, FP16, "
                 "FP32, INT64, BFP16");
  EXPECT_REFUSED(all_reduce(data_, 1, HCCL_DATA_TYPE_UINT8), HCCL_E_NOT_SUPPORT, "UINT8");
  for (const HcclDataType type : {HCCL_DATA_TYPE_INT16, HCCL_DATA_TYPE_BFP16})
    EXPECT_REFUSED(all_reduce(data_, 1, type, HCCL_REDUCE_PROD), HCCL_E_NOT_SUPPORT, "PROD takes");
  EXPECT_REFUSED(all_reduce(data_, 1, HcclDataType(13)), HCCL_E_PARA, "dataType is 13");
  EXPECT_REFUSED(all_reduce(data_, 1, HCCL_DATA_TYPE_RESERVED), HCCL_E_PARA, "dataType is 255");
  EXPECT_REFUSED(all_reduce(data_, 1, HCCL_DATA_TYPE_FP32, HCCL_REDUCE_RESERVED), HCCL_E_PARA,
                 "op is 4");
  start_job(2, {{"FOOTHILL_SOC", "910A"}});
  EXPECT_REFUSED(all_reduce(data_, 1, HCCL_DATA_TYPE_BFP16), HCCL_E_NOT_SUPPORT, "Ascend910A");
}

TEST_F(Arguments, RanksStreamsAndHandlesMustExist) {
  auto [id, comm, stream] = rank(0);
  const auto fp32 = HCCL_DATA_TYPE_FP32;
  EXPECT_REFUSED(HcclBroadcast(data_, 1, fp32, 2, comm, stream), HCCL_E_PARA, "root is 2",
                 "0 to 1");
  EXPECT_REFUSED(HcclSend(data_, 1, fp32, UINT32_MAX, comm, stream), HCCL_E_PARA,
                 "destRank is 4294967295");
  EXPECT_REFUSED(HcclRecv(data_, 1, fp32, 0, comm, stream), HCCL_E_PARA, "rank 0 names itself");
  EXPECT_REFUSED(HcclBarrier(nullptr, stream), HCCL_E_PTR, "comm is null");
  EXPECT_REFUSED(HcclBarrier(stream, stream), HCCL_E_PARA, "not an HcclComm");
  EXPECT_REFUSED(HcclBarrier(comm, comm), HCCL_E_PARA, "not an aclrtStream");
  EXPECT_REFUSED(HcclBarrier(comm, rank(1).stream), HCCL_E_PARA, "stream is on device 1");
  EXPECT_REFUSED(HcclGetRankId(comm, nullptr), HCCL_E_PTR, "rank is null");
  EXPECT_REFUSED(HcclGroupEnd(), HCCL_E_PARA, "HcclGroupStart");
}

TEST_F(Arguments, CountsAndItemsMustFitTogether) {
  const Rank& own = rank(0);
  const auto fp32 = HCCL_DATA_TYPE_FP32;
  const std::array<uint64_t, 2> counts = {2, 2};
  const std::array<uint64_t, 2> apart = {0, 2};
  const auto gather = [&](uint64_t count, const void* given, std::array<uint64_t, 2> places) {
    return HcclAllGatherV(data_, count, data_, given, places.data(), fp32, own.comm, own.stream);
  };
  EXPECT_REFUSED(gather(2, nullptr, apart), HCCL_E_PTR, "recvCounts is null");
  EXPECT_REFUSED(gather(2, data_, apart), HCCL_E_PARA, "recvCounts", "must be on the host");
  EXPECT_REFUSED(gather(3, counts.data(), apart), HCCL_E_PARA,
                 "sends 3 elements to itself, but expects 2");
  EXPECT_REFUSED(gather(2, counts.data(), {0, 1}), HCCL_E_PARA, "recvDispls", "overlap");
  EXPECT_REFUSED(gather(2, counts.data(), {0, UINT64_MAX}), HCCL_E_PARA, "recvBuf", "2^40");
  EXPECT_REFUSED(HcclAlltoAll(data_, 1, fp32, data_, 2, fp32, own.comm, own.stream), HCCL_E_PARA,
                 "recvCount is 2");
  EXPECT_REFUSED(HcclAlltoAll(data_, 1, fp32, data_, 1, HCCL_DATA_TYPE_INT32, own.comm, own.stream),
                 HCCL_E_PARA, "recvType is INT32");

  std::array<HcclSendRecvItem, 2> items = {
      {{HCCL_SEND, data_, 1, fp32, 1}, {HCCL_RECV, data_, 1, fp32, 2}}};
  EXPECT_REFUSED(HcclBatchSendRecv(items.data(), 2, own.comm, own.stream), HCCL_E_PARA,
                 "sendRecvInfo[1].remoteRank is 2");
  EXPECT_REFUSED(HcclBatchSendRecv(items.data(), 0, own.comm, own.stream), HCCL_E_PARA,
                 "itemNum is 0");
  EXPECT_REFUSED(HcclBatchSendRecv(nullptr, 1, own.comm, own.stream), HCCL_E_PTR, "sendRecvInfo");
}

TEST_F(Arguments, AGroupWhoseBufferWasFreedQueuesNothing) {
  ASSERT_OK(HcclGroupStart());
  ASSERT_OK(all_reduce(data_, 4));
  ASSERT_OK(rank(0).send(DeviceBuffer(16), 1));
  EXPECT_REFUSED(HcclGroupEnd(), HCCL_E_PARA, "sendBuf", "no live allocation");
}

TEST_F(Arguments, EveryStatusHasWords) {
  for (int status = 0; status < HCCL_E_RESERVED; ++status)
    EXPECT_STRNE(HcclGetErrorString(HcclResult(status)), HcclGetErrorString(HCCL_E_RESERVED));
  EXPECT_GT(HcclGetCommConfigCapability(), HCCL_COMM_CONFIG_COMM_NAME);
}

}  // namespace
}  // namespace foothill::test
