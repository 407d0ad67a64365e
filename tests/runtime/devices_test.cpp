// Several devices, peer access and contexts.
#include <acl/acl.h>

#include "runtime/callback_thread.h"
#include "runtime/ceil_job.h"
#include "runtime/refusal.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

class Devices : public RuntimeTest {
 protected:
  void SetUp() override {
    RuntimeTest::SetUp();
    restart({{"FOOTHILL_DEVICES", "3"}, {"FOOTHILL_MEMORY", "8M"}});
  }
};

TEST_F(Devices, EachThreadHasItsOwn) {
  int32_t id = -1;
  EXPECT_OK(aclrtSetDevice(2));
  on_new_thread([&] {
    EXPECT_EQ(aclrtGetDevice(&id), 107002);
    EXPECT_EQ(aclGetRecentErrMsg(), nullptr) << "torch_npu polls this";
    EXPECT_OK(aclrtSetDevice(1));
  });
  EXPECT_OK(aclrtGetDevice(&id));
  EXPECT_EQ(id, 2);
  EXPECT_REFUSED(aclrtSetDevice(3), 107001, "deviceId is 3", "0 to 2");
  EXPECT_REFUSED(aclrtGetDevice(nullptr), 100000, "deviceId");
  EXPECT_REFUSED(aclrtGetDeviceCount(nullptr), 100000, "count");
}

TEST_F(Devices, AStreamMayWaitForAnEventOfAnother) {
  const CeilJob job;
  aclrtEvent event = make_event();
  Barrier barrier(stream());
  EXPECT_OK(job.launch(stream()));
  EXPECT_OK(aclrtRecordEvent(event, stream()));
  ASSERT_OK(aclrtSetDevice(1));
  EXPECT_OK(aclrtStreamWaitEvent(nullptr, event));
  EXPECT_REFUSED(aclrtSynchronizeStreamWithTimeout(nullptr, 0), 507046, "timeout");
  barrier.lift();
  EXPECT_OK(aclrtSynchronizeDevice());
  EXPECT_TRUE(job.is_done());
}

TEST_F(Devices, AStreamCannotJoinTheCaptureOfAnother) {
  aclrtEvent event = make_event();
  ASSERT_OK(aclmdlRICaptureBegin(stream(), ACL_MODEL_RI_CAPTURE_MODE_RELAXED));
  EXPECT_OK(aclrtRecordEvent(event, stream()));
  ASSERT_OK(aclrtSetDevice(1));
  EXPECT_REFUSED(aclrtStreamWaitEvent(make_stream(), event), 107003, "event is on device 0");
}

TEST_F(Devices, OneIsActiveUntilEachSetIsReset) {
  const auto is_active = [](int32_t id) {
    int32_t active = -1;
    EXPECT_OK(aclrtGetPrimaryCtxState(id, nullptr, &active));
    return active;
  };
  EXPECT_EQ(is_active(1), 0);
  EXPECT_OK(aclrtResetDevice(1));  // an extra reset is not held against the next set
  for (int i = 0; i < 3; ++i) EXPECT_OK(aclrtSetDevice(1));
  EXPECT_OK(aclrtResetDevice(1));
  EXPECT_EQ(is_active(1), 1);
  EXPECT_OK(aclrtResetDeviceForce(1));
  EXPECT_EQ(is_active(1), 0);
  EXPECT_OK(aclrtSetDevice(1));
  EXPECT_EQ(is_active(1), 1);
  EXPECT_OK(aclrtResetDevice(1));
  EXPECT_EQ(is_active(1), 0);

  uint32_t flags = 7;
  int32_t active = -1;
  EXPECT_OK(aclrtGetPrimaryCtxState(0, &flags, &active));
  EXPECT_EQ(std::pair(flags, active), std::pair(0U, 1));
  EXPECT_REFUSED(aclrtGetPrimaryCtxState(3, &flags, &active), 107001, "deviceId is 3");
  EXPECT_REFUSED(aclrtGetPrimaryCtxState(0, &flags, nullptr), 100000, "active");
}

TEST_F(Devices, UtilizationIsReportedAsNotMeasured) {
  aclrtUtilizationInfo info = {};
  EXPECT_OK(aclrtGetDeviceUtilizationRate(2, &info));
  EXPECT_EQ(info.cubeUtilization, -1);
  EXPECT_EQ(info.vectorUtilization, -1);
  EXPECT_REFUSED(aclrtGetDeviceUtilizationRate(3, &info), 107001, "deviceId is 3");
  EXPECT_REFUSED(aclrtGetDeviceUtilizationRate(0, nullptr), 100000, "utilizationInfo");
}

