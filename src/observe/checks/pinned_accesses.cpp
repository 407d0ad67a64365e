#include "observe/checks/pinned_accesses.h"

#include <utility>

#include "observe/fault_handler.h"
#include "observe/output_file.h"

namespace foothill::observe {
namespace {

void admit_blindness() {
  static constinit bool has_admitted = false;
  if (std::exchange(has_admitted, true)) return;
  print(
      "foothill: the program has set its own handler for SIGSEGV, so the checker cannot see host "
      "code touch pinned memory too soon; set that handler before aclInit\n");
}

}  // namespace

void PinnedAccesses::add(const Description& work, StreamId stream) {
  // Each splits one of the process's mappings, whose number is limited.
  constexpr size_t kMostGuards = 1024;
  if (checker_.pinned == nullptr || work.is_launch) return;
  for (const Touch& touch : work.touches) {
    if (work.uses[touch.use].location.owner != kPinnedHost || count_ == kMostGuards) continue;
    if (!has_fault_handler()) return admit_blindness();
    const Epoch epoch = order_.epoch_of(stream);
    // Its place comes first, since a guard that is not listed would never be lifted.
    auto& guards = guards_[epoch.actor];
    guards.emplace_back(epoch.tick, GuardedPinnedMemory::Guard());
    ++count_;
    if (const auto guard =
            checker_.pinned->guard(touch.region, touch.writes, is_from_torch_npu(work.site))) {
      guards.back().second = *guard;
    } else {
      guards.pop_back();
      --count_;
    }
  }
}

void PinnedAccesses::end_until(Epoch epoch) {
  const auto found = guards_.find(epoch.actor);
  if (found == guards_.end()) return;
  auto& guards = found->second;
  for (; !guards.empty() && guards.front().first <= epoch.tick; guards.pop_front(), --count_)
    checker_.pinned->lift(guards.front().second);
  if (guards.empty()) guards_.erase(found);
}

void PinnedAccesses::check(uintptr_t address, bool writes, const Site& site) {
  const auto access = std::make_shared<Description>(Description{site});
  access->touches.push_back({0, {address, 1}, writes, true});
  const auto conflicts = order_.add(access, {}, nullptr, HappensBefore::kNever);
  if (conflicts.empty()) return;
  const Description& work = *conflicts[0].earlier->work;
  const Touch& touch = *conflicts[0].earlier->touch;
  const StreamId stream = conflicts[0].other;
  checker_.reporter.report({Check::kMissingWait, "pinned", site, work.site}, [&] {
    const char* verb = writes ? "writes" : "reads";
    const MemoryUse& use = work.uses[touch.use];
    Finding finding = {
        fmt::format("host code {} pinned memory that {} {} on {}, and nothing has waited for that",
                    verb, work.site.function, touch.writes ? "writes" : "reads", name_of(stream)),
        {{fmt::format("host code {} byte {} of its allocation", verb,
                      address - address_of(use) + use.location.before),
          site},
         party(work, use, touch.writes, stream)},
        is_from_torch_npu(work.site)
            ? "synchronise the stream first, or leave out non_blocking=True"
            : fmt::format("call aclrtSynchronizeStream on {} first; the copy may run at any time "
                          "until then",
                          name_of(stream))};
    checker_.ledger.add_parties(address, finding.parties);
    return finding;
  });
}

}  // namespace foothill::observe
