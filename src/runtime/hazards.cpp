#include "runtime/hazards.h"

#include <cstdint>
#include <span>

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

std::span<const View> outputs_of(const MapStep& step) { return {&step.output, 1}; }
std::span<const Block> outputs_of(const BlockStep& step) { return step.outputs; }

// Whether a step may write `output` over `input`, given that both start at one address.
bool works_in_place(const MapStep& step, const View& input, const View& output) {
  return size_of(input.dtype) == size_of(output.dtype) &&
         (step.count == 1 || input.strides == output.strides);
}

bool works_in_place(const BlockStep& step, const Block& input, const Block& output) {
  return std::holds_alternative<RowFunction>(step.primitive) && &input == step.inputs.begin() &&
         &output == step.outputs.begin() && size_of(input.dtype) == size_of(output.dtype) &&
         input.shape == output.shape && input.strides == output.strides;
}

// Goes through the steps in order, and finds the inputs that one would read too late.
class OverlapFinder {
 public:
  OverlapFinder(const Plan& plan, Addresses addresses, Hazards& hazards)
      : plan_(plan), addresses_(addresses), hazards_(hazards) {}

  template <class AnyStep>
  void operator()(const AnyStep& step) {
    for (const auto& input : step.inputs) {
      // A step that reads an output, or a temporary, wants what an earlier step put there.
      if (!is_argument(input) || !reads(plan_.slots[input.slot].access)) continue;
      bool too_late = false;
      for (const SlotId earlier : written_) too_late = too_late || overlap(input.slot, earlier);
      for (const auto& output : outputs_of(step)) {
        if (!is_argument(output) || !overlap(input.slot, output.slot)) continue;
        too_late = too_late || at(input.slot, input.offset) != at(output.slot, output.offset) ||
                   !works_in_place(step, input, output);
      }
      if (too_late) hazards_.push_back({input.slot, Hazard::Kind::kUnderOutput});
    }
    for (const auto& output : outputs_of(step)) {
      if (is_argument(output) && std::ranges::count(written_, output.slot) == 0) {
        written_.push_back(output.slot);
      }
    }
  }

 private:
  [[nodiscard]] bool is_argument(const View& view) const { return view.slot < plan_.slots.size(); }

  [[nodiscard]] uintptr_t at(SlotId slot, int64_t offset) const {
    return reinterpret_cast<uintptr_t>(addresses_[slot]) + static_cast<uintptr_t>(offset);
  }

  [[nodiscard]] bool overlap(SlotId a, SlotId b) const {
    return at(a, plan_.slots[a].end) > at(b, plan_.slots[b].begin) &&
           at(b, plan_.slots[b].end) > at(a, plan_.slots[a].begin);
  }

  const Plan& plan_;
  Addresses addresses_;
  Hazards& hazards_;
  InlineVector<SlotId, kMaxOutputs> written_;
};

}  // namespace

Hazards inspect_addresses(const Device& device, const Plan& plan, Addresses addresses) {
  Hazards hazards;
  if (plan.steps.empty()) return hazards;
  for (SlotId i = 0; i < plan.slots.size(); ++i) {
    const Slot& slot = plan.slots[i];
    if (slot.end == 0) continue;
    if (check_bounds(device, slot, addresses[i]) && slot.access == Access::kReadHostOrDevice) {
      hazards.push_back({i, Hazard::Kind::kOnHost});
    }
  }
  OverlapFinder finder(plan, addresses, hazards);
  for (const Step& step : plan.steps) std::visit(finder, step);
  return hazards;
}

}  // namespace foothill