TEST(FirstCall, CountingDevicesStartsNothing) {
  in_fresh_process([] {
    uint32_t count = 0;
    EXPECT_OK(aclrtGetDeviceCount(&count));
    EXPECT_EQ(count, 1);
    in_forked_child([] { EXPECT_OK(aclInit(nullptr)); });
  });
}

TEST(FirstCall, ALateInitKeepsWhatWasSetUp) {
  in_fresh_process([] {
    ASSERT_OK(aclrtSetDevice(0));
    ASSERT_OK(aclrtSubscribeReport(7, nullptr));
    ASSERT_OK(aclInit(nullptr));
    EXPECT_OK(aclrtUnSubscribeReport(7, nullptr));
  });
}

TEST_F(Devices, EachHasItsOwnMemory) {
  constexpr size_t kTotal = 8 << 20;
  void* all = nullptr;
  void* more = nullptr;
  ASSERT_OK(aclrtMallocAlign32(&all, kTotal, ACL_MEM_MALLOC_NORMAL_ONLY));
  EXPECT_EQ(free_memory(), 0);
  EXPECT_REFUSED(aclrtMalloc(&more, 1, ACL_MEM_MALLOC_HUGE_FIRST), 207001, "device 0",
                 "FOOTHILL_MEMORY");
  const Pinned takes_none_of_it(1 << 22, 0);

  ASSERT_OK(aclrtSetDevice(1));
  const DeviceBuffer some(1000);
  EXPECT_OK(aclrtFree(all));
  EXPECT_EQ(free_memory(), kTotal - 1000);
  ASSERT_OK(aclrtSetDevice(0));
  EXPECT_EQ(free_memory(), kTotal);

  size_t size = 0;
  EXPECT_REFUSED(aclrtGetMemInfo(ACL_DDR_MEM, &size, nullptr), 100000, "total");
  EXPECT_REFUSED(aclrtGetMemInfo(static_cast<aclrtMemAttr>(10), &size, &size), 100000,
                 "attr is 10");
}

TEST_F(Devices, WorkNeedsTheStreamsDeviceButAWaitDoesNot) {
  const CeilJob job;
  aclrtEvent event = make_event();
  EXPECT_OK(job.launch(stream()));
  ASSERT_OK(aclrtSetDevice(1));
  EXPECT_REFUSED(job.launch(stream()), 107003, "stream is on device 0", "aclrtSetDevice(0)");
  EXPECT_REFUSED(aclrtMemsetAsync(job.out_buffer.data(), 4, 0, 4, stream()), 107003, "device 0");
  EXPECT_REFUSED(aclrtRecordEvent(event, nullptr), 107003, "event is on device 0");
  EXPECT_OK(aclrtRecordEvent(event, stream()));
  EXPECT_OK(aclrtSynchronizeEvent(event));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_TRUE(job.is_done());
}

TEST_F(Devices, AWaitCoversEveryStreamOfOneDevice) {
  const CeilJob first;
  const CeilJob second;
  for (aclError (*wait)() : {aclrtSynchronizeDevice, +[] { return aclrtResetDeviceForce(0); }}) {
    ASSERT_OK(aclrtSetDevice(1));
    const Barrier on_another_device(nullptr);
    ASSERT_OK(aclrtSetDevice(0));
    first.clear_output();
    second.clear_output();
    EXPECT_OK(first.launch(stream()));
    EXPECT_OK(second.launch(nullptr));
    EXPECT_OK(wait());
    EXPECT_TRUE(first.is_done() && second.is_done());
    ASSERT_OK(aclrtSetDevice(1));
  }
}

TEST_F(Devices, AnothersMemoryNeedsPeerAccess) {
  const CeilJob job;
  ASSERT_OK(aclrtSetDevice(1));
  const DeviceBuffer near(job.out_buffer.size());
  const auto copy = [&] {
    return aclrtMemcpyAsync(near.data(), near.size(), job.out_buffer.data(), near.size(),
                            ACL_MEMCPY_DEVICE_TO_DEVICE, nullptr);
  };
  EXPECT_REFUSED(job.launch(nullptr), 161002, "self is on device 0", "aclrtDeviceEnablePeerAccess");
  EXPECT_REFUSED(copy(), 100000, "src is on device 0 and dst on device 1");

  int32_t possible = 0;
  EXPECT_OK(aclrtDeviceCanAccessPeer(&possible, 1, 0));
  EXPECT_EQ(possible, 1);
  for (const int32_t peer : {0, 0, 1}) EXPECT_OK(aclrtDeviceEnablePeerAccess(peer, 0));
  EXPECT_OK(job.launch(nullptr));
  EXPECT_OK(copy());
  EXPECT_OK(aclrtSynchronizeStream(nullptr));
  EXPECT_EQ(near.read<float>(), job.result);

  for (const int32_t peer : {0, 1}) EXPECT_OK(aclrtDeviceDisablePeerAccess(peer));
  EXPECT_REFUSED(copy(), 100000, "aclrtDeviceEnablePeerAccess");
  EXPECT_OK(CeilJob().launch(nullptr));
  EXPECT_REFUSED(aclrtDeviceEnablePeerAccess(0, 1), 100000, "flags is 1");
  EXPECT_REFUSED(aclrtDeviceEnablePeerAccess(3, 0), 107001, "peerDeviceId is 3");
  EXPECT_REFUSED(aclrtDeviceCanAccessPeer(&possible, 0, -1), 107001, "peerDeviceId is -1");
}

