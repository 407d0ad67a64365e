#include "runtime/faults.h"

#include <cinttypes>
#include <cstdio>

#include "core/cancellation.h"
#include "runtime/runtime.h"

namespace foothill {
namespace {

// Of a plan that was made with logging on. The commands start the runtime with it off.
constinit std::atomic<bool> logs_unreached = false;

void log_if_left(const char* kind, int64_t planned, int64_t left) {
  if (left <= 0) return;
  std::fprintf(stderr,
               "foothill: FOOTHILL_FAULT's %s:%" PRId64
               " was never reached: the count ended at %" PRId64 "\n",
               kind, planned, planned - left);
}

// For a program that never calls aclFinalize. Its static destructors have run by now.
[[gnu::destructor]] void log_unreached_at_exit() {
  if (!Runtime::is_forked()) Faults::log_unreached();
}

}  // namespace

void Faults::plan(FaultPlan plan) {
  planned = plan;
  allocations_left = plan.allocation;
  waits_left = plan.wait;
  logs_unreached = logging_enabled();
}

void Faults::log_unreached() {
  if (!logs_unreached.exchange(false)) return;
  const NoCancellation no_cancellation;
  log_if_left("alloc", planned.allocation, allocations_left);
  log_if_left("wait", planned.wait, waits_left);
}

}  // namespace foothill
