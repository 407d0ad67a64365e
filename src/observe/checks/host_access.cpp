// Host memory taken for device memory, and the reverse.
#include "observe/checks/checks.h"

namespace foothill::observe {
namespace {

const char* side_name(bool is_host) { return is_host ? "host" : "device"; }

class HostAccessCheck final : public CheckObserver {
 public:
  using CheckObserver::CheckObserver;

  void requested(const Description& work, StreamId stream) override {
    if (work.direction) check_direction(work, stream);
    if (!work.is_launch) return;
    for (const MemoryUse& use : work.uses) {
      if (!use.is_used() || use.address == nullptr || !use.location.on_host() ||
          use.slot.access == Access::kReadHostOrDevice) {
        continue;
      }
      reporter.report({Check::kHostAccess, use.slot.name, work.site}, [&] {
        Finding finding = {fmt::format("{}: {} is in host memory, which an operator cannot reach",
                                       work.site.function, use.slot.label()),
                           {party(work, use, stream)},
                           "give the tensor memory from aclrtMalloc, and copy with aclrtMemcpy"};
        add_allocation(use, finding);
        return finding;
      });
    }
  }

  void host_touched(uintptr_t address, const Site& site) override {
    Finding finding = {"host code dereferences device memory, so the program is stopped",
                       {{fmt::format("host code touches {:#x}", address), site}},
                       "copy between it and host memory with aclrtMemcpy"};
    ledger.add_parties(address, finding.parties);
    reporter.report_fatal({Check::kHostAccess, "", site}, finding);
  }

 private:
  void check_direction(const Description& work, StreamId stream) {
    const MemoryUse& from = work.uses.front();
    const MemoryUse& to = work.uses.back();
    const auto is_wrong = [](const MemoryUse& use, bool named_host) {
      return use.location.kind != Location::Kind::kUnallocated &&
             use.location.on_host() != named_host;
    };
    const auto [to_host, from_host] = *work.direction;
    if (!is_wrong(from, from_host) && !is_wrong(to, to_host)) return;
    reporter.report(
        {Check::kHostAccess, "kind", work.site}, [&, to_host = to_host, from_host = from_host] {
          const auto kind = [](bool source, bool target) {
            return fmt::format("ACL_MEMCPY_{}_TO_{}", source ? "HOST" : "DEVICE",
                               target ? "HOST" : "DEVICE");
          };
          const MemoryUse& wrong = is_wrong(to, to_host) ? to : from;
          Finding finding = {
              fmt::format("{}: kind is {}, but src is {} memory and dst is {} memory",
                          work.site.function, kind(from_host, to_host),
                          side_name(from.location.on_host()), side_name(to.location.on_host())),
              {party(work, wrong, stream)},
              fmt::format("pass {}, or check the order of the arguments: dst comes first",
                          kind(from.location.on_host(), to.location.on_host()))};
          add_allocation(wrong, finding);
          return finding;
        });
  }
};

}  // namespace

std::unique_ptr<Observer> check_host_access(const Checker& checker) {
  return std::make_unique<HostAccessCheck>(checker);
}

}  // namespace foothill::observe
