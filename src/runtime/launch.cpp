#include "runtime/launch.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "core/error.h"

namespace foothill {
namespace {

const Axes& shape_of(const MapStep& step, const View& /*view*/) { return step.shape; }
const Axes& shape_of(const BlockStep& /*step*/, const Block& block) { return block.shape; }

}  // namespace

void run_observed(Backend& backend, const Run& run) {
  const Clock::time_point start = Clock::now();
  for (const Step& step : run.steps) {
    announce<&Observer::about_to_run>(run, step);
    backend.run({&step, 1}, run.addresses);
  }
  announce<&Observer::ran>(run, start, Clock::now());
}

Launch::Launch(Device& device, const Plan& plan, Addresses addresses, const Hazards& hazards,
               SharedDescription description)
    : device_(&device),
      name_(plan.name),
      slots_(plan.slots),
      addresses_(addresses.begin(), addresses.end()),
      description_(std::move(description)) {
  for (const Temporary& temporary : plan.temporaries) {
    const SlotId slot = add_temporary(temporary.size, "the operator needs a temporary");
    if (temporary.contents.empty()) continue;
    device.backend().copy(addresses_[slot], temporary.contents.data(),
                          static_cast<size_t>(temporary.size));
  }
  std::vector<Step> steps = plan.steps;
  const auto remove_hazards = [&](auto& step) {
    for (auto& input : step.inputs) {
      const auto hazard = std::ranges::find(hazards, input.slot, &Hazard::slot);
      if (hazard == hazards.end()) continue;
      if (hazard->kind == Hazard::Kind::kOnHost) {
        slots_[input.slot].end = 0;
        copy_from_host(plan.slots[input.slot], input);
      } else {
        copy_before(shape_of(step, input), input);
      }
    }
  };
  for (Step& step : steps) std::visit(remove_hazards, step);
  steps.insert(steps.begin(), steps_.begin(), steps_.end());  // every copy comes first
  steps_ = std::move(steps);
}

void Launch::run(Worker& worker, StreamId stream) const {
  try {
    if (description_ != nullptr)
      return run_observed(device_->backend(),
                          {*description_, stream, steps_, addresses_, origins_});
    worker.run(steps_, addresses_);
  } catch (const Error& error) {
    fail(error.status(), "{} failed as it ran: {}", name_, error.what());
  }
}

SlotId Launch::add_temporary(int64_t size, std::string_view need) {
  temporaries_.emplace_back(nullptr, Release{device_});
  try {
    temporaries_.back().reset(device_->allocate(static_cast<size_t>(std::max<int64_t>(size, 1))));
  } catch (const Error& error) {
    fail(error.status(), "{}, whose {}", need, error.what());
  }
  addresses_.push_back(temporaries_.back().get());
  if (description_ != nullptr) origins_.push_back(View::kNoSlot);
  return static_cast<SlotId>(addresses_.size() - 1);
}

SlotId Launch::add_copy_of(SlotId original, int64_t size) {
  const SlotId copy = add_temporary(size, slots_[original].label() + " needs a temporary copy");
  if (description_ != nullptr) origins_.back() = original;
  return copy;
}

void Launch::copy_from_host(const Slot& source, View& input) {
  const int64_t size = source.end - source.begin;
  const SlotId copy = add_copy_of(input.slot, size);
  device_->backend().copy(addresses_[copy], addresses_[input.slot] + source.begin,
                          static_cast<size_t>(size));
  input.slot = copy;
  input.offset -= source.begin;
}

// Adds a step that packs the input's distinct elements into a temporary, and points `input` there.
void Launch::copy_before(const Axes& shape, View& input) {
  auto& copy = std::get<MapStep>(steps_.emplace_back(std::in_place_type<MapStep>));
  copy.function = MapFunction::kCopy;
  copy.compute = input.dtype;
  copy.constant = {};
  copy.count = 1;
  View& source = copy.inputs.append();
  source = input;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    const bool repeats = input.strides[axis] == 0;
    const int64_t packed_stride = copy.count * size_of(input.dtype);
    copy.shape.push_back(repeats ? 1 : shape[axis]);
    copy.output.strides.push_back(packed_stride);
    copy.count *= copy.shape.back();
    input.strides[axis] = repeats ? 0 : packed_stride;
  }
  if (shape.empty()) {
    copy.shape.push_back(1);
    source.strides.push_back(0);
    copy.output.strides.push_back(size_of(input.dtype));
  }
  input.slot = add_copy_of(input.slot, copy.count * size_of(input.dtype));
  input.offset = 0;
  copy.output.slot = input.slot;
  copy.output.dtype = input.dtype;
  copy.output.offset = 0;
}

}  // namespace foothill
