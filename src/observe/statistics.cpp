#include "observe/statistics.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <vector>

#include "observe/output_file.h"

namespace foothill::observe {

void Statistics::ran(const Run& run, Clock::time_point start, Clock::time_point end) {
  Tally& tally = tallies_[run.work.site.function];
  ++tally.launches;
  tally.time += end - start;
}

void Statistics::exiting(bool /*is_orderly*/) {
  if (tallies_.empty()) return;
  std::vector<std::pair<const char*, Tally>> rows(tallies_.begin(), tallies_.end());
  std::ranges::sort(rows, std::greater(), [](const auto& row) { return row.second.time; });
  std::string text = fmt::format("foothill: {:<36} {:>10} {:>12} {:>12}\n", "call", "launches",
                                 "total ms", "mean us");
  for (const auto& [name, tally] : rows) {
    text += fmt::format("foothill: {:<36} {:>10} {:>12.3f} {:>12.3f}\n", name, tally.launches,
                        tally.time.count(),
                        tally.time.count() * 1e3 / static_cast<double>(tally.launches));
  }
  print(text);
}

}  // namespace foothill::observe
