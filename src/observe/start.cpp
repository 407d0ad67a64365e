#include "observe/start.h"

#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "core/cancellation.h"
#include "observe/checks/checks.h"
#include "observe/dry_run/accounts.h"
#include "observe/hidden_memory.h"
#include "observe/statistics.h"
#include "observe/trace.h"

namespace foothill::observe {
namespace {

using ObserverList = std::vector<std::unique_ptr<Observer>>;

constinit Backend* chosen_backend = nullptr;
constinit pid_t observed_process = 0;

// Programs release things in their libraries' destructors too. A handler that is added while those
// run comes after them all; on_exit, unlike atexit, is not tied to this library's own.
[[gnu::destructor]] void end_after_all_destructors() {
  if (observed_process != getpid()) return;  // nothing is observed, or this is a forked child
  on_exit([](int /*status*/, void* /*unused*/) { announce<&Observer::exiting>(true); }, nullptr);
}

// The back end inside the wrappers that the settings ask for. They last as long as the process.
struct Wrapped {
  Wrapped(const Settings& settings, Backend& real) : backend(&real) {
    const bool hides = settings.checks.has(Check::kHostAccess);
    // A GPU's driver has pinned its pages, and reads them by itself.
    if (hides && settings.checks.has(Check::kMissingWait) && real.traits().reaches_ordinary_memory)
      backend = pinned = new GuardedPinnedMemory(*backend);
    if (hides) backend = new HiddenMemory(*backend, pinned);
    if (settings.dry_run_limit)
      backend = skipping = new SkippingBackend(*backend, *settings.dry_run_limit);
  }

  Backend* backend;
  GuardedPinnedMemory* pinned = nullptr;
  SkippingBackend* skipping = nullptr;
};

void add_checks(const Settings& settings, Reporter& reporter, const Wrapped& wrapped,
                ObserverList& observers) {
  auto ledger = std::make_unique<Ledger>();
  const Checker checker = {reporter, *ledger, *wrapped.backend, wrapped.pinned};
  observers.push_back(std::move(ledger));
  const auto add = [&](auto make, auto... checks) {
    if ((settings.checks.has(checks) || ...)) observers.push_back(make(checker));
  };
  add(check_bounds, Check::kOutOfBounds);
  add(check_lifetimes, Check::kUseAfterFree, Check::kExecutor);
  add(check_host_access, Check::kHostAccess);
  add(check_initialization, Check::kUninitialized);
  add(check_order, Check::kMissingWait, Check::kStreamRace, Check::kEarlyFree,
      Check::kUnrecordedEvent);
  add(check_leaks, Check::kLeak);
  add(check_suspicions, Check::kSuspicious);
  add(check_overlaps, Check::kSuspicious, Check::kAliasing);
  add(check_portability, Check::kUnportable);
  add(check_failed_calls, Check::kFailedCall);
  add(check_nan, Check::kNan);
  add(check_workspaces, Check::kWorkspace);
}

}  // namespace

Backend& start(const Settings& settings, Backend& backend) {
  if (chosen_backend != nullptr) return *chosen_backend;
  const NoCancellation no_cancellation;
  ObserverList observers;
  if (!settings.trace.empty()) observers.push_back(trace_to(settings.trace));
  if (settings.statistics) observers.push_back(std::make_unique<Statistics>());
  // The files are opened first, since a refusal of one must leave no wrapper behind.
  auto reporter = settings.checks.bits.any() ? std::make_unique<Reporter>(settings) : nullptr;
  auto report_file = settings.dry_run_report.empty()
                         ? nullptr
                         : std::make_unique<DryRunFile>(settings.dry_run_report);
  const Wrapped wrapped(settings, backend);
  if (reporter != nullptr) {
    add_checks(settings, *reporter, wrapped, observers);
    observers.push_back(std::move(reporter));  // its summary follows the checks' last findings
  }
  if (wrapped.skipping != nullptr)
    observers.push_back(account_for_dry_run(settings, *wrapped.skipping, std::move(report_file)));
  chosen_backend = wrapped.backend;
  if (!observers.empty()) {
    Observers::install(std::move(observers), !settings.trace.empty());
    observed_process = getpid();
  }
  return *chosen_backend;
}

}  // namespace foothill::observe
