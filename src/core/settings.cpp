#include "core/settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <initializer_list>
#include <numeric>
#include <optional>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "core/quote.h"
#include "core/text.h"

namespace foothill {

std::string_view value_of(const char* variable) {
  const char* value = std::getenv(variable);
  return trimmed(value != nullptr ? value : "");
}

std::optional<int64_t> number_between(int64_t lowest, int64_t highest, std::string_view text) {
  int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  const bool whole = error == std::errc() && end == text.data() + text.size();
  return whole && number >= lowest && number <= highest ? std::optional(number) : std::nullopt;
}

namespace {

// The position of the variable's value among `choices`, of which the first is the default.
size_t read_choice(const char* variable, std::initializer_list<std::string_view> choices) {
  const std::string_view value = value_of(variable);
  if (value.empty()) return 0;
  const auto* found = std::ranges::find(choices, lower_case(value));
  if (found == choices.end()) {
    fail(Status::kInvalidParam, "{} is {}; it takes {}", variable, quote(value),
         fmt::format("{}", fmt::join(choices.begin(), choices.end(), ", ")));
  }
  return static_cast<size_t>(found - choices.begin());
}

bool read_switch(const char* variable, bool if_unset = false) {
  if (value_of(variable).empty()) return if_unset;
  return read_choice(variable, {"off", "on", "0", "1", "false", "true", "no", "yes"}) % 2 == 1;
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
  fail(Status::kInvalidParam, "FOOTHILL_SOC is {}, which is not a known chip; it takes {}",
       quote(value), fmt::format("{}", fmt::join(names, ", ")));
}

// 0 if unset.
int read_count(const char* variable, int most) {
  const std::string_view value = value_of(variable);
  if (value.empty()) return 0;
  const std::optional<int64_t> count = number_between(1, most, value);
  if (!count) {
    fail(Status::kInvalidParam, "{} is {}; it takes a whole number from 1 to {}", variable,
         quote(value), most);
  }
  return static_cast<int>(*count);
}

// torchrun and its kin set it. It is their variable, so no value of it is refused.
int read_local_ranks() {
  return static_cast<int>(number_between(1, INT32_MAX, value_of("LOCAL_WORLD_SIZE")).value_or(0));
}

// Unless FOOTHILL_DEVICES says otherwise, the devices that a launch script makes visible exist, or
// else one for each of its processes.
std::optional<std::vector<int>> read_devices() {
  const std::string_view value = value_of("ASCEND_RT_VISIBLE_DEVICES");
  int installed = read_count("FOOTHILL_DEVICES", kMaxDevices);
  if (value.empty() && installed == 0) installed = std::min(read_local_ranks(), kMaxDevices);
  if (value.empty() && installed == 0) return std::nullopt;
  std::vector<int> visible(value.empty() ? static_cast<size_t>(installed) : 0);
  std::iota(visible.begin(), visible.end(), 0);
  if (value == "-1") return visible;
  const int highest = (installed > 0 ? installed : kMaxDevices) - 1;
  for (const std::string_view part : split(value, ",")) {
    const std::optional<int64_t> id = number_between(0, highest, part);
    if (!id || std::ranges::count(visible, *id) > 0) {
      fail(Status::kInvalidParam,
           "ASCEND_RT_VISIBLE_DEVICES is {}; it takes different ids from 0 to {}, with commas "
           "between them{}",
           quote(value), highest,
           installed > 0 ? fmt::format(" (FOOTHILL_DEVICES is {})", installed) : "");
    }
    visible.push_back(static_cast<int>(*id));
  }
  return visible;
}

// Nothing if it is unset. `sizes` says which it takes.
std::optional<size_t> read_size(const char* variable, size_t least, const char* sizes) {
  const std::string_view value = value_of(variable);
  if (value.empty()) return std::nullopt;
  double number = -1;
  const char* end = value.data() + value.size();
  const char* unit = std::from_chars(value.data(), end, number, std::chars_format::fixed).ptr;
  const std::string given = lower_case(trimmed({unit, end}));
  double bytes = given.empty() || given == "b" ? number : -1;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    number *= 1024;
    if (given == prefix || given == prefix + "i" || given == prefix + "b" ||
        given == prefix + "ib") {
      bytes = number;
    }
  }
  if (std::isnan(bytes) || bytes < static_cast<double>(least) || bytes > kMaxDeviceMemory)
    fail(Status::kInvalidParam, "{} is {}; it takes a size from {}", variable, quote(value), sizes);
  return static_cast<size_t>(bytes);
}

// A dry run asks whether a job fits a card, so it never takes the machine's memory for the card's.
void apply_dry_run(Settings& settings) {
  constexpr size_t kUsualLimit = 1 << 20;
  settings.dry_run_limit =
      read_size("FOOTHILL_DRY_RUN_LIMIT", 0, "0 to 512G, such as 1M or 64K").value_or(kUsualLimit);
  settings.dry_run_report = value_of("FOOTHILL_DRY_RUN_REPORT");
  settings.backend = BackendKind::kCpu;
  settings.checks.bits.reset(index_of(Check::kNan));
  if (settings.memory == 0) settings.memory = settings.chip->memory;
  if (settings.memory == 0) {
    fail(Status::kInvalidParam,
         "FOOTHILL_MEMORY is not set, and a dry run does not know how much memory a card with {} "
         "has; set it to that of your card, such as 32G",
         settings.chip->name);
  }
}

FaultPlan read_faults() {
  const std::string_view value = value_of("FOOTHILL_FAULT");
  const std::string wanted = lower_case(value);
  FaultPlan plan;
  for (const std::string_view fault : split(wanted, ",")) {
    const std::vector<std::string_view> words = split(fault, ":");
    const bool known = words.size() == 2 && (words[0] == "alloc" || words[0] == "wait");
    const auto number = known ? number_between(1, INT64_MAX, words[1]) : std::nullopt;
    int64_t& entry = known && words[0] == "wait" ? plan.wait : plan.allocation;
    if (!number || entry != 0) {
      fail(Status::kInvalidParam,
           "FOOTHILL_FAULT is {}; it takes alloc:N, wait:N or one of each with a comma between, "
           "where N counts from 1",
           quote(value));
    }
    entry = *number;
  }
  return plan;
}

}  // namespace

