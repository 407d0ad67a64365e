// Starting and stopping the runtime, its configuration file, and devices.
#include <acl/acl.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <string>

#include "runtime/ceil_job.h"
#include "runtime/process.h"
#include "runtime/refusal.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

void expect_an_operator_to_run() {
  ASSERT_OK(aclrtSetDevice(0));
  const CeilJob job;
  EXPECT_OK(job.launch(nullptr));
  EXPECT_OK(aclrtSynchronizeStream(nullptr));
  EXPECT_TRUE(job.is_done());
}

using LifeCycle = RuntimeTest;

TEST_F(LifeCycle, SecondInitDoesNoHarm) {
  const CeilJob job;
  EXPECT_OK(job.launch(stream()));
  EXPECT_REFUSED(aclInit(nullptr), 100002, "aclInit");
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_TRUE(job.is_done());
}

TEST_F(LifeCycle, SecondFinalizeIsRefused) {
  EXPECT_OK(aclFinalize());
  EXPECT_REFUSED(aclFinalize(), 100037, "aclFinalize");
}

TEST_F(LifeCycle, FreesAndDestroysSucceedAfterFinalize) {
  CeilJob job;
  aclOpExecutor* executor = job.plan_repeatable();
  void* data = nullptr;
  ASSERT_OK(aclrtMalloc(&data, 16, kPolicy));
  ASSERT_OK(aclFinalize());

  EXPECT_OK(aclDestroyAclOpExecutor(executor));
  EXPECT_OK(aclDestroyTensor(job.self.release()));
  EXPECT_OK(aclrtFree(data));
  EXPECT_OK(aclrtDestroyStream(stream()));
}

TEST_F(LifeCycle, WorkIsRefusedFromFinalizeUntilInit) {
  const CeilJob job;
  aclOpExecutor* planned = job.plan();
  ASSERT_OK(aclFinalize());

  void* created = nullptr;
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  EXPECT_REFUSED(aclrtSetDevice(0), 100001, "aclrtSetDevice", "aclInit");
  EXPECT_REFUSED(aclrtMalloc(&created, 16, kPolicy), 100001, "aclrtMalloc", "aclInit");
  EXPECT_REFUSED(aclrtCreateStream(&created), 100001, "aclrtCreateStream");
  EXPECT_REFUSED(aclrtSynchronizeStream(stream()), 100001, "aclrtSynchronizeStream");
  EXPECT_REFUSED(aclrtMemcpy(job.out_buffer.data(), 4, &size, 4, ACL_MEMCPY_DEFAULT), 100001,
                 "aclrtMemcpy");
  EXPECT_REFUSED(aclnnCeilGetWorkspaceSize(job.self.get(), job.out.get(), &size, &executor), 100001,
                 "aclnnCeil");
  EXPECT_REFUSED(aclnnCeil(nullptr, 0, planned, stream()), 100001, "aclnnCeil");
  EXPECT_EQ(created, nullptr);
  EXPECT_EQ(executor, nullptr);

  ASSERT_OK(aclInit(nullptr));
  expect_an_operator_to_run();
  EXPECT_TRUE(job.is_untouched());
  EXPECT_OK(aclDestroyAclOpExecutor(planned));
}

TEST_F(LifeCycle, AclnnInitAndFinalizeLeaveTheRuntimeUsable) {
  EXPECT_OK(aclnnInit(nullptr));
  expect_an_operator_to_run();
  EXPECT_OK(aclnnFinalize());
  expect_an_operator_to_run();
}

TEST(FirstCall, FinalizeWithoutInitIsRefused) {
  in_fresh_process([] { EXPECT_REFUSED(aclFinalize(), 100001, "aclFinalize", "aclInit"); });
}

TEST(FirstCall, InitIsOptional) { in_fresh_process(expect_an_operator_to_run); }

TEST(FirstCall, InitMayFollowAQuery) {
  in_fresh_process([] {
    EXPECT_NE(aclrtGetSocName(), nullptr);
    EXPECT_OK(aclInit(nullptr));
    EXPECT_OK(aclFinalize());
  });
}

