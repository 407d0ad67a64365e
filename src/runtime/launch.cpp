#include "runtime/launch.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <utility>

#include "core/dims.h"
#include "core/error.h"
#include "runtime/stream.h"

namespace foothill {
namespace {

const Axes& shape_of(const MapStep& step, const View& /*view*/) { return step.shape; }
const Axes& shape_of(const PrimitiveStep& /*step*/, const ShapedView& view) { return view.shape; }

// Calls visit(view, shape) for each that reads what the caller gave.
template <class Visit>
void for_each_input(Plan& plan, Visit visit) {
  const auto visit_step = [&](auto& step) {
    for (auto& input : step.inputs) {
      if (input.slot < plan.slots.size() && !input.is_result) visit(input, shape_of(step, input));
    }
  };
  for (Step& step : plan.steps) std::visit(visit_step, step);
}

// Makes `copy` pack the input's distinct elements into a new temporary, and points `input` there.
void pack(Plan& plan, const Axes& shape, View& input, MapStep& copy) {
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
  input.slot = static_cast<SlotId>(plan.slots.size() + plan.temporaries.size());
  input.offset = 0;
  copy.output.slot = input.slot;
  copy.output.dtype = input.dtype;
  copy.output.offset = 0;

  const int64_t size = copy.count * size_of(input.dtype);
  plan.temporaries.push_back({size, plan.scratch_size});
  plan.scratch_size =
      saturated_sum(saturated_sum(plan.scratch_size, size), -size & (kTemporaryAlignment - 1));
}

void run_observed(Backend& backend, const Run& run) {
  const Clock::time_point start = Clock::now();
  for (const Step& step : run.steps) {
    announce<&Observer::about_to_run>(run, step);
    backend.run({&step, 1}, run.addresses);
  }
  announce<&Observer::ran>(run, start, Clock::now());
}

}  // namespace

void run_plan(Stream& stream, const LaunchRequest& request, const Description* description,
              std::span<const SlotId> origins) {
  const Plan& plan = request.plan;
  const auto run = [&](Addresses addresses) {
    if (description == nullptr) return stream.worker().run(plan.steps, addresses);
    run_observed(stream.device().backend(),
                 {*description, stream.id(), plan.steps, addresses, origins});
  };
  if (plan.temporaries.empty()) return run(request.addresses);

  const StreamScratch::Loan loan(stream.scratch, stream.device(), plan, request.addresses);
  run(loan.addresses());
  for (size_t i = 0; const auto& [output, axis, count] : plan.data_extents) {
    int64_t extent = 0;
    stream.worker().copy(&extent, loan.addresses()[count], sizeof extent);
    request.receiver.receive(request.receiver.targets[i++], axis, extent);
  }
}

Launch::Launch(Device& device, const LaunchRequest& request, const Hazards& hazards,
               SharedDescription description)
    : plan_(request.shared),
      addresses_(request.addresses.begin(), request.addresses.end()),
      receiver_(request.receiver),
      description_(std::move(description)) {
  if (!hazards.empty()) {
    plan_ = std::make_shared<const Plan>(without_hazards(device, request.plan, hazards));
  } else if (plan_ == nullptr) {
    plan_ = std::make_shared<const Plan>(request.plan);
  }
  StreamScratch::require_room(device, *plan_);
}

void Launch::run(Stream& stream) const {
  try {
    run_plan(stream, {*plan_, plan_, addresses_, receiver_}, description_.get(), origins_);
  } catch (const Error& error) {
    throw failure_of(*plan_, error);
  }
}

Plan Launch::without_hazards(Device& device, const Plan& original, const Hazards& hazards) {
  // By slot, since a list may have many members. A slot's first hazard is the one that counts.
  std::map<SlotId, Hazard::Kind> kinds;
  for (const Hazard& hazard : hazards) kinds.emplace(hazard.slot, hazard.kind);
  const auto has_hazard = [&](const View& input, Hazard::Kind kind) {
    const auto found = kinds.find(input.slot);
    return found != kinds.end() && found->second == kind;
  };

  Plan plan = original;
  origins_.assign(plan.temporaries.size(), View::kNoSlot);
  Plan copies;
  for_each_input(plan, [&](View& input, const Axes& shape) {
    if (!has_hazard(input, Hazard::Kind::kUnderOutput) || count_of(shape) == 0) return;
    origins_.push_back(input.slot);
    pack(plan, shape, input, copies.add_map());
  });
  for_each_input(plan, [&](View& input, const Axes& /*shape*/) {
    if (!has_hazard(input, Hazard::Kind::kOnHost)) return;
    const Slot& slot = original.slots[input.slot];
    plan.slots[input.slot].end = 0;
    origins_.push_back(input.slot);
    addresses_.push_back(copy_from_host(device, slot, addresses_[input.slot]));
    input.slot = static_cast<SlotId>(addresses_.size() - 1 + plan.temporaries.size());
    input.offset -= slot.begin;
  });
  plan.steps.insert(plan.steps.begin(), copies.steps.begin(), copies.steps.end());
  return plan;
}

std::byte* Launch::copy_from_host(Device& device, const Slot& slot, const std::byte* address) {
  const auto size = static_cast<size_t>(slot.end - slot.begin);
  auto& copy = host_copies_.emplace_back(nullptr, Release{&device});
  try {
    copy.reset(device.allocate(size));
  } catch (const Error& error) {
    fail(error.status(), "{} needs a temporary copy, whose {}", slot.label(), error.what());
  }
  device.backend().copy(copy.get(), address + slot.begin, size);
  return copy.get();
}

Error failure_of(const Plan& plan, const Error& cause) {
  return {cause.status(), fmt::format("{} failed as it ran: {}", plan.name, cause.what())};
}

}  // namespace foothill
