// The kinds of mistake that the checker finds, and how a user chooses among them.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace foothill {

enum class Check : uint8_t {
  kOutOfBounds,
  kUseAfterFree,
  kHostAccess,
  kUninitialized,
  kMissingWait,
  kStreamRace,
  kExecutor,
  kLeak,
  kSuspicious,
  kNan,
  kWorkspace,
  kEarlyFree,
  kFailedCall,
  kAliasing,
  kUnrecordedEvent,
  kUnportable,
};

inline constexpr std::array<std::string_view, 16> kCheckNames = {
    "out-of-bounds", "use-after-free", "host-access", "uninitialized", "missing-wait",
    "stream-race",   "executor",       "leak",        "suspicious",    "nan",
    "workspace",     "early-free",     "failed-call", "aliasing",      "unrecorded-event",
    "unportable"};

constexpr size_t index_of(Check check) { return static_cast<size_t>(check); }
constexpr std::string_view name_of(Check check) { return kCheckNames[index_of(check)]; }
constexpr bool is_warning(Check check) {
  return check == Check::kLeak || check == Check::kSuspicious || check >= Check::kEarlyFree;
}

struct CheckSet {
  // From the value of FOOTHILL_CHECK. Fails on an invalid one.
  static CheckSet parse(std::string_view value);

  [[nodiscard]] bool has(Check check) const { return bits[index_of(check)]; }

  std::bitset<kCheckNames.size()> bits;
};

struct Suppression {
  // From the file that FOOTHILL_SUPPRESSIONS names. Fails on an invalid one.
  static std::vector<Suppression> read(const std::string& path);

  // Whether the pattern is found anywhere in the text, in any letter case.
  [[nodiscard]] bool matches(std::string_view text) const;

  CheckSet checks;
  std::vector<std::string> pieces;  // of the pattern, between its stars, in lower case
};

}  // namespace foothill
