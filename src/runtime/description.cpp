#include "runtime/description.h"

#include <utility>

#include "plan/footprint.h"

namespace foothill {

MemoryUse MemoryUse::of(const Slot& slot, const Tensor* tensor) {
  MemoryUse use{slot};
  if (tensor == nullptr || !use.is_used()) return use;
  use.dtype = tensor->dtype;
  use.shape.assign(tensor->shape.begin(), tensor->shape.size());
  use.strides.assign(tensor->strides.begin(), tensor->strides.size());
  return use;
}

bool MemoryUse::is_dense() const {
  int64_t next = 1;
  for (size_t axis = shape.size(); axis-- > 0; next *= shape[axis]) {
    if (shape[axis] > 1 && strides[axis] != next) return false;
  }
  return true;
}

void Description::place(size_t index, const Backend& backend, const void* address) {
  MemoryUse& use = uses[index];
  use.address = static_cast<const std::byte*>(address);
  if (use.is_used()) use.location = backend.locate(address);
}

SharedDescription describe_launch(const Backend& backend, const Plan& plan, Addresses addresses,
                                  std::vector<MemoryUse> uses, Workspace workspace) {
  auto work = std::make_shared<Description>();
  work->is_launch = true;
  work->workspace = workspace;
  if (plan.steps.empty()) return work;
  work->uses = std::move(uses);
  for (size_t i = 0; i < work->uses.size(); ++i) work->place(i, backend, addresses[i]);
  work->touches.reserve(work->uses.size() + 1);
  for (const Step& step : plan.steps) {
    for (const Footprint& footprint : footprints_of(step)) {
      const SlotId slot = footprint.view->slot;
      if (slot >= work->uses.size()) continue;
      const MemoryUse& use = work->uses[slot];
      // An operand on the host is read during the call; and a step may read an earlier one's
      // output.
      if (use.location.kind == Location::Kind::kHost ||
          (use.location.on_host() && use.slot.access == Access::kReadHostOrDevice) ||
          (!footprint.writes && footprint.view->is_result)) {
        continue;
      }
      work->touches.push_back({slot, footprint.region(use.address), footprint.writes,
                               footprint.is_exact, footprint.may_be_ignored});
    }
  }
  return work;
}

}  // namespace foothill
