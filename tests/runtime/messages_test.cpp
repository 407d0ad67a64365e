// aclGetRecentErrMsg, and the log on stderr.
#include <acl/acl.h>

#include <sstream>
#include <string>
#include <vector>

#include "runtime/ceil_job.h"
#include "runtime/process.h"
#include "runtime/refusal.h"
#include "support/recent_error.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

// The message has the id in it.
void fail_with(int32_t device_id) { EXPECT_EQ(aclrtSetDevice(device_id), 107001); }

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream input(text);
  for (std::string line; std::getline(input, line);) lines.push_back(line);
  return lines;
}

std::string stderr_of(const Body& body) {
  testing::internal::CaptureStderr();
  body();
  return testing::internal::GetCapturedStderr();
}

using Messages = RuntimeTest;

TEST_F(Messages, ReadingClearsThem) {
  EXPECT_EQ(aclGetRecentErrMsg(), nullptr);
  fail_with(7001);
  EXPECT_TRUE(contains(recent_error(), {"7001"}));
  EXPECT_EQ(aclGetRecentErrMsg(), nullptr);
}

TEST_F(Messages, OutliveLaterSuccesses) {
  fail_with(7001);
  EXPECT_EQ(aclrtSynchronizeStream(stream()), 0);
  EXPECT_TRUE(contains(recent_error(), {"7001"}));
}

TEST_F(Messages, ThoseThatProgramsPassOverGiveWayToTheNext) {
  void* address = nullptr;
  fail_with(7001);
  EXPECT_EQ(aclInit(nullptr), 100002);
  EXPECT_EQ(aclrtMalloc(&address, size_t{1} << 50, kPolicy), 207001);
  fail_with(7002);
  const std::vector<std::string> lines = lines_of(recent_error());
  ASSERT_EQ(lines.size(), 2U);
  EXPECT_TRUE(contains(lines[0], {"7002"}));
  EXPECT_TRUE(contains(lines[1], {"7001"}));
}

TEST_F(Messages, TheNewest16ComeNewestFirst) {
  for (int32_t id = 7001; id <= 7040; ++id) fail_with(id);
  const std::vector<std::string> lines = lines_of(recent_error());
  ASSERT_EQ(lines.size(), 16U);
  for (size_t i = 0; i < lines.size(); ++i) {
    EXPECT_TRUE(contains(lines[i], {std::to_string(7040 - i)}));
  }
}

TEST_F(Messages, TheTextLastsUntilTheNextRead) {
  fail_with(7001);
  const char* text = aclGetRecentErrMsg();
  ASSERT_NE(text, nullptr);
  const std::string copy = text;
  for (int32_t id = 8001; id <= 8040; ++id) fail_with(id);
  EXPECT_EQ(text, copy);
}

TEST_F(Messages, BelongToTheirThread) {
  fail_with(7001);
  on_new_thread([] {
    EXPECT_EQ(aclGetRecentErrMsg(), nullptr);
    EXPECT_REFUSED(aclrtSetDevice(7002), 107001, "7002");
    fail_with(7003);
  });
  const std::vector<std::string> lines = lines_of(recent_error());
  ASSERT_EQ(lines.size(), 1U);
  EXPECT_TRUE(contains(lines[0], {"7001"}));
}

TEST_F(Messages, StayOnOneLineWhateverTheyQuote) {
  ASSERT_OK(aclFinalize());
  EXPECT_REFUSED(aclInit("no\nsuch {} %s file"), 100003, "aclInit", "such {} %s file");
}

using Log = RuntimeTest;

TEST_F(Log, EachFailureIsOneLineByDefault) {
  for (const auto& typed : std::vector<std::optional<std::string>>{std::nullopt, "", " ON "}) {
    restart({{"FOOTHILL_LOG", typed}});
    const std::string log = stderr_of([] { fail_with(7001); });
    EXPECT_EQ(log, "foothill: " + recent_error() + "\n");
  }
}

TEST_F(Log, AnOperatorFailureIsLoggedOnce) {
  restart({{"FOOTHILL_LOG", "on"}, {"FOOTHILL_SOC", "310P3"}});
  const Tensor tensor = make_tensor(nullptr, ACL_BF16, {4});
  EXPECT_EQ(stderr_of([&] {
              uint64_t size = 0;
              aclOpExecutor* executor = nullptr;
              aclnnCeilGetWorkspaceSize(tensor.get(), tensor.get(), &size, &executor);
              aclGetRecentErrMsg();
            }),
            "foothill: aclnnCeil: self is BFLOAT16, which Ascend310P3 does not support "
            "(it takes FLOAT16, FLOAT, DOUBLE; Ascend910B3 takes BFLOAT16)\n");
}

TEST_F(Log, OffSilencesTheLineButKeepsTheMessage) {
  for (const char* typed : {"off", " Off\n"}) {
    restart({{"FOOTHILL_LOG", typed}});
    EXPECT_EQ(stderr_of([] { fail_with(7001); }), "");
    EXPECT_TRUE(contains(recent_error(), {"7001"}));
  }
}

TEST_F(Log, SuccessAndASecondInitAreSilent) {
  EXPECT_EQ(stderr_of([&] {
              restart({{"FOOTHILL_LOG", "on"}});
              EXPECT_OK(CeilJob().launch(stream()));
              EXPECT_EQ(aclInit(nullptr), 100002);
            }),
            "");
}

std::string log_before_start(const char* setting) {
  const ScopedEnvironment environment({{"FOOTHILL_LOG", setting}, {"FOOTHILL_SOC", "H100"}});
  return stderr_of([] {
    aclCreateScalar(nullptr, ACL_FLOAT);
    aclInit(nullptr);
  });
}

TEST(LogBeforeStart, IsWritten) {
  in_fresh_process([] {
    EXPECT_TRUE(
        contains(log_before_start("on"), {"foothill: aclCreateScalar", "foothill: aclInit"}));
  });
}

TEST(LogBeforeStart, CanBeSilenced) {
  in_fresh_process([] { EXPECT_EQ(log_before_start("off"), ""); });
}

}  // namespace
}  // namespace foothill::test