TEST(FirstCall, InitDoesNotSetADevice) {
  in_fresh_process([] {
    ASSERT_OK(aclInit(nullptr));
    void* data = nullptr;
    EXPECT_REFUSED(aclrtMalloc(&data, 16, kPolicy), 107002, "aclrtSetDevice");
  });
}

class ConfigFile : public RuntimeTest {
 protected:
  void SetUp() override {
    RuntimeTest::SetUp();
    ASSERT_OK(aclFinalize());
  }

  void TearDown() override {
    std::remove(path());
    RuntimeTest::TearDown();
  }

  const char* path() const { return path_.c_str(); }

  const char* containing(const std::string& text) const {
    std::ofstream(path_) << text;
    return path();
  }

 private:
  std::string path_ = testing::TempDir() + "foothill-" + std::to_string(getpid()) + ".json";
};

TEST_F(ConfigFile, MayBeAnEmptyString) { EXPECT_OK(aclInit("")); }

TEST_F(ConfigFile, MayNameADeviceForThreadsThatSetNone) {
  const ScopedEnvironment devices(Variables{{"FOOTHILL_DEVICES", "2"}});
  ASSERT_OK(aclInit(containing(R"({"defaultDevice": {"default_device": "1"}})")));
  on_new_thread([] {
    int32_t id = -1;
    EXPECT_EQ(aclrtGetDevice(&id), 107002) << "asking is no need";
    EXPECT_GT(total_memory(), 0U);
    EXPECT_OK(aclrtGetDevice(&id));
    EXPECT_EQ(id, 1);
    expect_an_operator_to_run();
    EXPECT_OK(aclrtGetDevice(&id));
    EXPECT_EQ(id, 0);
  });
  ASSERT_OK(aclFinalize());
  ASSERT_OK(aclInit(nullptr));
  EXPECT_REFUSED(aclrtSynchronizeDevice(), 107002, "no device");
}

