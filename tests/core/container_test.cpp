#include "core/container.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <map>
#include <string>
#include <utility>

namespace foothill {
namespace {

using Limits = std::pair<int64_t, int64_t>;  // cores and bytes

// Files are named from /sys/fs/cgroup.
Limits limits_with(const std::string& memberships, std::map<std::string, std::string> files) {
  const std::filesystem::path root =
      testing::TempDir() + "foothill-root-" + std::to_string(getpid());
  files["../../../proc/self/cgroup"] = memberships;
  for (const auto& [name, text] : files) {
    const std::filesystem::path path = (root / "sys/fs/cgroup" / name).lexically_normal();
    create_directories(path.parent_path());
    std::ofstream(path) << text;
  }
  const ContainerLimits limits = ContainerLimits::read(root);
  remove_all(root);
  return {limits.cores, limits.memory};
}

TEST(Container, NoFilesAndMaxMeanNoLimit) {
  const Limits none = {INT64_MAX, INT64_MAX};
  EXPECT_EQ(limits_with("", {}), none);
  EXPECT_EQ(limits_with("0::/\n", {{"cpu.max", "max 100000\n"}, {"memory.max", "max\n"}}), none);
  EXPECT_EQ(limits_with("4:cpu:/\n",
                        {{"cpu/cpu.cfs_quota_us", "-1\n"}, {"cpu/cpu.cfs_period_us", "100000\n"}}),
            none);
}

TEST(Container, AQuotaIsRoundedUpToWholeCores) {
  EXPECT_EQ(limits_with("0::/\n", {{"cpu.max", "250000 100000\n"}, {"memory.max", "8589934592\n"}}),
            Limits(3, int64_t{8} << 30));
}

TEST(Container, TheTightestAncestorCounts) {
  EXPECT_EQ(limits_with("0::/pods/one:two\n", {{"pods/cpu.max", "50000 100000\n"},
                                               {"pods/memory.max", "9000\n"},
                                               {"pods/one:two/cpu.max", "400000 100000\n"},
                                               {"pods/one:two/memory.max", "7000\n"},
                                               {"pods/other/memory.max", "1\n"}}),
            Limits(1, 7000));
}

// Docker shows the host's path for the group, and mounts the group itself at the top.
TEST(Container, VersionOneHasATreeForEachController) {
  EXPECT_EQ(limits_with("9:memory:/docker/abc\n4:cpu,cpuacct:/docker/abc\n",
                        {{"cpu,cpuacct/cpu.cfs_quota_us", "200000\n"},
                         {"cpu,cpuacct/cpu.cfs_period_us", "100000\n"},
                         {"memory/memory.limit_in_bytes", "4096\n"}}),
            Limits(2, 4096));
}

TEST(Container, ASharedTreeIsFoundUnderAnyOfItsNames) {
  for (const std::string listed : {"cpu,cpuacct", "cpuacct,cpu"}) {
    for (const std::string& folder : {listed, std::string("cpu,cpuacct"), std::string("cpu")}) {
      const Limits limits =
          limits_with("4:" + listed + ":/job\n", {{folder + "/job/cpu.cfs_quota_us", "300000\n"},
                                                  {folder + "/job/cpu.cfs_period_us", "100000\n"}});
      EXPECT_EQ(limits.first, 3) << listed << " in " << folder;
    }
  }
}

}  // namespace
}  // namespace foothill
