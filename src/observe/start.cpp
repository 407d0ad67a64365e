#include "observe/start.h"

#include <unistd.h>

#include <cstdlib>
#include <utility>

#include "core/cancellation.h"
#include "observe/checks/checks.h"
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

Backend& add_checker(const Settings& settings, Backend& real, ObserverList& observers) {
  auto reporter = std::make_unique<Reporter>(settings);
  auto ledger = std::make_unique<Ledger>();
  Backend& backend = settings.checks.has(Check::kHostAccess) ? *new HiddenMemory(real) : real;
  const Checker checker = {*reporter, *ledger, backend};
  observers.push_back(std::move(ledger));
  const auto add = [&](auto make, auto... checks) {
    if ((settings.checks.has(checks) || ...)) observers.push_back(make(checker));
  };
  add(check_bounds, Check::kOutOfBounds);
  add(check_lifetimes, Check::kUseAfterFree, Check::kExecutor);
  add(check_host_access, Check::kHostAccess);
  add(check_initialization, Check::kUninitialized);
  add(check_order, Check::kMissingWait, Check::kStreamRace);
  add(check_leaks, Check::kLeak);
  add(check_suspicions, Check::kSuspicious);
  add(check_nan, Check::kNan);
  add(check_workspaces, Check::kWorkspace);
  observers.push_back(std::move(reporter));  // its summary comes last
  return backend;
}

}  // namespace

Backend& start(const Settings& settings, Backend& backend) {
  if (chosen_backend != nullptr) return *chosen_backend;
  const NoCancellation no_cancellation;
  ObserverList observers;
  if (!settings.trace.empty()) observers.push_back(trace_to(settings.trace));
  if (settings.statistics) observers.push_back(std::make_unique<Statistics>());
  chosen_backend =
      settings.checks.bits.any() ? &add_checker(settings, backend, observers) : &backend;
  if (!observers.empty()) {
    Observers::install(std::move(observers), !settings.trace.empty());
    observed_process = getpid();
  }
  return *chosen_backend;
}

}  // namespace foothill::observe
