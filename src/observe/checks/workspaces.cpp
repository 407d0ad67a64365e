// Foothill needs no workspace, so a program's handling of one would otherwise never run.
#include <algorithm>

#include "observe/checks/checks.h"

namespace foothill::observe {
namespace {

class WorkspaceCheck final : public CheckObserver {
 public:
  using CheckObserver::CheckObserver;

  // It grows with the output, so that keeping a smaller call's workspace is caught.
  void sizing_workspace(std::span<const MemoryUse> uses, uint64_t& size) override {
    constexpr int64_t kUnit = 512;
    constexpr int64_t kMost = 16 << 20;
    int64_t output = 0;
    for (const MemoryUse& use : uses) {
      if (writes(use.slot.access)) output = std::max(output, use.slot.end - use.slot.begin);
    }
    size = static_cast<uint64_t>(std::min(output / kUnit + 1, kMost / kUnit) * kUnit);
  }

  void requested(const Description& work, StreamId stream) override {
    const Workspace& given = work.workspace;
    if (given.asked == 0) return;
    const Location location = backend.locate(given.address);
    const std::string fault = fault_of(given, location);
    if (fault.empty()) return;
    reporter.report({Check::kWorkspace, "", work.site}, [&] {
      Finding finding = {
          fmt::format("{}: phase one asked for {} bytes, but {}", work.site.function, given.asked,
                      fault),
          {{fmt::format("{} is launched on {}", work.site.function, name_of(stream)), work.site}},
          "keep the size that phase one gives in a uint64_t, allocate that much with aclrtMalloc, "
          "and pass both"};
      if (location.kind != Location::Kind::kHost)
        ledger.add_parties(reinterpret_cast<uintptr_t>(given.address), finding.parties);
      return finding;
    });
  }

 private:
  static std::string fault_of(const Workspace& given, const Location& location) {
    if (given.address == nullptr) return "workspace is null";
    if (location.kind == Location::Kind::kUnallocated) return "workspace is in no live allocation";
    if (location.on_host()) return "workspace is host memory";
    if (location.after < given.asked)
      return "workspace has only " + counted(location.after, "byte");
    if (given.size < given.asked) return fmt::format("workspaceSize is {}", given.size);
    return "";
  }
};

}  // namespace

std::unique_ptr<Observer> check_workspaces(const Checker& checker) {
  return std::make_unique<WorkspaceCheck>(checker);
}

}  // namespace foothill::observe
