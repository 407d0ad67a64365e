// A read of device bytes that nothing wrote. Work counts in the order of its submission, which
// every wait agrees with. Wherever a bound is reached, the bytes in doubt count as written.
#include <algorithm>
#include <map>
#include <set>
#include <string_view>

#include "core/byte_set.h"
#include "observe/checks/checks.h"

namespace foothill::observe {
namespace {

// PyTorch copies, casts, pads and scatters into empty tensors whose values it will never use.
bool only_moves_for_torch(const Description& work) {
  constexpr std::string_view kMovers[] = {"aclnnInplaceCopy",
                                          "aclnnCast",
                                          "aclnnCat",
                                          "aclnnStack",
                                          "aclnnConstantPadNd",
                                          "aclnnScatterReduce",
                                          "aclnnInplaceScatterReduce"};
  const bool moves = work.is_launch
                         ? std::ranges::count(kMovers, std::string_view(work.site.function)) > 0
                         : !work.is_collective && !work.uses.back().location.on_host();
  return moves && is_from_torch_npu(work.site);
}

class InitializationCheck final : public CheckObserver {
 public:
  using CheckObserver::CheckObserver;

  void allocated(const Allocation& allocation) override {
    // The host writes pinned memory unseen.
    if (allocation.owner == kPinnedHost) return;
    const void* physical = allocation.mapped_from;
    if (physical == nullptr || first_mappings_.emplace(physical, allocation.begin).second) {
      unwritten_.add(allocation.begin, allocation.end());
      settled_.clear();
      return;
    }
    // One mapping may be written through another. Only the first had any unwritten bytes.
    const auto first = ledger.live_memory().find(first_mappings_.at(physical));
    if (first != ledger.live_memory().end() && first->second.mapped_from == physical)
      unwritten_.remove(first->first, first->second.end());
  }

  void freed(const Allocation& allocation) override {
    unwritten_.remove(allocation.begin, allocation.end());
    forget_marks(allocation.begin, allocation.end());
  }

  void marked_uninitialized(uintptr_t begin, uintptr_t end) override {
    unwritten_.add(begin, end);
    settled_.clear();
    forget_marks(begin, end);
    marks_[begin] = {end, Site::here()};
  }
  void marked_initialized(uintptr_t begin, uintptr_t end) override {
    unwritten_.remove(begin, end);
  }
  void destroyed(const void* handle) override { first_mappings_.erase(handle); }

  void callback_queued(StreamId stream, uint64_t place, bool blocks) override {
    if (blocks) blocking_.emplace(stream.number, place);
  }
  void callback_returned(StreamId stream, uint64_t place) override {
    blocking_.erase({stream.number, place});
  }
  void stream_closed(StreamId stream) override {
    blocking_.erase(blocking_.lower_bound({stream.number, 0}),
                    blocking_.lower_bound({stream.number + 1, 0}));
  }

  void submitted(const SharedDescription& work, StreamId stream) override {
    if (stream.capture != nullptr) return;
    for (const Touch& touch : work->touches) {
      const Region& region = touch.region;
      if (!unwritten_.has_any(region.begin(), region.end()) || settled_.contains(region)) continue;
      if (touch.writes) {
        write(region);
      } else if (touch.is_exact && !touch.may_be_ignored && blocking_.empty() &&
                 !only_moves_for_torch(*work)) {
        read(*work, touch, stream);
      }
    }
  }

 private:
  static constexpr size_t kMostRuns = 1 << 14;
  static constexpr size_t kMostRanges = 1 << 18;
  static constexpr size_t kMostSettled = 1 << 12;

  struct Mark {
    uintptr_t end;
    Site site;
  };

  [[nodiscard]] const std::pair<const uintptr_t, Mark>* mark_at(uintptr_t address) const {
    const auto after = marks_.upper_bound(address);
    const auto* mark = after != marks_.begin() ? &*std::prev(after) : nullptr;
    return mark != nullptr && address < mark->second.end ? mark : nullptr;
  }

  void forget_marks(uintptr_t begin, uintptr_t end) {
    if (const auto* mark = mark_at(begin)) begin = mark->first;
    marks_.erase(marks_.lower_bound(begin), marks_.lower_bound(end));
  }

  void settle(const Region& region) {
    if (settled_.size() == kMostSettled) settled_.clear();
    if (region.run_count() > 1) settled_.insert(region);
  }

  void write(const Region& region) {
    if (unwritten_.ranges().size() > kMostRanges) {
      const MemoryHistory* block = ledger.live_nearest(region.begin());
      if (block != nullptr) unwritten_.remove(block->begin, block->end());
    }
    if (region.run_count() > kMostRuns) return unwritten_.remove(region.begin(), region.end());
    region.for_each_run([&](uintptr_t begin, uintptr_t end) { unwritten_.remove(begin, end); });
    settle(region);
  }

  void read(const Description& work, const Touch& touch, StreamId stream) {
    const Region& region = touch.region;
    auto range = unwritten_.from(region.begin());
    for (size_t left = kMostRuns;
         left > 0 && range != unwritten_.ranges().end() && range->first < region.end();
         --left, ++range) {
      const uintptr_t begin = std::max(range->first, region.begin());
      const uintptr_t end = std::min(range->second, region.end());
      if (!region.certainly_meets({begin, static_cast<int64_t>(end - begin)})) continue;
      const MemoryUse& use = work.uses[touch.use];
      return reporter.report({Check::kUninitialized, use.slot.name, work.site}, [&] {
        const auto* mark = mark_at(begin);
        const uintptr_t start =
            mark != nullptr ? mark->first : address_of(use) - use.location.before;
        const uintptr_t last = (mark != nullptr ? std::min(end, mark->second.end) : end) - 1;
        Finding finding = {
            fmt::format("{}: {} is read, but nothing has written bytes {} to {} of its allocation",
                        work.site.function, use.slot.label(), begin - start, last - start),
            {party(work, use, false, stream)},
            "copy data there or call aclrtMemset first; new device memory holds whatever was left "
            "in it"};
        if (mark == nullptr) {
          ledger.add_parties(begin, finding.parties);
        } else {
          const auto& [mark_end, site] = mark->second;
          finding.parties.push_back(
              {"an allocator handed out " + counted(mark_end - start, "byte"), site});
        }
        if (work.site.python != nullptr)
          finding.advice =
              "fill the tensor first, or make it with torch.zeros; torch.empty holds whatever was "
              "left in it";
        return finding;
      });
    }
    settle(region);
  }

  ByteSet unwritten_;
  std::map<uintptr_t, Mark> marks_;                  // the blocks of the program's own allocator
  std::set<Region> settled_;                         // strided ones that need no second look
  std::map<const void*, uintptr_t> first_mappings_;  // by physical memory
  // Until these callbacks have returned, they may yet write what later work reads.
  std::set<std::pair<int64_t, uint64_t>> blocking_;
};

}  // namespace

std::unique_ptr<Observer> check_initialization(const Checker& checker) {
  return std::make_unique<InitializationCheck>(checker);
}

}  // namespace foothill::observe
