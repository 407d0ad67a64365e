// Each check is an observer in a file of its own. None knows an operator.
#pragma once

#include <fmt/format.h>

#include <memory>

#include "observe/guarded_pinned_memory.h"
#include "observe/ledger.h"
#include "observe/reporter.h"

namespace foothill::observe {

inline uintptr_t address_of(const MemoryUse& use) {
  return reinterpret_cast<uintptr_t>(use.address);
}

struct Checker {
  Reporter& reporter;
  const Ledger& ledger;
  Backend& backend;
  GuardedPinnedMemory* pinned;  // null unless host code is watched
};

class CheckObserver : public Observer, protected Checker {
 public:
  explicit CheckObserver(const Checker& checker) : Checker(checker) {}

 protected:
  // Adds who allocated the memory, unless that is the program's own.
  void add_allocation(const MemoryUse& use, Finding& finding) const {
    if (use.location.kind != Location::Kind::kHost)
      ledger.add_parties(address_of(use), finding.parties);
  }
};

std::unique_ptr<Observer> check_bounds(const Checker& checker);
std::unique_ptr<Observer> check_lifetimes(const Checker& checker);  // of executors too
std::unique_ptr<Observer> check_host_access(const Checker& checker);
std::unique_ptr<Observer> check_initialization(const Checker& checker);
// Missing waits, races, early frees, and waits for an event that has no record.
std::unique_ptr<Observer> check_order(const Checker& checker);
std::unique_ptr<Observer> check_leaks(const Checker& checker);
std::unique_ptr<Observer> check_suspicions(const Checker& checker);
std::unique_ptr<Observer> check_overlaps(const Checker& checker);  // suspicious ones, and aliasing
std::unique_ptr<Observer> check_nan(const Checker& checker);
std::unique_ptr<Observer> check_workspaces(const Checker& checker);
std::unique_ptr<Observer> check_failed_calls(const Checker& checker);
std::unique_ptr<Observer> check_portability(const Checker& checker);

}  // namespace foothill::observe
