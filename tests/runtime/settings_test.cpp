// The FOOTHILL_* variables, as people type them, and the queries that report them.
#include <acl/acl.h>
#include <foothill/foothill.h>
#include <sched.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <string>
#include <utility>

#include "runtime/ceil_job.h"
#include "runtime/process.h"
#include "runtime/refusal.h"
#include "support/recent_error.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

std::vector<std::string> list(const char* (*name_at)(size_t)) {
  std::vector<std::string> names;
  while (const char* name = name_at(names.size())) names.emplace_back(name);
  return names;
}

std::string shouted(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::toupper(letter));
  return " " + text + "\t";
}

class Settings : public RuntimeTest {
 protected:
  // Also checks that the runtime starts once the value is mended.
  static void expect_invalid(const std::string& variable, const std::string& value, Words allowed) {
    SCOPED_TRACE(variable + "=" + value);
    ASSERT_OK(aclFinalize());
    {
      const ScopedEnvironment environment(Variables{{variable, value}});
      const int status = aclInit(nullptr);
      const std::string message = recent_error();
      EXPECT_EQ(status, 100000);
      EXPECT_TRUE(contains(message, {"aclInit", variable, value}));
      EXPECT_TRUE(contains(message, allowed));
    }
    ASSERT_OK(aclInit(nullptr));
  }

  bool launches_at_once() {
    const CeilJob job;
    EXPECT_OK(job.launch(stream()));
    return job.is_done();
  }
};

TEST_F(Settings, ChipNamesNeedNeitherPrefixNorCase) {
  for (const std::string model :
       {"310P", "310P1", "310P3", "910", "910A", "910B1", "910B2", "910B3", "910B4", "310B1",
        "310B4", "310P3Vir01", "310P3Vir08", "910ProA", "910ProB", "910PremiumA", "910B2C",
        "910B4-1", "910_9382"}) {
    const std::string name = "Ascend" + model;
    for (const std::string& typed : {name, model, shouted(name), "ascend" + model + "\r\n"}) {
      restart({{"FOOTHILL_SOC", typed}});
      EXPECT_STREQ(aclrtGetSocName(), name.c_str()) << typed;
    }
  }
}

TEST_F(Settings, TheDefaultChipIs910B3) {
  for (const char* typed : {"", "  ", "910B", "910b", "Ascend910B"}) {
    restart({{"FOOTHILL_SOC", typed}});
    EXPECT_STREQ(aclrtGetSocName(), "Ascend910B3") << typed;
  }
  restart({{"FOOTHILL_SOC", std::nullopt}});
  EXPECT_STREQ(aclrtGetSocName(), "Ascend910B3");
}

TEST_F(Settings, AnUnknownChipIsRefused) {
  for (const char* typed : {"Ascend", "910B5", "310", "910B33", "Ascend 910", "H100", "{}", "%s"}) {
    expect_invalid("FOOTHILL_SOC", typed, {"310P3", "910A", "910B3"});
  }
}

TEST_F(Settings, StreamsAreEagerUnlessLazy) {
  restart({{"FOOTHILL_STREAMS", std::nullopt}});
  EXPECT_TRUE(launches_at_once());
  for (const auto& [typed, eager] : {std::pair{"", true},
                                     {"eager", true},
                                     {" Eager", true},
                                     {"lazy", false},
                                     {"LAZY ", false}}) {
    restart({{"FOOTHILL_STREAMS", typed}});
    EXPECT_EQ(launches_at_once(), eager) << typed;
  }
  for (const char* typed : {"async", "1", "laz"}) {
    expect_invalid("FOOTHILL_STREAMS", typed, {"eager", "lazy"});
  }
}

TEST_F(Settings, ThreadsRunFrom1To1024) {
  for (const auto& [typed, count] : {std::pair{"1", 1}, {" 3 ", 3}, {"08", 8}, {"1024", 1024}}) {
    restart({{"FOOTHILL_THREADS", typed}});
    EXPECT_EQ(foothillGetThreadCount(), count) << typed;
  }
  for (const char* typed :
       {"0", "-1", "1025", "2.5", "4x", "1 2", "all", "4294967297", "99999999999999999999999"}) {
    expect_invalid("FOOTHILL_THREADS", typed, {"1024"});
  }
}

