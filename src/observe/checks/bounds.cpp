// A view, copy or fill that leaves its allocation.
#include "observe/checks/checks.h"

namespace foothill::observe {
namespace {

class BoundsCheck final : public CheckObserver {
 public:
  using CheckObserver::CheckObserver;

  void requested(const Description& work, StreamId stream) override {
    for (const MemoryUse& use : work.uses) {
      if (!is_outside(use)) continue;
      reporter.report({Check::kOutOfBounds, use.slot.name, work.site}, [&] {
        Finding finding = {
            fmt::format("{}: {} {}", work.site.function, use.slot.label(), how_far(use)),
            {party(work, use, stream)},
            work.is_launch ? "check the tensor's address, shape, strides, offset and dtype against "
                             "the size that was allocated"
            : work.is_collective
                ? "check the address, the dtype and the count, which is in elements, against the "
                  "size that was allocated"
                : "check the address and the count, which is in bytes, against the size that was "
                  "allocated"};
        add_allocation(use, finding);
        return finding;
      });
    }
  }

 private:
  [[nodiscard]] bool is_outside(const MemoryUse& use) const {
    if (use.location.kind == Location::Kind::kHost) return false;
    if (use.location.kind == Location::Kind::kUnallocated)
      return ledger.freed_at(address_of(use)) == nullptr;
    return static_cast<size_t>(use.slot.end) > use.location.after;
  }

  [[nodiscard]] std::string how_far(const MemoryUse& use) const {
    const Location& location = use.location;
    if (location.kind != Location::Kind::kUnallocated) {
      return fmt::format("ends {} past the end of its allocation of {}",
                         counted(static_cast<size_t>(use.slot.end) - location.after, "byte"),
                         counted(location.before + location.after, "byte"));
    }
    const uintptr_t address = address_of(use);
    const MemoryHistory* nearest = ledger.live_nearest(address);
    if (nearest == nullptr) return "lies in no allocation";
    const bool is_before = address < nearest->begin;
    return fmt::format(
        "lies in no allocation, {} {} of the nearest",
        counted(is_before ? nearest->begin - address : address - nearest->end(), "byte"),
        is_before ? "before the start" : "past the end");
  }
};

}  // namespace

std::unique_ptr<Observer> check_bounds(const Checker& checker) {
  return std::make_unique<BoundsCheck>(checker);
}

}  // namespace foothill::observe