Settings Settings::from_environment() {
  read_choice("FOOTHILL_LOG", {"on", "off"});
  Settings settings = {
      .backend = static_cast<BackendKind>(read_choice("FOOTHILL_BACKEND", {"cpu", "cuda"})),
      .chip = &read_chip(),
      .streams = static_cast<StreamPolicy>(read_choice("FOOTHILL_STREAMS", {"eager", "lazy"})),
      .stores =
          static_cast<StorePolicy>(read_choice("FOOTHILL_STORES", {"auto", "cached", "streaming"})),
      .threads = read_count("FOOTHILL_THREADS", kMaxThreads),
      .simd = lower_case(value_of("FOOTHILL_SIMD")),
      .devices = read_devices(),
      .local_ranks = std::max(read_local_ranks(), 1),
      .memory =
          read_size("FOOTHILL_MEMORY", kMinDeviceMemory, "1M to 512G, such as 8G, 1.5G or 256M")
              .value_or(0),
      .faults = read_faults(),
      .plans = {read_switch("FOOTHILL_FUSION", true), read_switch("FOOTHILL_PLANS"), false,
                read_switch("FOOTHILL_STRICT")},
      .statistics = read_switch("FOOTHILL_STATS"),
      .dry_run_limit = std::nullopt,
      .checks = CheckSet::parse(value_of("FOOTHILL_CHECK")),
      .suppressions = Suppression::read(std::string(value_of("FOOTHILL_SUPPRESSIONS"))),
      .check_log = std::string(value_of("FOOTHILL_CHECK_LOG")),
      .trace = std::string(value_of("FOOTHILL_TRACE")),
      .dry_run_report = "",
  };
  settings.plans.seeks_objections =
      settings.plans.is_strict || settings.checks.has(Check::kUnportable);
  if (read_switch("FOOTHILL_DRY_RUN")) apply_dry_run(settings);
  return settings;
}

bool logging_enabled() { return lower_case(value_of("FOOTHILL_LOG")) != "off"; }

}  // namespace foothill