TEST_F(Devices, CapabilitiesDescribeTheMachine) {
  restart({{"FOOTHILL_THREADS", "5"}});
  int64_t value = 0;
  for (const aclDeviceInfo cores : {ACL_DEVICE_INFO_AI_CORE_NUM, ACL_DEVICE_INFO_VECTOR_CORE_NUM}) {
    EXPECT_OK(aclGetDeviceCapability(0, cores, &value));
    EXPECT_EQ(value, 5);
  }
  EXPECT_OK(aclGetDeviceCapability(0, ACL_DEVICE_INFO_L2_SIZE, &value));
  EXPECT_GE(value, 256 << 10);
  EXPECT_REFUSED(aclGetDeviceCapability(0, ACL_DEVICE_INFO_UNDEFINED, &value), 100000,
                 "deviceInfo is -1");
  EXPECT_REFUSED(aclGetDeviceCapability(UINT32_MAX, ACL_DEVICE_INFO_L2_SIZE, &value), 107001,
                 "4294967295");
}

using Contexts = Devices;

TEST_F(Contexts, ANewOneIsCurrentAndMayBeHandedOn) {
  aclrtContext created = nullptr;
  on_new_thread([&] {
    aclrtContext current = nullptr;
    EXPECT_EQ(aclrtGetCurrentContext(&current), 107002);
    EXPECT_OK(aclrtCreateContext(&created, 2));
    EXPECT_OK(aclrtGetCurrentContext(&current));
    EXPECT_EQ(current, created);
  });
  aclrtContext usual = nullptr;
  int32_t id = -1;
  EXPECT_OK(aclrtGetCurrentContext(&usual));
  for (const auto& [context, device] : {std::pair(created, 2), std::pair(usual, 0)}) {
    EXPECT_OK(aclrtSetCurrentContext(context));
    EXPECT_OK(aclrtGetDevice(&id));
    EXPECT_EQ(id, device);
  }
  EXPECT_REFUSED(aclrtDestroyContext(usual), 100000, "default");
  EXPECT_OK(aclrtDestroyContext(created));
}

TEST_F(Contexts, EachHasItsOwnDefaultStreamWhichItsEndFinishes) {
  const CeilJob job;
  const Barrier on_the_usual_default_stream(nullptr);
  aclrtContext context = nullptr;
  ASSERT_OK(aclrtCreateContext(&context, 0));
  EXPECT_OK(job.launch(nullptr));
  EXPECT_OK(aclrtDestroyContext(context));
  EXPECT_REFUSED(aclrtSynchronizeStream(nullptr), 107002, "context was destroyed");
  ASSERT_OK(aclrtSetDevice(0));
  EXPECT_TRUE(job.is_done());

  EXPECT_REFUSED(aclrtSetCurrentContext(context), 107002, "already destroyed");
  EXPECT_REFUSED(aclrtDestroyContext(context), 107002, "already destroyed");
  EXPECT_REFUSED(aclrtSetCurrentContext(stream()), 107002, "not an aclrtContext");
  EXPECT_REFUSED(aclrtSetCurrentContext(nullptr), 100000, "context is null");
  EXPECT_REFUSED(aclrtCreateContext(&context, 3), 107001, "deviceId is 3");
}

TEST_F(Contexts, OptionsAreOnOrOff) {
  EXPECT_OK(aclrtCtxSetSysParamOpt(ACL_OPT_DETERMINISTIC, 1));
  EXPECT_OK(aclrtCtxSetSysParamOpt(ACL_OPT_ENABLE_DEBUG_KERNEL, 0));
  EXPECT_OK(aclrtCtxSetSysParamOpt(ACL_OPT_STRONG_CONSISTENCY, 1));
  EXPECT_REFUSED(aclrtCtxSetSysParamOpt(aclSysParamOpt(3), 1), 100000, "opt is 3");
  EXPECT_REFUSED(aclrtCtxSetSysParamOpt(ACL_OPT_DETERMINISTIC, 2), 100000, "value is 2");
}

}  // namespace
}  // namespace foothill::test
