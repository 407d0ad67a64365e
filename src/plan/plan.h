// What phase one produces: steps over views of slots. A plan holds no address.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "core/inline_vector.h"
#include "core/scalar.h"
#include "plan/map_functions.h"
#include "plan/primitives.h"
#include "plan/view.h"

namespace foothill {

enum class Access : uint8_t {
  kRead,
  kReadHostOrDevice,  // host memory is legal here, and must be read before phase two returns
  kWrite,
  kReadWrite,
};

constexpr bool reads(Access access) { return access != Access::kWrite; }
constexpr bool writes(Access access) {
  return access == Access::kWrite || access == Access::kReadWrite;
}

// A tensor argument, and its footprint: the steps touch only bytes [begin, end) past its address.
// One that is absent or ignored has none.
struct Slot {
  static constexpr int32_t kNotInList = -1;

  // "self" or "tensors[2]"
  [[nodiscard]] std::string label() const;

  const char* name;
  Access access;
  int32_t member;  // its place in a tensor list, whose slots are adjacent
  int64_t begin;
  int64_t end;
};

// The element-wise primitive: output = function(inputs..., parameters...), with the inputs
// converted to `compute` and the result to the output's dtype. An input is exactly the output, or
// apart from it.
struct MapStep : MapCall {
  // NOLINTNEXTLINE(modernize-use-equals-default): that would clear the step, which is slow
  MapStep() {}

  int64_t count;  // of elements, never 0
  Axes shape;     // at least one axis
  View output;
  InlineVector<View, kMaxMapInputs> inputs;
};

using Step = std::variant<MapStep, PrimitiveStep>;

// Whether it can fail as it runs, on an index that it reads.
inline bool may_fault(const Step& step) {
  const auto* other = std::get_if<PrimitiveStep>(&step);
  return other != nullptr && std::holds_alternative<Indexing>(other->primitive);
}

inline std::span<const View> outputs_of(const MapStep& step) { return {&step.output, 1}; }
inline std::span<const ShapedView> outputs_of(const PrimitiveStep& step) { return step.outputs; }

// Memory that lasts for one launch. It lies in the stream's scratch, at that offset.
struct Temporary {
  int64_t size;
  int64_t offset = 0;
};

inline constexpr int64_t kTemporaryAlignment = 256;

// An axis of an output whose extent only the data can tell.
struct DataExtent {
  SlotId output;
  size_t axis;
  SlotId count;  // a temporary, which ends up holding the extent as an INT64
};

inline constexpr size_t kMaxDataExtents = 4;
using DataExtents = InlineVector<DataExtent, kMaxDataExtents>;

struct Plan {
  // With no argument, the variant would be cleared first, which takes a third of a small call.
  MapStep& add_map() { return std::get<MapStep>(steps.emplace_back(std::in_place_type<MapStep>)); }

  // Whether its steps need nothing but the arguments' addresses, and leave nothing to report.
  [[nodiscard]] bool is_plain() const { return temporaries.empty() && !may_fault; }

  const char* name = nullptr;  // of the operator, for reports
  std::vector<Slot> slots;
  std::vector<Temporary> temporaries;  // numbered after the slots
  std::vector<Step> steps;
  int64_t scratch_size = 0;
  bool may_fault = false;  // if any step may
  DataExtents data_extents;
};

// Nothing changes such a plan, so executors, queued launches and graphs share it.
using SharedPlan = std::shared_ptr<const Plan>;

}  // namespace foothill