TEST_F(Settings, SimdIsTheBestTargetUnlessAnotherIsNamed) {
  const std::vector<std::string> available = list(foothillGetAvailableSimdTarget);
  ASSERT_FALSE(available.empty());
  EXPECT_EQ(available.back(), "scalar");

  restart({{"FOOTHILL_SIMD", ""}});
  EXPECT_STREQ(foothillGetSimdTarget(), available.front().c_str());
  for (const std::string& target : available) {
    restart({{"FOOTHILL_SIMD", shouted(target)}});
    EXPECT_STREQ(foothillGetSimdTarget(), target.c_str());
    EXPECT_EQ(list(foothillGetAvailableSimdTarget), available);
  }
  for (const char* target : {"avx512", "avx2", "neon", "sse2", "fast"}) {
    if (std::ranges::count(available, target) == 0) {
      expect_invalid("FOOTHILL_SIMD", target, {available.front(), "scalar"});
    }
  }
}

TEST_F(Settings, LogIsOnOrOff) { expect_invalid("FOOTHILL_LOG", "verbose", {"on", "off"}); }

TEST_F(Settings, DevicesAreCountedOrListed) {
  const auto count_with = [&](const char* installed, const char* visible) {
    restart({{"FOOTHILL_DEVICES", installed}, {"ASCEND_RT_VISIBLE_DEVICES", visible}});
    uint32_t count = 0;
    EXPECT_OK(aclrtGetDeviceCount(&count));
    return count;
  };
  EXPECT_EQ(count_with("", ""), 1);
  EXPECT_EQ(count_with(" 16\r\n", " "), 16);
  EXPECT_EQ(count_with("8", "7, 2 ,3,"), 3);
  EXPECT_EQ(count_with("", "4,5"), 2);
  restart({{"FOOTHILL_DEVICES", "4"}});
  for (const char* value : {"4", "0,0", "0 1", "0;1", "all", "0,-1"}) {
    expect_invalid("ASCEND_RT_VISIBLE_DEVICES", value, {"0 to 3", "FOOTHILL_DEVICES"});
  }
  for (const char* value : {"0", "17", "two", "1.5"})
    expect_invalid("FOOTHILL_DEVICES", value, {"16"});
}

TEST_F(Settings, MinusOneHidesEveryDevice) {
  ASSERT_OK(aclFinalize());
  const ScopedEnvironment environment(Variables{{"ASCEND_RT_VISIBLE_DEVICES", "-1"}});
  ASSERT_OK(aclInit(nullptr));
  uint32_t count = 1;
  EXPECT_OK(aclrtGetDeviceCount(&count));
  EXPECT_EQ(count, 0);
  EXPECT_REFUSED(aclrtSetDevice(0), 107001, "no device is visible");
}

TEST_F(Settings, MemoryTakesTheUsualUnits) {
  for (const char* value :
       {"1.5G", "1536m", " 1.5 GiB\r\n", "1.5gb", "1536Mi", "1572864K", "1610612736"}) {
    restart({{"FOOTHILL_MEMORY", value}});
    EXPECT_EQ(total_memory(), size_t{1536} << 20) << value;
  }
  for (const char* value :
       {"8", "0G", "-1G", "1,5G", "8X", "G", "nan", "inf", "513G", "1e9", "8G8"}) {
    expect_invalid("FOOTHILL_MEMORY", value, {"1M to 512G"});
  }
}

TEST_F(Settings, DevicesShareTheMachinesMemoryByDefault) {
  const size_t alone = total_memory();
  restart({{"FOOTHILL_DEVICES", "4"}});
  EXPECT_EQ(total_memory(), alone / 4);
}

TEST_F(Settings, FaultsNameACallAndItsNumber) {
  for (const char* value :
       {"3", "alloc", "alloc:0", "wait:-1", "malloc:1", "wait:1,wait:2", "wait=1"}) {
    expect_invalid("FOOTHILL_FAULT", value, {"alloc:N", "wait:N"});
  }
}

TEST_F(Settings, StoresAreAutoCachedOrStreaming) {
  expect_invalid("FOOTHILL_STORES", "fast", {"auto", "cached", "streaming"});
}

TEST_F(Settings, AValueWithALineBreakIsQuotedOnOneLine) {
  ASSERT_OK(aclFinalize());
  for (const char* variable :
       {"FOOTHILL_SOC", "FOOTHILL_THREADS", "FOOTHILL_SIMD", "FOOTHILL_LOG"}) {
    const ScopedEnvironment environment(Variables{{variable, "a\nb"}});
    EXPECT_REFUSED(aclInit(nullptr), 100000, variable, R"("a\nb")");
  }
}

TEST_F(Settings, HoldUntilTheRuntimeRestarts) {
  restart({{"FOOTHILL_SOC", "910A"}});
  const char* name = aclrtGetSocName();
  const ScopedEnvironment environment(Variables{{"FOOTHILL_SOC", "310P3"}});
  EXPECT_REFUSED(aclInit(nullptr), 100002, "aclInit");
  EXPECT_STREQ(aclrtGetSocName(), "Ascend910A");

  ASSERT_OK(aclFinalize());
  ASSERT_OK(aclInit(nullptr));
  EXPECT_STREQ(aclrtGetSocName(), "Ascend310P3");
  EXPECT_STREQ(name, "Ascend910A");
}

