#include "distributed/job.h"

#include <chrono>
#include <numeric>
#include <thread>

namespace foothill::test {

void Rank::enter() const { require_success(aclrtSetDevice(id), "aclrtSetDevice"); }

HcclResult Rank::all_reduce(const DeviceBuffer& buffer) const {
  return HcclAllReduce(buffer.data(), buffer.data(), buffer.size() / sizeof(float),
                       HCCL_DATA_TYPE_FP32, HCCL_REDUCE_SUM, comm, stream);
}

HcclResult Rank::send(const DeviceBuffer& buffer, int to) const {
  return HcclSend(buffer.data(), buffer.size() / sizeof(float), HCCL_DATA_TYPE_FP32, to, comm,
                  stream);
}

HcclResult Rank::receive(const DeviceBuffer& buffer, int from) const {
  return HcclRecv(buffer.data(), buffer.size() / sizeof(float), HCCL_DATA_TYPE_FP32, from, comm,
                  stream);
}

HcclResult Rank::async_error() const {
  HcclResult error = HCCL_E_RESERVED;
  require_success(HcclGetCommAsyncError(comm, &error), "HcclGetCommAsyncError");
  return error;
}

void JobTest::TearDown() {
  end_job();
  RuntimeTest::TearDown();
}

void JobTest::start_job(int size, Variables variables) {
  end_job();
  variables.emplace("FOOTHILL_DEVICES", "8");
  variables.emplace("HCCL_EXEC_TIMEOUT", "60");
  restart(variables);
  std::vector<int32_t> devices(size);
  std::iota(devices.begin(), devices.end(), 0);
  std::vector<HcclComm> comms(size);
  require_success(HcclCommInitAll(size, devices.data(), comms.data()), "HcclCommInitAll");
  for (int id = 0; id < size; ++id) {
    Rank& rank = ranks_.emplace_back(Rank{id, comms[id], nullptr});
    rank.enter();
    require_success(aclrtCreateStream(&rank.stream), "aclrtCreateStream");
  }
}

// Ignores the statuses, since a test may have destroyed some of these already.
void JobTest::end_job() {
  for (const Rank& rank : ranks_) {
    HcclCommDestroy(rank.comm);
    aclrtDestroyStream(rank.stream);
  }
  ranks_.clear();
  buffers_.clear();
  recent_error();
}

void JobTest::expect_failure_on_all(HcclResult result, Words words) {
  for (const Rank& rank : ranks_) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (rank.async_error() == HCCL_SUCCESS && std::chrono::steady_clock::now() < deadline)
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    recent_error();
    EXPECT_EQ(rank.async_error(), result) << "rank " << rank.id;
    const std::string message = recent_error();
    EXPECT_TRUE(message.starts_with("foothill: ")) << message;
    EXPECT_TRUE(contains(message, words)) << "rank " << rank.id;
    EXPECT_EQ(HcclBarrier(rank.comm, rank.stream), result) << "the failure must last";
  }
  recent_error();
}

}  // namespace foothill::test
