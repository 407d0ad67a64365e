// The runtime over a device that works behind the host's back. These pass on a GPU too.
#include <aclnnop/aclnn_add.h>
#include <aclnnop/aclnn_fmod_tensor.h>
#include <aclnnop/aclnn_softmax.h>
#include <foothill/foothill.h>
#include <gmock/gmock.h>
#include <pthread.h>

#include <cstring>
#include <memory>
#include <numeric>

#include "support/device_buffer.h"
#include "support/recent_error.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

using testing::Each;
using testing::HasSubstr;

constexpr int64_t kLength = 5000;
constexpr size_t kSize = kLength * sizeof(float);

using Descriptor = std::unique_ptr<aclTensor, decltype(&aclDestroyTensor)>;

Descriptor floats_at(void* data) {
  return {aclCreateTensor(&kLength, 1, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, &kLength, 1, data),
          aclDestroyTensor};
}

DeviceBuffer filled(float value) { return DeviceBuffer(std::vector<float>(kLength, value)); }

// target += source
int add(void* target, void* source, aclrtStream stream) {
  float one = 1;
  aclScalar* alpha = aclCreateScalar(&one, ACL_FLOAT);
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  const int status = aclnnInplaceAddGetWorkspaceSize(
      floats_at(target).get(), floats_at(source).get(), alpha, &size, &executor);
  aclDestroyScalar(alpha);
  return status != 0 ? status : aclnnInplaceAdd(nullptr, size, executor, stream);
}

class OnCuda : public RuntimeTest {
 protected:
  void SetUp() override {
    RuntimeTest::SetUp();
    ASSERT_THAT(foothillGetBackend(), testing::StartsWith("cuda ("));
    ASSERT_EQ(aclrtCreateStream(&other) + aclrtCreateEvent(&event), 0);
    x = filled(1);
    y = filled(10);
  }

  void TearDown() override {
    aclrtDestroyStream(other);
    aclrtDestroyEvent(event);
    RuntimeTest::TearDown();
  }

  void double_x(aclrtStream on) const { ASSERT_EQ(add(x.data(), x.data(), on), 0); }

 public:
  aclrtStream other = nullptr;
  aclrtEvent event = nullptr;
  DeviceBuffer x{0};
  DeviceBuffer y{0};
};

