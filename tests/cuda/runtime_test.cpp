// The runtime over a device that works behind the host's back. These pass on a GPU too.
#include <aclnnop/aclnn_add.h>
#include <aclnnop/aclnn_fmod_tensor.h>
#include <aclnnop/aclnn_repeat.h>
#include <aclnnop/aclnn_softmax.h>
#include <foothill/foothill.h>
#include <gmock/gmock.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <numeric>

#include "support/descriptors.h"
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

TEST_F(OnCuda, AFormulaOfMapsRunsUnlessAStepHasMoreAxesThanAKernel) {
  const auto repeat = [&](const Shape& shape, const Shape& repeats, void* out) {
    Shape whole = shape;
    for (size_t axis = 0; axis < shape.size(); ++axis) whole[axis] *= repeats[axis];
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    const int status = aclnnRepeatGetWorkspaceSize(
        make_tensor(x.data(), ACL_FLOAT, shape).get(), make_int_array(repeats).get(),
        make_tensor(out, ACL_FLOAT, whole).get(), &size, &executor);
    return status != 0 ? status : aclnnRepeat(nullptr, size, executor, other);
  };
  const DeviceBuffer out = filled(0);
  EXPECT_EQ(repeat({10, 10}, {5, 10}, out.data()), 0);
  EXPECT_EQ(aclrtSynchronizeStream(other), 0);
  EXPECT_THAT(out.read<float>(), Each(1));
  EXPECT_EQ(repeat(Shape(6, 2), Shape(6, 2), out.data()), 161002);
  EXPECT_THAT(recent_error(), HasSubstr("the cuda back end lacks this operator"));
}

TEST_F(OnCuda, WhatItLacksIsRefusedByName) {
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  EXPECT_EQ(aclnnSoftmaxGetWorkspaceSize(floats_at(x.data()).get(), 0, floats_at(y.data()).get(),
                                         &size, &executor),
            161002);
  EXPECT_THAT(recent_error(), HasSubstr("aclnnSoftmax: the cuda back end lacks this operator"));
  void* range = nullptr;
  EXPECT_EQ(aclrtReserveMemAddress(&range, 1 << 21, 0, nullptr, 1), ACL_ERROR_FEATURE_UNSUPPORTED);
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

// Each of these runs its body in a new process, which must not have started CUDA before.
class OnCudaAnew : public testing::Test {
 protected:
  void SetUp() override { testing::GTEST_FLAG(death_test_style) = "threadsafe"; }

  static void start() { require_success(aclInit(nullptr) + aclrtSetDevice(0), "starting"); }
  static bool is_stand_in() { return std::strcmp(foothillGetBackend(), "cuda (stand-in)") == 0; }

  // GoogleTest shows no failed expectation from such a process, but does show its stderr.
  static void require(bool holds, const char* what) {
    if (holds) return;
    std::fprintf(stderr, "not so: %s; %s\n", what, recent_error().c_str());
    _exit(EXIT_FAILURE);
  }

  static void outlive_cuda() {
    static void* device = nullptr;
    static void* pinned = nullptr;
    static aclrtStream stream = nullptr;
    static bool has_left_main = false;
    std::atexit([] {  // added before CUDA's own, so it runs after them
      require(has_left_main, "the start succeeded");
      require(aclrtSynchronizeStream(stream) == 0, "a wait succeeds");
      if (is_stand_in()) require(*static_cast<float*>(pinned) == 2, "the work is done");
      // CUDA does not say just when it ends, so on a GPU these may still work.
      const auto works_or_says_why = [](int status) {
        if (status == 0) return !is_stand_in();
        return status == ACL_ERROR_RT_NO_DEVICE &&
               recent_error().find("before main returns") != std::string::npos;
      };
      float value = 0;
      require(works_or_says_why(aclrtMemcpy(&value, 4, device, 4, ACL_MEMCPY_DEFAULT)), "a copy");
      const int launched = add(device, device, stream);
      require(works_or_says_why(launched != 0 ? launched : aclrtSynchronizeStream(stream)),
              "a launch");
      require(aclrtFree(device) == 0 && aclrtFreeHost(pinned) == 0 &&
                  aclrtDestroyStream(stream) == 0 && aclFinalize() == 0,
              "releases succeed");
    });
    start();
    const std::vector<float> ones(kLength, 1);
    aclrtStreamStatus status = ACL_STREAM_STATUS_NOT_READY;
    has_left_main =
        aclrtMalloc(&device, kSize, ACL_MEM_MALLOC_HUGE_FIRST) == 0 &&
        aclrtMallocHost(&pinned, kSize) == 0 && aclrtCreateStream(&stream) == 0 &&
        aclrtMemcpy(device, kSize, ones.data(), kSize, ACL_MEMCPY_DEFAULT) == 0 &&
        add(device, device, stream) == 0 &&
        aclrtMemcpyAsync(pinned, kSize, device, kSize, ACL_MEMCPY_DEFAULT, stream) == 0 &&
        aclrtStreamQuery(stream, &status) == 0;  // which gives a lazy stream's work to the device
    std::exit(EXIT_SUCCESS);
  }

  static void use_freed_memory_in_a_sandbox() {
    sock_filter rules[] = {BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                           BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_process_vm_readv, 0, 1),
                           BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EPERM),
                           BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
    const sock_fprog program = {std::size(rules), rules};
    // Where a process may not restrict itself, the rest is still worth running.
    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
    start();
    std::byte* stale = filled(0).data();
    float value = 0;
    require(aclrtMemcpy(&value, 4, stale + 3, 4, ACL_MEMCPY_DEFAULT) == ACL_ERROR_INVALID_PARAM,
            "a copy is refused");
    require(aclrtMemset(&value, 4, 0, 4) == 0, "the host's memory is accepted");
    std::exit(EXIT_SUCCESS);
  }

  static void meet_kernel_fault(int error) {
    setenv("FAKE_CUDA_FAULT", std::to_string(error).c_str(), 1);
    start();
    const DeviceBuffer x = filled(1);
    require(add(x.data(), x.data(), nullptr) == 0, "the launch succeeds");
    require(aclrtSynchronizeStream(nullptr) == (is_stand_in() ? 507035 : 0), "the wait's status");
    _exit(EXIT_SUCCESS);
  }
};

TEST_F(OnCudaAnew, AStaticDestructorFindsEarlierWorkDoneAndIsToldOfLaterWork) {
  EXPECT_EXIT(outlive_cuda(), testing::ExitedWithCode(EXIT_SUCCESS), "");
}

TEST_F(OnCudaAnew, FreedMemoryIsKnownWhereProcessVmReadvIsBlocked) {
  EXPECT_EXIT(use_freed_memory_in_a_sandbox(), testing::ExitedWithCode(EXIT_SUCCESS), "");
}

// The numbers are those that CUDA's driver_types.h gives for what a running kernel can meet.
TEST_F(OnCudaAnew, EveryFaultOfAKernelIsADeviceFault) {
  for (const int error : {214, 220, 700, 702, 710, 714, 715, 716, 717, 718, 719})
    EXPECT_EXIT(meet_kernel_fault(error), testing::ExitedWithCode(EXIT_SUCCESS), "") << error;
}

}  // namespace
}  // namespace foothill::test
