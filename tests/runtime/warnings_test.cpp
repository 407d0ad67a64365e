// Settings that would have no effect are pointed out.
#include <acl/acl.h>
#include <unistd.h>

#include <cstdlib>
#include <string>
#include <utility>
#include <vector>

#include "runtime/ceil_job.h"
#include "runtime/process.h"
#include "runtime/refusal.h"
#include "support/environment.h"

namespace foothill::test {
namespace {

// What a run writes to stderr, with logging on.
std::string log_of_run(
    Variables variables, const Body& body = [] {}) {
  variables.emplace("FOOTHILL_LOG", "on");
  const ScopedEnvironment environment(variables);
  testing::internal::CaptureStderr();
  EXPECT_OK(aclInit(nullptr));
  EXPECT_OK(aclrtSetDevice(0));
  body();
  EXPECT_OK(aclFinalize());
  return testing::internal::GetCapturedStderr();
}

TEST(Warnings, AMisspeltVariableIsNamedOnceWithTheNearestSetting) {
  in_fresh_process([] {
    const std::pair<std::string, std::string> slips[] = {
        {"FOOTHILL_STREAM", "FOOTHILL_STREAMS"},
        {"foothill_soc", "FOOTHILL_SOC"},
        {"FOOTHIL_TRACE", "FOOTHILL_TRACE"},
        {"FOOTHILL_MEM", "FOOTHILL_MEMORY"},
        {"FOOTHILL_NUM_THREADS", "FOOTHILL_THREADS"},
        {"FOOTHILL_CHECKS", "FOOTHILL_CHECK"},
        {"ASCEND_RT_VISIBLE_DEVICE", "ASCEND_RT_VISIBLE_DEVICES"}};
    Variables variables = {{"FOOTHILL_\x1b[2J", "1"}};
    for (const auto& slip : slips) variables[slip.first] = "1";
    const std::string log = log_of_run(variables);
    for (const auto& [typed, meant] : slips) {
      const std::string line =
          std::string(typed).append("\" has no effect; the nearest setting is ").append(meant);
      EXPECT_TRUE(contains(log, {line + '\n'}));
    }
    EXPECT_EQ(log.find('\x1b'), std::string::npos);
    EXPECT_EQ(log_of_run(variables), "");
  });
}

TEST(Warnings, NoneForOtherVariablesOrWithLoggingOff) {
  in_fresh_process([] {
    EXPECT_EQ(
        log_of_run(
            {{"FOOTHILL_STREAM", "lazy"}, {"FOOTHILL_FAULT", "wait:1"}, {"FOOTHILL_LOG", "off"}}),
        "");
    Variables variables = {{"FOOTHILL_STREAM", ""}, {"FOOTHILL_STREAMS", "lazy"}};
    for (const char* name :
         {"FOOTHILL_CUDA", "FOOTHILL_PREFIX", "FOOTHILL_SWEEP", "FOOTHILL_WERROR", "Foothill_ROOT",
          "ASCEND_VISIBLE_DEVICES", "FOOTBALL"}) {
      variables[name] = "1";
    }
    const std::string log = log_of_run(variables);
    for (const auto& variable : variables)
      EXPECT_EQ(log.find('"' + variable.first + '"'), std::string::npos) << log;
  });
}

TEST(Warnings, AFaultThatIsNeverReachedIsNamedByFinalize) {
  in_fresh_process([] {
    const Body work = [] {
      const DeviceBuffer first(8);
      const DeviceBuffer second(8);
      EXPECT_REFUSED(aclrtSynchronizeDevice(), 507035, "FOOTHILL_FAULT");
    };
    const std::string log = log_of_run({{"FOOTHILL_FAULT", "alloc:3,wait:1"}}, work);
    EXPECT_TRUE(contains(log, {"alloc:3 was never reached: the count ended at 2"}));
    EXPECT_EQ(log.find("wait:1"), std::string::npos);
  });
}

[[noreturn]] void exit_after_one_wait() {
  setenv("FOOTHILL_LOG", "on", 1);
  setenv("FOOTHILL_FAULT", "wait:4", 1);
  std::exit(aclrtSetDevice(0) + aclrtSynchronizeDevice());
}

TEST(Warnings, AFaultThatIsNeverReachedIsNamedAtExit) {
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  EXPECT_EXIT(exit_after_one_wait(), testing::ExitedWithCode(0),
              "wait:4 was never reached: the count ended at 1");
}

}  // namespace
}  // namespace foothill::test
