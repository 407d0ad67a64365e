#include "runtime/observer.h"

#include <cstdio>

namespace foothill {

void Observers::install(std::vector<std::unique_ptr<Observer>> observers, bool time_calls) {
  installed.store(new List{std::move(observers), time_calls}, std::memory_order_release);
}

void Observers::admit_failure(const std::exception& error) noexcept {
  static bool has_admitted = false;
  if (std::exchange(has_admitted, true)) return;
  std::fprintf(stderr, "foothill: the checks and the trace are incomplete from here on: %s\n",
               error.what());
}

void ObservedCall::start_timing(const char* function) {
  if (!Observers::times_calls()) return;
  timed_ = function;
  start_ = Clock::now();
}

void ObservedCall::end() const noexcept { announce<&Observer::called>(timed_, start_, status_); }

}  // namespace foothill
