#include "runtime/hazards.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "core/byte_set.h"
#include "core/error.h"

namespace foothill {
namespace {

void check_ordinary_memory(const Backend::Traits& backend, const Slot& slot, const void* address) {
  if (backend.reaches_ordinary_memory || slot.access == Access::kReadHostOrDevice) return;
  fail(Status::kInvalidArgument,
       "{} is at {}, in host memory, which the {} back end cannot reach; it must come from "
       "aclrtMalloc",
       slot.label(), address, backend.name);
}

// Returns whether the slot is in host memory.
[[gnu::always_inline]] inline bool check_bounds(const Device& device, const Slot& slot,
                                                const void* address) {
  if (address == nullptr) {
    fail(Status::kNullArgument,
         "{} has a null address; give one to aclCreateTensor or aclSetTensorAddr", slot.label());
  }
  const Location location = device.backend().locate(address);
  if (location.kind == Location::Kind::kHost) {
    check_ordinary_memory(device.backend().traits(), slot, address);
    return true;
  }
  if (location.kind == Location::Kind::kUnallocated) {
    fail(Status::kInvalidArgument,
         "{} is at {}, which is in no live allocation: that device memory was freed, or never "
         "allocated",
         slot.label(), address);
  }
  if (static_cast<size_t>(slot.end) > location.after) {
    fail(Status::kInvalidArgument,
         "{} leaves its allocation: the view ends at byte {} of an allocation of {} bytes; check "
         "its shape, strides, offset and dtype",
         slot.label(), location.before + static_cast<size_t>(slot.end),
         location.before + location.after);
  }
  if (!device.reaches(location.owner)) {
    fail(Status::kInvalidArgument,
         "{} is on device {}, but the launch is on device {}; copy it there, or call "
         "aclrtDeviceEnablePeerAccess",
         slot.label(), location.owner, device.id());
  }
  return location.owner == kPinnedHost;
}

// Whether a step may write `output` over `input`, given that both start at one address.
bool works_in_place(const MapStep& step, const View& input, const View& output) {
  return size_of(input.dtype) == size_of(output.dtype) &&
         (step.count == 1 || input.strides == output.strides);
}

bool works_in_place(const PrimitiveStep& step, const ShapedView& input, const ShapedView& output) {
  const bool are_first = &input == step.inputs.data() && &output == step.outputs.data();
  return (std::holds_alternative<Fusion>(step.primitive) ||
          (are_first && works_on_rows(step.primitive))) &&
         size_of(input.dtype) == size_of(output.dtype) && input.shape == output.shape &&
         input.strides == output.strides;
}

// The bytes of the outputs that earlier steps wrote to. Only many of them take heap memory.
class WrittenBytes {
 public:
  void add(uintptr_t begin, uintptr_t end) {
    if (few_.size() < kFew) return few_.emplace_back(begin, end);
    if (!many_) many_.emplace();
    many_->add(begin, end);
  }

  [[nodiscard]] bool has_any(uintptr_t begin, uintptr_t end) const {
    return std::ranges::any_of(few_, [&](Range it) { return it.end > begin && end > it.begin; }) ||
           (many_ && many_->has_any(begin, end));
  }

 private:
  struct Range {
    uintptr_t begin;
    uintptr_t end;
  };
  static constexpr size_t kFew = 16;

  InlineVector<Range, kFew> few_;
  std::optional<ByteSet> many_;
};

// Finds the inputs that a step would read too late.
class OverlapFinder {
 public:
  OverlapFinder(const Plan& plan, Addresses addresses, Hazards& hazards)
      : plan_(plan), addresses_(addresses), hazards_(hazards) {}

  // Those under the step's own outputs.
  template <class AnyStep>
  [[gnu::always_inline]] void check(const AnyStep& step) const {
    for (const auto& output : outputs_of(step)) {
      if (!is_argument(output)) continue;
      const uintptr_t begin = begin_of(output.slot);
      const uintptr_t end = end_of(output.slot);
      for (const auto& input : step.inputs) {
        if (!is_given(input) || end_of(input.slot) <= begin || end <= begin_of(input.slot))
          continue;
        if (at(input.slot, input.offset) != at(output.slot, output.offset) ||
            !works_in_place(step, input, output)) {
          hazards_.push_back({input.slot, Hazard::Kind::kUnderOutput});
        }
      }
    }
  }

  // Those under the outputs of earlier steps too.
  [[gnu::noinline]] void check_all() const {
    WrittenBytes written;
    SlotId last_written = View::kNoSlot;
    const auto check_next = [&](const auto& step) {
      check(step);
      for (const View& input : step.inputs) {
        if (is_given(input) && written.has_any(begin_of(input.slot), end_of(input.slot))) {
          hazards_.push_back({input.slot, Hazard::Kind::kUnderOutput});
        }
      }
      for (const View& output : outputs_of(step)) {
        if (is_argument(output) && std::exchange(last_written, output.slot) != output.slot) {
          written.add(begin_of(output.slot), end_of(output.slot));
        }
      }
    };
    for (const Step& step : plan_.steps) std::visit(check_next, step);
  }

 private:
  [[nodiscard]] bool is_argument(const View& view) const { return view.slot < addresses_.size(); }
  [[nodiscard]] bool is_given(const View& view) const {
    return is_argument(view) && !view.is_result;
  }

  [[nodiscard]] uintptr_t at(SlotId slot, int64_t offset) const {
    return reinterpret_cast<uintptr_t>(addresses_[slot]) + static_cast<uintptr_t>(offset);
  }
  [[nodiscard]] uintptr_t begin_of(SlotId slot) const { return at(slot, plan_.slots[slot].begin); }
  [[nodiscard]] uintptr_t end_of(SlotId slot) const { return at(slot, plan_.slots[slot].end); }

  const Plan& plan_;
  Addresses addresses_;  // of the arguments
  Hazards& hazards_;
};

}  // namespace

Hazards inspect_addresses(const Device& device, const Plan& plan, Addresses addresses) {
  Hazards hazards;
  if (plan.steps.empty()) return hazards;
  for (SlotId i = 0; i < addresses.size(); ++i) {
    const Slot& slot = plan.slots[i];
    if (slot.end == 0) continue;
    if (check_bounds(device, slot, addresses[i]) && slot.access == Access::kReadHostOrDevice) {
      hazards.push_back({i, Hazard::Kind::kOnHost});
    }
  }
  const OverlapFinder finder(plan, addresses, hazards);
  const auto* only_map = plan.steps.size() == 1 ? std::get_if<MapStep>(plan.steps.data()) : nullptr;
  only_map != nullptr ? finder.check(*only_map) : finder.check_all();
  return hazards;
}

}  // namespace foothill
