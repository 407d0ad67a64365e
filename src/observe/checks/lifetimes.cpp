// Freed memory, a destroyed handle or a spent executor in use.
#include "observe/checks/checks.h"

namespace foothill::observe {
namespace {

class LifetimeCheck final : public CheckObserver {
 public:
  using CheckObserver::CheckObserver;

  void requested(const Description& work, StreamId stream) override {
    for (const MemoryUse& use : work.uses) {
      if (use.location.kind != Location::Kind::kUnallocated) continue;
      const MemoryHistory* block = ledger.freed_at(address_of(use));
      if (block == nullptr) continue;
      reporter.report({Check::kUseAfterFree, use.slot.name, work.site}, [&] {
        Finding finding = {fmt::format("{}: {} lies in memory that was freed", work.site.function,
                                       use.slot.label()),
                           {party(work, use, stream)},
                           "free the memory after its last use; a descriptor or an executor does "
                           "not keep it alive"};
        block->add_parties(finding.parties);
        return finding;
      });
    }
  }

  void asked_to_replay(const Description& work, StreamId stream) override {
    for (const MemoryUse& use : work.uses) {
      if (use.location.kind == Location::Kind::kHost) continue;
      const MemoryHistory* block = ledger.freed_at(address_of(use));
      if (block == nullptr) continue;
      const Site site = Site::here();
      reporter.report({Check::kUseAfterFree, use.slot.name, site, work.site}, [&] {
        Finding finding = {
            fmt::format("{}: the graph's {} has {} in memory that was freed", site.function,
                        work.site.function, use.slot.label()),
            {{fmt::format("{} replays the graph", site.function), site}, party(work, use, stream)},
            "keep the memory for as long as the graph, or capture the graph again"};
        block->add_parties(finding.parties);
        return finding;
      });
    }
  }

  void asked_to_free(uintptr_t address) override {
    const MemoryHistory* block = ledger.freed_at(address);
    if (block == nullptr) return;
    const Site site = Site::here();
    reporter.report({Check::kUseAfterFree, "", site}, [&] {
      Finding finding = {fmt::format("{}: the memory was freed already", site.function),
                         {{fmt::format("{} frees it again", site.function), site}},
                         "free it once, and set the pointer to null"};
      block->add_parties(finding.parties);
      return finding;
    });
  }

  void given_stale(const void* handle, const char* type, std::string_view argument) override {
    const Site site = Site::here();
    const bool is_executor = HandleHistory{type, site}.is_executor();
    reporter.report({is_executor ? Check::kExecutor : Check::kUseAfterFree, type, site}, [&] {
      const Ledger::EndedHandle* history = ledger.ended(handle);
      const std::string_view ender = history != nullptr ? history->ended.function : "";
      const bool has_run = is_executor && ender.starts_with("aclnn");
      Finding finding = {
          fmt::format("{}: {} is an {} that {}", site.function, argument, type,
                      has_run ? "has run already" : "was destroyed"),
          {{fmt::format("{} is given it", site.function), site}},
          has_run ? "a launch destroys its executor; get a new one, or call "
                    "aclSetAclOpExecutorRepeatable before the first launch"
          : ender.ends_with("List") && !std::string_view(type).ends_with("List")
              ? "a list owns its members, so destroy only the list, after their last use"
              : "destroy it once, after its last use"};
      if (history == nullptr) return finding;
      finding.parties.push_back(
          {fmt::format("{} {} it", ender, has_run ? "ran" : "destroyed"), history->ended});
      finding.parties.push_back(history->maker());
      return finding;
    });
  }

  void given_foreign_executor(const void* handle) override {
    const Site site = Site::here();
    reporter.report({Check::kExecutor, "foreign", site}, [&] {
      return Finding{fmt::format("{}: executor belongs to another operator", site.function),
                     {{fmt::format("{} is given it", site.function), site},
                      ledger.live_handles().at(handle).maker()},
                     fmt::format("pass the executor that {}GetWorkspaceSize gave", site.function)};
    });
  }
};

}  // namespace

std::unique_ptr<Observer> check_lifetimes(const Checker& checker) {
  return std::make_unique<LifetimeCheck>(checker);
}

}  // namespace foothill::observe
