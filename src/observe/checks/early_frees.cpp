#include "observe/checks/early_frees.h"

namespace foothill::observe {

void EarlyFrees::add(const SharedDescription& work, StreamId stream) {
  constexpr size_t kMostLoose = 1 << 14;
  const auto keep = [&](uintptr_t address, const Touch* touch) {
    if (loose_.size() == kMostLoose) loose_.clear();
    loose_[{address, stream.number}] = {work, touch, stream, order_.epoch_of(stream)};
  };
  for (const Touch& touch : work->touches) {
    if (!touch.is_exact) keep(touch.region.begin(), &touch);
  }
  if (work->workspace.address != nullptr && work->workspace.size > 0)
    keep(reinterpret_cast<uintptr_t>(work->workspace.address), nullptr);
}

void EarlyFrees::check(const Allocation& allocation) {
  const auto free = std::make_shared<Description>();
  free->touches.push_back(
      {0, {allocation.begin, static_cast<int64_t>(allocation.size)}, true, true});
  const auto conflicts = order_.add(free, {}, nullptr, HappensBefore::kNever);
  bool is_early = !conflicts.empty();
  if (is_early) {
    const auto& [touch, earlier, stream] = conflicts[0];
    report(allocation, {earlier->work, earlier->touch, stream}, free->site);
  }
  const auto end = loose_.lower_bound({allocation.end(), INT64_MIN});
  for (auto use = loose_.lower_bound({allocation.begin, INT64_MIN}); use != end;
       use = loose_.erase(use)) {
    if (order_.is_pending(use->second.epoch) && !std::exchange(is_early, true))
      report(allocation, use->second, free->site);
  }
}

void EarlyFrees::report(const Allocation& allocation, const Use& use, const Site& site) const {
  const Description& work = *use.work;
  checker_.reporter.report({Check::kEarlyFree, "", site, work.site}, [&] {
    const std::string stream = name_of(use.stream);
    Finding finding = {
        fmt::format("{} releases {} {} on {}, and nothing has waited for that", site.function,
                    use.touch != nullptr ? "memory that is used by" : "the workspace of",
                    work.site.function, stream),
        {{fmt::format("{} releases {}", site.function, counted(allocation.size, "byte")), site},
         use.touch != nullptr
             ? party(work, work.uses[use.touch->use], use.touch->writes, use.stream)
             : Party{fmt::format("{} has it as its workspace on {}", work.site.function, stream),
                     work.site}},
        fmt::format("call aclrtSynchronizeStream on {} first; Foothill keeps the bytes for that "
                    "work, but an NPU may give them to the next allocation",
                    stream)};
    if (const MemoryHistory* block = checker_.ledger.freed_at(allocation.begin))
      finding.parties.push_back(block->maker());
    return finding;
  });
}

}  // namespace foothill::observe
