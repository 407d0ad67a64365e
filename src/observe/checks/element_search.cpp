#include "observe/checks/element_search.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <new>
#include <vector>

namespace foothill::observe {
namespace {

// Tests each distinct element, and writes the bools one after another.
void lay_out_test(MapStep& step, MapFunction test, const Footprint& where) {
  std::vector<Region::Axis> axes;
  for (size_t i = 0; i < where.shape->size(); ++i) {
    const Region::Axis axis = {where.view->strides[i], (*where.shape)[i]};
    if (axis.stride != 0 && axis.extent > 1) axes.push_back(axis);
  }
  if (axes.empty()) axes.push_back({size_of(where.view->dtype), 1});
  std::ranges::sort(axes);

  step.function = test;
  step.compute = where.view->dtype;
  step.constant = Scalar::zero(step.compute);
  step.count = 1;
  View values = {0, step.compute, where.view->offset, {}};
  View zero = {View::kNoSlot, step.compute, 0, {}};
  step.output = {1, DType::kBool, 0, {}};
  for (const Region::Axis& axis : axes) {
    step.shape.push_back(axis.extent);
    values.strides.push_back(axis.stride);
    zero.strides.push_back(0);
    step.output.strides.push_back(step.count);
    step.count *= axis.extent;
  }
  step.inputs.push_back(values);
  if (signature_of(test).inputs == 2) step.inputs.push_back(zero);
}

std::optional<int64_t> find_where(MapFunction test, bool wanted, Backend& backend,
                                  const Footprint& where, Addresses addresses) {
  Step any_step(std::in_place_type<MapStep>);
  auto& step = std::get<MapStep>(any_step);
  lay_out_test(step, test, where);

  const auto size = static_cast<size_t>(step.count);
  const auto release = [&](std::byte* block) { backend.reclaim(block, backend.retire(block)); };
  const std::unique_ptr<std::byte, decltype(release)> bools(backend.allocate(size, kPinnedHost),
                                                            release);
  if (bools == nullptr) throw std::bad_alloc();
  backend.run({&any_step, 1}, std::array{addresses[where.view->slot], bools.get()});
  const auto* found = static_cast<const std::byte*>(std::memchr(bools.get(), wanted ? 1 : 0, size));
  if (found == nullptr) return std::nullopt;

  int64_t offset = where.view->offset;
  int64_t rest = found - bools.get();
  for (size_t axis = 0; axis < step.shape.size(); rest /= step.shape[axis++]) {
    offset += rest % step.shape[axis] * step.inputs[0].strides[axis];
  }
  return offset;
}

}  // namespace

std::optional<int64_t> find_zero(Backend& backend, const Footprint& where, Addresses addresses) {
  const Region region = where.region(addresses[where.view->slot]);
  const int64_t size = size_of(where.view->dtype);
  if (region.run_count() == 1 &&
      !backend.may_hold_zero(reinterpret_cast<const std::byte*>(region.begin()),
                             static_cast<int64_t>(region.size()) / size, size)) {
    return std::nullopt;
  }
  return find_where(MapFunction::kEqual, true, backend, where, addresses);
}

std::optional<int64_t> find_not_finite(Backend& backend, const Footprint& where,
                                       Addresses addresses) {
  if (!kInexact.contains(where.view->dtype)) return std::nullopt;
  return find_where(MapFunction::kIsFinite, false, backend, where, addresses);
}

}  // namespace foothill::observe
