#include "runtime/statistics.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <mutex>
#include <span>

namespace foothill {
namespace {

struct Tally {
  const char* name;
  int64_t launches;
  std::chrono::nanoseconds time;
};

// More than there are operators. A fixed table cannot fail, and outlives every static destructor.
constinit std::array<Tally, 1021> tallies{};
constinit std::mutex tallies_mutex;
constinit std::atomic<pid_t> counting_process = 0;

[[gnu::destructor]] void print_tallies() {
  if (counting_process != getpid()) return;  // nothing was counted, or this is a forked child
  const std::lock_guard lock(tallies_mutex);
  auto sorted = tallies;
  std::ranges::sort(sorted, std::greater(), &Tally::time);
  // Not fmt::print, which throws if stderr is closed.
  const auto print = [](const std::string& line) { std::fputs(line.c_str(), stderr); };
  print(fmt::format("foothill: {:<36} {:>10} {:>12} {:>12}\n", "operator", "launches", "total ms",
                    "mean us"));
  for (const Tally& tally : sorted) {
    if (tally.name == nullptr) continue;
    const auto time = static_cast<double>(tally.time.count());
    print(fmt::format("foothill: {:<36} {:>10} {:>12.3f} {:>12.3f}\n", tally.name, tally.launches,
                      time / 1e6, time / 1e3 / static_cast<double>(tally.launches)));
  }
}

}  // namespace

void Statistics::add(const char* name, std::chrono::nanoseconds time) noexcept {
  if (counting_process == 0) counting_process = getpid();
  const std::lock_guard lock(tallies_mutex);
  size_t index = reinterpret_cast<uintptr_t>(name) % tallies.size();
  while (tallies[index].name != nullptr && tallies[index].name != name) {
    index = (index + 1) % tallies.size();
  }
  tallies[index] = {name, tallies[index].launches + 1, tallies[index].time + time};
}

}  // namespace foothill
