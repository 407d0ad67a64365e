#include "runtime/launch.h"

#include <cstdint>

#include "core/error.h"

namespace foothill {
namespace {

// Returns whether the slot is in host memory.
[[gnu::always_inline]] inline bool check_bounds(const Device& device, const Slot& slot,
                                                const void* address) {
  if (address == nullptr) {
    fail(Status::kNullArgument,
         "{} has a null address; give one to aclCreateTensor or aclSetTensorAddr", slot.name);
  }
  const Location location = device.backend().locate(address);
  if (location.kind == Location::Kind::kHost) return true;
  if (location.kind == Location::Kind::kUnallocated) {
    fail(Status::kInvalidArgument,
         "{} is at {}, which is in no live allocation: that device memory was freed, or never "
         "allocated",
         slot.name, address);
  }
  if (static_cast<size_t>(slot.end) > location.after) {
    fail(Status::kInvalidArgument,
         "{} leaves its allocation: the view ends at byte {} of an allocation of {} bytes; check "
         "its shape, strides, offset and dtype",
         slot.name, location.before + static_cast<size_t>(slot.end),
         location.before + location.after);
  }
  if (!device.reaches(location.owner)) {
    fail(Status::kInvalidArgument,
         "{} is on device {}, but the launch is on device {}; copy it there, or call "
         "aclrtDeviceEnablePeerAccess",
         slot.name, location.owner, device.id());
  }
  return location.owner == kPinnedHost;
}

bool same_elements(const MapStep& step, const View& input) {
  return size_of(input.dtype) == size_of(step.output.dtype) &&
         (step.count == 1 || input.strides == step.output.strides);
}

// Whether `writer` would overwrite elements of `input` that `reader` has yet to read.
bool overlaps_partly(const Plan& plan, const Addresses& addresses, const MapStep& writer,
                     const MapStep& reader, const View& input) {
  const auto at = [&](const View& view, int64_t offset) {
    return reinterpret_cast<uintptr_t>(addresses[view.slot]) + static_cast<uintptr_t>(offset);
  };
  const View& output = writer.output;
  if (at(input, plan.slots[input.slot].end) <= at(output, output.offset) ||
      at(output, plan.slots[output.slot].end) <= at(input, input.offset)) {
    return false;
  }
  return &writer != &reader || at(input, input.offset) != at(output, output.offset) ||
         !same_elements(reader, input);
}

}  // namespace

Hazards inspect_addresses(const Device& device, const Plan& plan, const Addresses& addresses) {
  Hazards hazards;
  if (plan.steps.empty()) return hazards;
  for (size_t i = 0; i < plan.slots.size(); ++i) {
    const Slot& slot = plan.slots[i];
    if (slot.end == 0) continue;
    if (check_bounds(device, slot, addresses[i]) && slot.access == Access::kReadHostOrDevice) {
      hazards.on_host[i] = true;
    }
  }
  for (const MapStep& step : plan.steps) {
    for (const View& input : step.inputs) {
      if (input.slot == View::kConstant) continue;
      for (const MapStep* writer = plan.steps.begin(); writer <= &step; ++writer) {
        if (overlaps_partly(plan, addresses, *writer, step, input)) {
          hazards.under_output[input.slot] = true;
        }
      }
    }
  }
  return hazards;
}

Launch::Launch(Device& device, const Plan& plan, const Addresses& addresses, Hazards hazards)
    : device_(&device), hazards_(hazards), addresses_(addresses) {
  slots_.assign(plan.slots.begin(), plan.slots.size());
  auto steps = plan.steps;
  for (MapStep& step : steps) {
    for (View& input : step.inputs) {
      if (input.slot == View::kConstant) continue;
      if (hazards.on_host[input.slot]) {
        copy_from_host(input);
      } else if (hazards.under_output[input.slot]) {
        copy_before(step, input);
      }
    }
  }
  steps_.insert(steps_.end(), steps.begin(), steps.end());  // after every copy
}

uint8_t Launch::add_temporary(const char* name, int64_t size) {
  temporaries_.emplace_back(nullptr, Release{device_});
  try {
    temporaries_.back().reset(device_->allocate(static_cast<size_t>(size)));
  } catch (const Error& error) {
    fail(error.status(), "{} needs a temporary copy, whose {}", name, error.what());
  }
  addresses_[slots_.size()] = temporaries_.back().get();
  slots_.push_back({name, Access::kReadWrite, 0, size});
  return static_cast<uint8_t>(slots_.size() - 1);
}

void Launch::copy_from_host(View& input) {
  const Slot source = slots_[input.slot];
  const int64_t size = source.end - source.begin;
  const uint8_t copy = add_temporary(source.name, size);
  device_->backend().copy(addresses_[copy], addresses_[input.slot] + source.begin,
                          static_cast<size_t>(size));
  input.slot = copy;
  input.offset -= source.begin;
}

// Adds a step that packs the input's distinct elements into a temporary, and points `input` there.
void Launch::copy_before(const MapStep& step, View& input) {
  MapStep& copy = steps_.emplace_back();
  copy.function = MapFunction::kCopy;
  copy.compute = input.dtype;
  copy.constant = {};
  copy.count = 1;
  copy.inputs.push_back(input);
  for (size_t axis = 0; axis < step.shape.size(); ++axis) {
    const bool repeats = input.strides[axis] == 0;
    const int64_t packed_stride = copy.count * size_of(input.dtype);
    copy.shape.push_back(repeats ? 1 : step.shape[axis]);
    copy.output.strides.push_back(packed_stride);
    copy.count *= copy.shape.back();
    input.strides[axis] = repeats ? 0 : packed_stride;
  }
  input.slot = add_temporary(slots_[input.slot].name, copy.count * size_of(input.dtype));
  input.offset = 0;
  copy.output.slot = input.slot;
  copy.output.dtype = input.dtype;
  copy.output.offset = 0;
}

}  // namespace foothill
