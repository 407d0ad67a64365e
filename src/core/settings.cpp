#include "core/settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "core/error.h"

namespace foothill {
namespace {

// Not std::tolower, which follows the program's locale.
std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

// Without surrounding white space; empty if unset.
std::string_view value_of(const char* variable) {
  constexpr std::string_view kSpace = " \t\r\n";
  const char* value = std::getenv(variable);
  std::string_view text = value != nullptr ? value : "";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

// The position of the variable's value among `choices`, of which the first is the default.
size_t read_choice(const char* variable, std::initializer_list<std::string_view> choices) {
  const std::string_view value = value_of(variable);
  if (value.empty()) return 0;
  const auto* found = std::ranges::find(choices, lower_case(value));
  if (found == choices.end()) {
    fail(Status::kInvalidParam, "{} is {:?}; it takes {}", variable, value,
         fmt::format("{}", fmt::join(choices, ", ")));
  }
  return static_cast<size_t>(found - choices.begin());
}

const Chip& read_chip() {
  const std::string_view value = value_of("FOOTHILL_SOC");
  std::string wanted = lower_case(value);
  if (!wanted.starts_with("ascend")) wanted.insert(0, "ascend");
  if (value.empty() || wanted == "ascend910b") wanted = "ascend910b3";
  std::vector<std::string_view> names;
  for (const Chip& chip : kChips) {
    if (lower_case(chip.name) == wanted) return chip;
    names.emplace_back(chip.name);
  }
  fail(Status::kInvalidParam, "FOOTHILL_SOC is {:?}, which is not a known chip; it takes {}", value,
       fmt::format("{}", fmt::join(names, ", ")));
}

int read_threads() {
  const std::string_view value = value_of("FOOTHILL_THREADS");
  if (value.empty()) return 0;
  int threads = 0;
  const char* end = value.data() + value.size();
  if (std::from_chars(value.data(), end, threads).ptr != end || threads < 1 ||
      threads > kMaxThreads) {
    fail(Status::kInvalidParam, "FOOTHILL_THREADS is {:?}; it takes a whole number from 1 to {}",
         value, kMaxThreads);
  }
  return threads;
}

}  // namespace

Settings Settings::from_environment() {
  read_choice("FOOTHILL_LOG", {"on", "off"});
  return {
      .chip = &read_chip(),
      .streams = static_cast<StreamPolicy>(read_choice("FOOTHILL_STREAMS", {"eager", "lazy"})),
      .stores =
          static_cast<StorePolicy>(read_choice("FOOTHILL_STORES", {"auto", "cached", "streaming"})),
      .threads = read_threads(),
      .simd = lower_case(value_of("FOOTHILL_SIMD")),
  };
}

bool logging_enabled() { return lower_case(value_of("FOOTHILL_LOG")) != "off"; }

}  // namespace foothill