TEST_F(ConfigFile, TheDefaultDeviceMustBeOne) {
  for (const std::string value : {R"("")", R"("-1")", R"("0x")", "0.5", "null", "4294967296"}) {
    EXPECT_REFUSED(aclInit(containing(R"({"defaultDevice": {"default_device": )" + value + "}}")),
                   100008, "default_device", value);
  }
  EXPECT_REFUSED(aclInit(containing(R"({"defaultDevice": 0})")), 100008, "default_device");
  const std::string nested = std::string(200'000, '[') + std::string(200'000, ']');
  EXPECT_REFUSED(aclInit(containing(R"({"defaultDevice": {"default_device": )" + nested + "}}")),
                 100008, "default_device");
  ASSERT_OK(aclInit(containing(R"({"defaultDevice": {"default_device": 5}})")));
  EXPECT_REFUSED(aclrtSynchronizeDevice(), 107001, "default_device in aclInit's file is 5");
}

TEST_F(ConfigFile, OtherKeysHaveNoEffect) {
  for (const char* text : {"{}", "{ }\r\n", "\xEF\xBB\xBF{}", "// Settings\n{ /* none */ }",
                           R"({"dump": {"dump_list": [1.5, null, "é"]}})"}) {
    EXPECT_OK(aclInit(containing(text))) << text;
    expect_an_operator_to_run();
    EXPECT_OK(aclFinalize());
  }
}

TEST_F(ConfigFile, MustBeReadable) {
  EXPECT_REFUSED(aclInit(path()), 100003, "aclInit", path());
  EXPECT_REFUSED(aclInit(testing::TempDir().c_str()), 100003, "aclInit");
  EXPECT_REFUSED(aclnnInit(path()), 100003, "aclnnInit", path());
}

TEST_F(ConfigFile, MustBeJson) {
  for (const std::string text : {"{", "{'a': 1}", "{} {}", "dump = on", "\xff\xfe"}) {
    EXPECT_REFUSED(aclInit(containing(text)), 100006, "aclInit", path()) << text;
  }
  EXPECT_REFUSED(aclInit(containing(std::string(500'000, '['))), 100006, "aclInit", path());
}

TEST_F(ConfigFile, AnotherEncodingOrNoTextIsNamedAsTheCause) {
  const std::string utf16 = {'\xFF', '\xFE', '{', '\0', '}', '\0'};
  EXPECT_REFUSED(aclInit(containing(utf16)), 100006, "UTF-8");
  EXPECT_REFUSED(aclInit(containing("{\"path\": \"\xCA\xFD\xBE\xDD\"}")), 100006, "UTF-8");
  EXPECT_REFUSED(aclInit(containing("")), 100006, "line 1, column 1");
}

TEST_F(ConfigFile, MayHoldOneMebibyte) {
  const std::string largest = "{}" + std::string((1 << 20) - 2, ' ');
  EXPECT_REFUSED(aclInit(containing(largest + ' ')), 100005, "aclInit", path());
  EXPECT_OK(aclInit(containing(largest)));
}

TEST_F(ConfigFile, ARefusedOneStartsNothing) {
  EXPECT_REFUSED(aclInit(containing("{")), 100006, "aclInit");
  EXPECT_REFUSED(aclrtSetDevice(0), 100001, "aclrtSetDevice");
  EXPECT_OK(aclInit(nullptr));
}

using Device = RuntimeTest;

TEST_F(Device, OnlyZeroExistsByDefault) {
  for (const int32_t id : {1, -1, INT32_MAX, INT32_MIN}) {
    EXPECT_REFUSED(aclrtSetDevice(id), 107001, "aclrtSetDevice", std::to_string(id));
    EXPECT_REFUSED(aclrtResetDevice(id), 107001, "aclrtResetDevice", std::to_string(id));
  }
  EXPECT_OK(aclrtSynchronizeStream(stream()));
}

TEST_F(Device, AThreadWithoutOneCannotWork) {
  const CeilJob job;
  aclOpExecutor* executor = job.plan();
  on_new_thread([&] {
    void* created = nullptr;
    const float value = 1;
    EXPECT_REFUSED(aclrtSetDevice(1), 107001, "aclrtSetDevice");
    EXPECT_REFUSED(aclrtMalloc(&created, 16, kPolicy), 107002, "aclrtMalloc", "aclrtSetDevice");
    EXPECT_REFUSED(aclrtCreateStream(&created), 107002, "aclrtCreateStream", "aclrtSetDevice");
    EXPECT_REFUSED(aclrtMemcpy(job.out_buffer.data(), 4, &value, 4, ACL_MEMCPY_DEFAULT), 107002,
                   "aclrtMemcpy", "aclrtSetDevice");
    EXPECT_REFUSED(aclnnCeil(nullptr, 0, executor, stream()), 107002, "aclnnCeil",
                   "aclrtSetDevice");
    EXPECT_REFUSED(aclrtSynchronizeStream(stream()), 107002, "aclrtSynchronizeStream",
                   "aclrtSetDevice");
    EXPECT_EQ(created, nullptr);
  });
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_TRUE(job.is_untouched());
  EXPECT_OK(aclDestroyAclOpExecutor(executor));
}

TEST_F(Device, AThreadWithoutOneCanDescribePlanFreeAndDestroy) {
  const CeilJob job;
  void* data = nullptr;
  ASSERT_OK(aclrtMalloc(&data, 16, kPolicy));
  EXPECT_OK(job.launch(stream()));
  on_new_thread([&] {
    EXPECT_OK(aclDestroyTensor(make_tensor(data, ACL_FLOAT, {4}).release()));
    EXPECT_OK(aclDestroyAclOpExecutor(job.plan()));
    EXPECT_OK(aclrtDestroyStream(stream()));
    EXPECT_OK(aclrtFree(data));
  });
  EXPECT_TRUE(job.is_done());
}

TEST_F(Device, ResetsLeaveEverythingUsable) {
  const CeilJob job;
  for (int i = 0; i < 3; ++i) EXPECT_OK(aclrtResetDevice(0));
  EXPECT_OK(job.launch(stream()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_TRUE(job.is_done());
  EXPECT_OK(aclrtDestroyStream(make_stream()));
}

}  // namespace
}  // namespace foothill::test
