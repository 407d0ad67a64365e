#include "core/container.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <string>

#include "core/text.h"

namespace foothill {
namespace {

namespace fs = std::filesystem;

// The numbers that a file starts with. No limit reads as 0 ("max", or no file) or as -1.
std::array<int64_t, 2> numbers_in(const fs::path& path) {
  std::ifstream file(path);
  file.imbue(std::locale::classic());
  std::array<int64_t, 2> numbers{};
  file >> numbers[0] >> numbers[1];
  return numbers;
}

void apply_group(const fs::path& group, ContainerLimits& limits) {
  const std::array<int64_t, 2> version_1 = {numbers_in(group / "cpu.cfs_quota_us")[0],
                                            numbers_in(group / "cpu.cfs_period_us")[0]};
  for (const auto& [quota, period] : {numbers_in(group / "cpu.max"), version_1}) {
    if (quota > 0 && period > 0) limits.cores = std::min(limits.cores, (quota - 1) / period + 1);
  }
  for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
    const int64_t bytes = numbers_in(group / name)[0];
    if (bytes > 0) limits.memory = std::min(limits.memory, bytes);
  }
}

}  // namespace

ContainerLimits ContainerLimits::read(const fs::path& root) {
  ContainerLimits limits;
  std::ifstream memberships(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string path;
  while (std::getline(memberships, id, ':') && std::getline(memberships, controllers, ':') &&
         std::getline(memberships, path)) {
    // Controllers that share a tree are mounted under their names in either order, and each name
    // alone is a link to that folder.
    std::vector<std::string_view> mounts = split(controllers, ",");
    if (mounts.size() != 1) mounts.emplace_back(controllers);
    if (controllers == "cpuacct,cpu") mounts.emplace_back("cpu,cpuacct");
    for (const std::string_view mount : mounts) {
      // Every ancestor's limit holds too. A container often sees its own group as the top one.
      fs::path group = root / "sys/fs/cgroup" / mount;
      apply_group(group, limits);
      for (const fs::path& name : fs::path(path).relative_path())
        apply_group(group /= name, limits);
    }
  }
  return limits;
}

}  // namespace foothill
