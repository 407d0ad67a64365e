// The failures that FOOTHILL_FAULT asks for.
#pragma once

#include <atomic>
#include <cstdint>

#include "core/error.h"
#include "core/settings.h"

namespace foothill {

class Faults {
 public:
  static void plan(FaultPlan plan);
  // At the end of a run, and once for each plan.
  static void log_unreached();

  // Fails if this is the one.
  static void count_allocation(size_t size) {
    if (counts_down(allocations_left)) {
      fail(Status::kOutOfDeviceMemory,
           "size is {} bytes; FOOTHILL_FAULT asked for this allocation to fail", size);
    }
  }

  static bool awaits_a_wait() { return waits_left.load(std::memory_order_relaxed) > 0; }
  // True if this is the one, which must report device_fault() once its work is done.
  static bool count_wait() { return counts_down(waits_left); }

  static Error device_fault() {
    return {Status::kDeviceFault, "FOOTHILL_FAULT asked for this wait to report a device fault"};
  }

 private:
  static bool counts_down(std::atomic<int64_t>& left) {
    return left.load(std::memory_order_relaxed) > 0 && left.fetch_sub(1) == 1;
  }

  static inline constinit FaultPlan planned = {};
  static inline constinit std::atomic<int64_t> allocations_left = 0;
  static inline constinit std::atomic<int64_t> waits_left = 0;
};

}  // namespace foothill