TEST_F(OnCuda, EveryKindOfWaitFinishesTheWork) {
  const auto record = [&] { return aclrtRecordEvent(event, other); };
  const std::vector<std::function<int()>> waits = {
      [&] { return aclrtSynchronizeStream(other); },
      [&] { return aclrtSynchronizeStreamWithTimeout(other, 60'000); },
      [&] { return record() + aclrtSynchronizeEvent(event); },
      [&] { return record() + aclrtSynchronizeEventWithTimeout(event, 60'000); },
      [&] {
        aclrtStreamStatus status = ACL_STREAM_STATUS_NOT_READY;
        while (status != ACL_STREAM_STATUS_COMPLETE && aclrtStreamQuery(other, &status) == 0)
          continue;
        return status == ACL_STREAM_STATUS_COMPLETE ? 0 : 1;
      },
      [&] {
        aclrtEventStatus status = ACL_EVENT_STATUS_NOT_READY;
        for (record(); status != ACL_EVENT_STATUS_COMPLETE && aclrtQueryEvent(event, &status) == 0;)
          continue;
        return status == ACL_EVENT_STATUS_COMPLETE ? 0 : 1;
      },
      [] { return aclrtSynchronizeDevice(); },
      [] { return aclrtResetDevice(0); },
      [] { return aclFinalize() + aclInit(nullptr) + aclrtSetDevice(0); },
      [&] { return aclrtDestroyStream(std::exchange(other, nullptr)); }};
  float expected = 1;
  for (const auto& wait : waits) {
    double_x(other);
    double_x(other);
    ASSERT_EQ(wait(), 0) << &wait - waits.data();
    ASSERT_THAT(x.read<float>(), Each(expected *= 4)) << &wait - waits.data();
  }
}

TEST_F(OnCuda, AStreamWaitsForTheRecordThatItSaw) {
  double_x(other);
  ASSERT_EQ(aclrtRecordEvent(event, other), 0);
  ASSERT_EQ(aclrtStreamWaitEvent(stream(), event), 0);
  ASSERT_EQ(aclrtDestroyEvent(std::exchange(event, nullptr)), 0);
  ASSERT_EQ(add(y.data(), x.data(), stream()), 0);
  ASSERT_EQ(aclrtSynchronizeStream(stream()), 0);
  EXPECT_THAT(y.read<float>(), Each(12));
}

TEST_F(OnCuda, EventsAreTimedByTheDevice) {
  aclrtEvent end = nullptr;
  ASSERT_EQ(aclrtCreateEvent(&end) + aclrtRecordEvent(event, other), 0);
  double_x(other);
  ASSERT_EQ(aclrtRecordEvent(end, other) + aclrtSynchronizeEvent(end), 0);
  float milliseconds = 0;
  EXPECT_EQ(aclrtEventElapsedTime(&milliseconds, event, end), 0);
  EXPECT_EQ(aclrtEventElapsedTime(&milliseconds, end, event),
            ACL_ERROR_RT_EVENT_TIMESTAMP_REVERSAL);
  aclrtDestroyEvent(end);
}

TEST_F(OnCuda, ACallbackSeesTheWorkBeforeItAndHoldsTheWorkBehind) {
  const auto look = [](void* buffer) {
    EXPECT_THAT(static_cast<DeviceBuffer*>(buffer)->read<float>(), Each(2));
  };
  ASSERT_EQ(aclrtSubscribeReport(pthread_self(), other), 0);
  double_x(other);
  ASSERT_EQ(aclrtLaunchCallback(look, &x, ACL_CALLBACK_BLOCK, other), 0);
  double_x(other);
  ASSERT_EQ(aclrtProcessReport(-1) + aclrtSynchronizeStream(other), 0);
  EXPECT_THAT(x.read<float>(), Each(4));
}

TEST_F(OnCuda, AGraphRunsAtEachReplay) {
  aclmdlRI graph = nullptr;
  ASSERT_EQ(aclmdlRICaptureBegin(other, ACL_MODEL_RI_CAPTURE_MODE_GLOBAL), 0);
  double_x(other);
  ASSERT_EQ(aclmdlRICaptureEnd(other, &graph), 0);
  for (int i = 0; i < 3; ++i) ASSERT_EQ(aclmdlRIExecuteAsync(graph, stream()), 0);
  ASSERT_EQ(aclmdlRIDestroy(graph) + aclrtSynchronizeStream(stream()), 0);
  EXPECT_THAT(x.read<float>(), Each(8));
}

TEST_F(OnCuda, MemoryMayBeFreedUnderQueuedWork) {
  ASSERT_EQ(add(y.data(), filled(5).data(), other), 0);
  ASSERT_EQ(aclrtSynchronizeStream(other), 0);
  EXPECT_THAT(y.read<float>(), Each(15));
}

TEST_F(OnCuda, OrdinaryHostMemoryIsDoneWithWhenACallReturns) {
  std::vector<float> host(kLength, 7);
  ASSERT_EQ(aclrtMemcpyAsync(x.data(), kSize, host.data(), kSize, ACL_MEMCPY_HOST_TO_DEVICE, other),
            0);
  std::ranges::fill(host, 4);
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  ASSERT_EQ(aclnnInplaceFmodTensorGetWorkspaceSize(floats_at(x.data()).get(),
                                                   floats_at(host.data()).get(), &size, &executor),
            0);
  ASSERT_EQ(aclnnInplaceFmodTensor(nullptr, size, executor, other), 0);
  std::ranges::fill(host, 0);
  ASSERT_EQ(aclrtMemcpyAsync(host.data(), kSize, x.data(), kSize, ACL_MEMCPY_DEVICE_TO_HOST, other),
            0);
  EXPECT_THAT(host, Each(3));
}

TEST_F(OnCuda, PinnedMemoryIsUsedInStreamOrder) {
  void* pinned = nullptr;
  ASSERT_EQ(aclrtMallocHost(&pinned, kSize), 0);
  ASSERT_EQ(aclrtMemsetAsync(x.data(), kSize, 0, kSize, other), 0);
  ASSERT_EQ(add(x.data(), y.data(), other), 0);
  ASSERT_EQ(aclrtMemcpyAsync(pinned, kSize, x.data(), kSize, ACL_MEMCPY_DEVICE_TO_HOST, other), 0);
  ASSERT_EQ(aclrtSynchronizeStream(other), 0);
  EXPECT_THAT(std::vector(static_cast<float*>(pinned), static_cast<float*>(pinned) + kLength),
              Each(10));
  EXPECT_EQ(aclrtFreeHost(pinned), 0);
}

TEST_F(OnCuda, CopiesMayOverlapAndHaveRows) {
  std::vector<uint32_t> host(5 << 20);  // more than one piece of an overlapping copy
  std::iota(host.begin(), host.end(), 0);
  const DeviceBuffer device(host);
  const size_t size = device.size() - 12;
  for (const size_t to : {12, 0}) {
    ASSERT_EQ(
        aclrtMemcpy(device.data() + to, size, device.data() + 12 - to, size, ACL_MEMCPY_DEFAULT),
        0);
    std::memmove(&host[to / 4], &host[3 - to / 4], size);
    ASSERT_TRUE(device.read<uint32_t>() == host);
  }
  std::array<uint32_t, 4> corner = {};
  ASSERT_EQ(aclrtMemcpy2d(corner.data(), 8, device.data(), 400, 8, 2, ACL_MEMCPY_DEVICE_TO_HOST),
            0);
  EXPECT_THAT(corner, testing::ElementsAre(0, 1, 100, 101));
}

TEST_F(OnCuda, TwoDevicesReachEachOtherAfterPeerAccess) {
  restart({{"FOOTHILL_DEVICES", "2"}});
  int32_t can = 0;
  ASSERT_EQ(aclrtDeviceCanAccessPeer(&can, 1, 0) + aclrtSetDevice(1), 0);
  if (can == 0) GTEST_SKIP() << "these GPUs have no peer access";
  const DeviceBuffer second = filled(3);
  EXPECT_EQ(add(second.data(), y.data(), nullptr), 161002);
  ASSERT_EQ(aclrtDeviceEnablePeerAccess(0, 0) + aclrtDeviceEnablePeerAccess(0, 0), 0);
  ASSERT_EQ(add(second.data(), y.data(), nullptr) + aclrtSynchronizeDevice(), 0);
  EXPECT_THAT(second.read<float>(), Each(13));
}

TEST_F(OnCuda, WhatItLacksIsRefusedByName) {
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  EXPECT_EQ(aclnnSoftmaxGetWorkspaceSize(floats_at(x.data()).get(), 0, floats_at(y.data()).get(),
                                         &size, &executor),
            161002);
  EXPECT_THAT(recent_error(), HasSubstr("aclnnSoftmax: the cuda back end lacks this operator"));
  void* range = nullptr;
  EXPECT_EQ(aclrtReserveMemAddress(&range, 1 << 21, 0, nullptr, 1),
            ACL_ERROR_RT_FEATURE_NOT_SUPPORT);
  EXPECT_THAT(recent_error(), HasSubstr("the cuda back end has no virtual memory"));
  std::vector<float> host(kLength);
  EXPECT_EQ(add(x.data(), host.data(), other), 161002);
  EXPECT_THAT(recent_error(), HasSubstr("in host memory, which the cuda back end cannot reach"));
}

TEST_F(OnCuda, BadAddressesNeverReachTheDevice) {
  EXPECT_EQ(add(x.data() + 4, y.data(), other), 161002);
  std::byte* stale = filled(0).data();
  EXPECT_EQ(add(x.data(), stale, other), 161002);
  EXPECT_EQ(aclrtMemset(stale, 4, 0, 4), ACL_ERROR_INVALID_PARAM);
  EXPECT_EQ(aclrtFree(stale), ACL_ERROR_INVALID_PARAM);
  void* huge = nullptr;
  EXPECT_EQ(aclrtMalloc(&huge, size_t{1} << 42, ACL_MEM_MALLOC_HUGE_FIRST),
            ACL_ERROR_RT_MEMORY_ALLOCATION);
  EXPECT_EQ(aclrtSynchronizeDevice(), 0);
}

TEST_F(OnCuda, FreeMemoryLeavesOutWhatFoothillDidNotAllocate) {
  size_t free = 0;
  size_t total = 0;
  ASSERT_EQ(aclrtGetMemInfo(ACL_HBM_MEM, &free, &total), 0);
  EXPECT_LT(free, total - (1 << 20));  // CUDA's own context takes more
}

TEST_F(OnCuda, AProcessKeepsItsBackEnd) {
  ASSERT_EQ(aclFinalize(), 0);
  const ScopedEnvironment environment(Variables{{"FOOTHILL_BACKEND", "cpu"}});
  EXPECT_EQ(aclInit(nullptr), ACL_ERROR_INVALID_PARAM);
  EXPECT_THAT(recent_error(), HasSubstr("must keep it"));
}

}  // namespace
}  // namespace foothill::test
