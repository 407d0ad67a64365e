// The environment variables that Foothill reads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/checks.h"
#include "core/chip.h"

namespace foothill {

enum class BackendKind : uint8_t { kCpu, kCuda };

enum class StreamPolicy : uint8_t { kEager, kLazy };

// How a large output is written: through the cache, or around it.
enum class StorePolicy : uint8_t { kAuto, kCached, kStreaming };

inline constexpr int kMaxThreads = 1024;
inline constexpr int kMaxDevices = 16;
inline constexpr size_t kMinDeviceMemory = size_t{1} << 20;
inline constexpr size_t kMaxDeviceMemory = size_t{512} << 30;

// Which allocation and which wait are to fail, counting from 1. 0 means none.
struct FaultPlan {
  int64_t allocation = 0;
  int64_t wait = 0;
};

// What phase one heeds. It is aligned so that an atomic one needs no lock.
struct alignas(4) PlanSettings {
  bool fuses;
  bool prints;
  // Whether a call is held against the evidence of what the chip refuses, and is then refused.
  bool seeks_objections;
  bool is_strict;
};

struct Settings {
  // Fails on an invalid value.
  static Settings from_environment();

  [[nodiscard]] int device_count() const { return devices ? static_cast<int>(devices->size()) : 1; }

  BackendKind backend;
  const Chip* chip;
  StreamPolicy streams;
  StorePolicy stores;
  int threads;       // 0 leaves the choice to the back end
  std::string simd;  // in lower case; the back end checks it, and chooses if it is empty
  // The ids of the devices that the program sees. With none named, the back end's own are meant.
  std::optional<std::vector<int>> devices;
  int local_ranks;  // the processes of a job that share this machine
  size_t memory;    // of each device; 0 shares out the machine's
  FaultPlan faults;
  PlanSettings plans;
  bool statistics;
  // In a dry run, work is skipped if one of its tensors has more bytes than this.
  std::optional<size_t> dry_run_limit;
  CheckSet checks;
  std::vector<Suppression> suppressions;
  // Files to write; empty for none.
  std::string check_log;
  std::string trace;
  std::string dry_run_report;
};

// Less the spaces around it. Empty if it is unset.
std::string_view value_of(const char* variable);
// Nothing unless the text is such a whole number.
std::optional<int64_t> number_between(int64_t lowest, int64_t highest, std::string_view text);

// Read at each use, since a call can fail before the runtime starts.
bool logging_enabled();

}  // namespace foothill
