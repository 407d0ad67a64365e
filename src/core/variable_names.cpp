#include "core/variable_names.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <numeric>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/quote.h"
#include "core/settings.h"
#include "core/text.h"

namespace foothill {
namespace {

constexpr std::string_view kVariablePrefix = "foothill_";

// What the library reads.
constexpr const char* kSettingNames[] = {"FOOTHILL_BACKEND",
                                         "FOOTHILL_CHECK",
                                         "FOOTHILL_CHECK_LOG",
                                         "FOOTHILL_DEVICES",
                                         "FOOTHILL_FAULT",
                                         "FOOTHILL_FUSION",
                                         "FOOTHILL_PLANS",
                                         "FOOTHILL_LOG",
                                         "FOOTHILL_MEMORY",
                                         "FOOTHILL_SIMD",
                                         "FOOTHILL_SOC",
                                         "FOOTHILL_STATS",
                                         "FOOTHILL_STORES",
                                         "FOOTHILL_STREAMS",
                                         "FOOTHILL_SUPPRESSIONS",
                                         "FOOTHILL_THREADS",
                                         "FOOTHILL_TRACE",
                                         "FOOTHILL_STRICT",
                                         "FOOTHILL_DRY_RUN",
                                         "FOOTHILL_DRY_RUN_LIMIT",
                                         "FOOTHILL_DRY_RUN_REPORT",
                                         "ASCEND_RT_VISIBLE_DEVICES"};

// After the prefix: what the build and the tests read, and what people and CMake call the place
// where a package lies.
constexpr std::string_view kOtherNames[] = {
    "autoload", "eigen",    "bench", "cuda",   "examples",  "gloo",    "install",         "libdw",
    "onednn",   "sanitize", "sweep", "tools",  "torch_dir", "vectors", "vendor_examples", "werror",
    "dir",      "home",     "path",  "prefix", "root",      "version"};

// Levenshtein's: the fewest letters to insert, remove or replace.
size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t replacing = diagonal + (letter != to[i - 1] ? 1 : 0);
      diagonal = std::exchange(row[i], std::min({replacing, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

// Null if the variable is a setting, or is not meant to be one.
const char* intended_setting(std::string_view variable) {
  const std::string name = lower_case(variable);
  const bool has_prefix = name.starts_with(kVariablePrefix);
  if (std::ranges::count(kSettingNames, variable) > 0 ||
      (has_prefix && std::ranges::count(kOtherNames, name.substr(kVariablePrefix.size())) > 0)) {
    return nullptr;
  }
  // Most variables are other programs', and this spares comparing them.
  if (!name.starts_with("fo") && !name.starts_with("as")) return nullptr;
  const auto distance = [&](const char* setting) {
    return edit_distance(name, lower_case(setting));
  };
  // A name that was cut short is nearest to what it starts.
  const char* nearest = std::ranges::min(kSettingNames, {}, [&](const char* setting) {
    return std::pair(!lower_case(setting).starts_with(name), distance(setting));
  });
  return has_prefix || distance(nearest) <= 2 ? nearest : nullptr;
}

}  // namespace

void warn_of_unknown_variables() {
  static constinit bool has_warned = false;
  if (!logging_enabled() || std::exchange(has_warned, true)) return;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const size_t equals = text.find('=');
    if (equals == std::string_view::npos || trimmed(text.substr(equals + 1)).empty()) continue;
    const std::string_view variable = text.substr(0, equals);
    if (const char* setting = intended_setting(variable)) {
      std::fprintf(stderr, "foothill: the variable %s has no effect; the nearest setting is %s\n",
                   quote(variable).c_str(), setting);
    }
  }
}

}  // namespace foothill
