// Memory and handles that are alive at exit, grouped by where they were made.
#include <algorithm>
#include <map>
#include <vector>

#include "observe/checks/checks.h"

namespace foothill::observe {
namespace {

class LeakCheck final : public CheckObserver {
 public:
  using CheckObserver::CheckObserver;

  void exiting(bool is_orderly) override {
    if (!is_orderly) return;
    for (const auto& [begin, block] : ledger.live_memory()) {
      const bool is_mapping = block.mapped_from != nullptr;
      add(is_mapping ? "mapping" : "allocation", block.made, block.size,
          is_mapping                   ? "aclrtUnmapMem"
          : block.owner == kPinnedHost ? "aclrtFreeHost"
                                       : "aclrtFree");
    }
    for (const auto& [handle, history] : ledger.live_handles()) {
      add(history.type, history.made, 0,
          history.is_executor() ? "a launch or aclDestroyAclOpExecutor" : "");
    }
    std::vector<const Group*> largest_first;
    for (const auto& [lines, group] : groups_) largest_first.push_back(&group);
    std::ranges::stable_sort(largest_first, std::greater(), [](const Group* group) {
      return std::pair(group->bytes, group->count);
    });
    for (const Group* group : largest_first) {
      reporter.report({Check::kLeak, group->noun, group->made}, [&] { return group->finding(); });
    }
  }

 private:
  struct Group {
    [[nodiscard]] Finding finding() const {
      const char* them = count == 1 ? "it" : "them";
      return {
          fmt::format("{}{} {} alive at exit", counted(count, noun),
                      bytes > 0 ? " of " + counted(bytes, "byte") : "", count == 1 ? "is" : "are"),
          {{fmt::format("{} made {}", HandleHistory{noun, made}.maker_name(), them), made}},
          *cure != '\0' ? fmt::format("release {} with {}", them, cure)
                        : fmt::format("destroy {} after the last use", them)};
    }

    const char* noun;
    Site made;
    const char* cure;
    uint64_t count = 0;
    uint64_t bytes = 0;
  };

  void add(const char* noun, const Site& made, size_t bytes, const char* cure) {
    // It keeps its streams, events and cached blocks until the end, and a script cannot help that.
    if (is_from_torch_npu(made)) return;
    Group*& group = by_site_[{noun, made}];
    if (group == nullptr) {
      group = &groups_.try_emplace(noun + reporter.lines_of(made), Group{noun, made, cure})
                   .first->second;
    }
    ++group->count;
    group->bytes += bytes;
  }

  std::map<std::pair<std::string_view, Site>, Group*> by_site_;
  std::map<std::string, Group> groups_;
};

}  // namespace

std::unique_ptr<Observer> check_leaks(const Checker& checker) {
  return std::make_unique<LeakCheck>(checker);
}

}  // namespace foothill::observe