TEST(DefaultThreads, AreTheCoresThatTheProcessMayUse) {
  const ScopedEnvironment environment(
      {{"FOOTHILL_THREADS", ""}, {"OMP_NUM_THREADS", std::nullopt}});
  in_fresh_process([] {
    cpu_set_t cores;
    ASSERT_EQ(sched_getaffinity(0, sizeof cores, &cores), 0);
    EXPECT_EQ(foothillGetThreadCount(), CPU_COUNT(&cores));
  });
}

TEST(DefaultThreads, FollowOpenMp) {
  const ScopedEnvironment environment({{"FOOTHILL_THREADS", ""}, {"OMP_NUM_THREADS", "5"}});
  in_fresh_process([] { EXPECT_EQ(foothillGetThreadCount(), 5); });
}

TEST(LocalRanks, HaveADeviceEachAndShareTheMachine) {
  const ScopedEnvironment environment(
      {{"FOOTHILL_THREADS", ""}, {"OMP_NUM_THREADS", "1"}, {"TORCHELASTIC_RUN_ID", "none"}});
  in_fresh_process([] {
    cpu_set_t cores;
    ASSERT_EQ(sched_getaffinity(0, sizeof cores, &cores), 0);
    const auto devices_and_memory = [&](const Variables& variables) {
      const ScopedEnvironment job(variables);
      uint32_t devices = 0;
      size_t available = 0;
      size_t total = 0;
      EXPECT_OK(aclInit(nullptr));
      EXPECT_OK(aclrtSetDevice(0));
      EXPECT_OK(aclrtGetDeviceCount(&devices));
      EXPECT_OK(aclrtGetMemInfo(ACL_HBM_MEM, &available, &total));
      // torchrun's one thread gives way to a share of the cores.
      const bool is_pair = variables.contains("ASCEND_RT_VISIBLE_DEVICES");
      EXPECT_TRUE(!is_pair || foothillGetThreadCount() == std::max(CPU_COUNT(&cores) / 2, 1));
      EXPECT_OK(aclFinalize());
      return std::pair(devices, total);
    };
    const size_t machine = devices_and_memory({}).second;
    EXPECT_EQ(devices_and_memory({{"LOCAL_WORLD_SIZE", "4"}}), std::pair(4U, machine / 4));
    EXPECT_EQ(devices_and_memory({{"LOCAL_WORLD_SIZE", "4"}, {"FOOTHILL_DEVICES", "1"}}),
              std::pair(1U, machine / 4));
    EXPECT_EQ(devices_and_memory({{"LOCAL_WORLD_SIZE", "2"}, {"ASCEND_RT_VISIBLE_DEVICES", "5"}}),
              std::pair(1U, machine / 2));
    EXPECT_EQ(devices_and_memory({{"LOCAL_WORLD_SIZE", "32"}}), std::pair(16U, machine / 32));
    EXPECT_EQ(devices_and_memory({{"LOCAL_WORLD_SIZE", "many"}}), std::pair(1U, machine));
  });
}

TEST(InvalidSetting, FailsEveryCallThatWouldStartTheRuntime) {
  in_fresh_process([] {
    const ScopedEnvironment environment(Variables{{"FOOTHILL_SOC", "H100"}});
    EXPECT_NOT_CREATED(aclrtGetSocName(), "FOOTHILL_SOC", "H100");
    EXPECT_NOT_CREATED(foothillGetSimdTarget(), "FOOTHILL_SOC");
    EXPECT_REFUSED(foothillGetThreadCount(), 0, "FOOTHILL_SOC");
    EXPECT_REFUSED(aclrtSetDevice(0), 100000, "aclrtSetDevice", "FOOTHILL_SOC");
  });
}

TEST(Queries, TheVersionHasThreeNumbers) {
  EXPECT_TRUE(testing::internal::RE::FullMatch(foothillGetVersion(), R"([0-9]+\.[0-9]+\.[0-9]+)"));
}

TEST(Queries, EachOperatorIsListedOnce) {
  const std::vector<std::string> names = list(foothillGetOperatorName);
  EXPECT_EQ(std::set(names.begin(), names.end()).size(), names.size());
  EXPECT_EQ(std::ranges::count(names, "aclnnSigmoid"), 1);
  EXPECT_EQ(std::ranges::count(names, "aclnnInplaceCeil"), 1);
  EXPECT_EQ(foothillGetOperatorName(SIZE_MAX), nullptr);
  EXPECT_EQ(foothillGetAvailableSimdTarget(SIZE_MAX), nullptr);
}

}  // namespace
}  // namespace foothill::test
