// What phase one produces: steps over views of slots. A plan holds no address.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#include "core/inline_vector.h"
#include "core/scalar.h"
#include "plan/map_functions.h"
#include "plan/primitives.h"
#include "plan/view.h"

namespace foothill {

inline constexpr size_t kMaxMapInputs = 3;
inline constexpr size_t kMaxMapParameters = 3;
inline constexpr size_t kMaxOutputs = 3;  // of an operator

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
struct MapStep {
  // NOLINTNEXTLINE(modernize-use-equals-default): that would clear the step, which is slow
  MapStep() {}

  MapFunction function;
  DType compute;
  int64_t count;  // of elements, never 0
  Axes shape;     // at least one axis
  View output;
  InlineVector<View, kMaxMapInputs> inputs;
  Scalar constant;
  InlineVector<Scalar, kMaxMapParameters> parameters;  // of parameter_dtype(compute)
};

using Step = std::variant<MapStep, BlockStep>;

// Whether it can fail as it runs, on an index that it reads.
inline bool may_fault(const Step& step) {
  const auto* blocks = std::get_if<BlockStep>(&step);
  return blocks != nullptr && std::holds_alternative<Indexing>(blocks->primitive);
}

// Memory that the runtime provides for one launch.
struct Temporary {
  int64_t size;
  std::vector<int64_t> contents;  // that it starts with, if any
};

// An executor's plan is used again by later ones, so a warm call takes no heap memory.
struct Plan {
  // With no argument, the variant would be cleared first, which takes a third of a small call.
  MapStep& add_map() { return std::get<MapStep>(steps.emplace_back(std::in_place_type<MapStep>)); }

  void clear() {
    constexpr size_t kStepsWorthKeeping = 8;
    if (steps.capacity() > kStepsWorthKeeping) *this = {};
    slots.clear();
    temporaries.clear();
    steps.clear();
  }

  const char* name = nullptr;  // of the operator, for reports
  std::vector<Slot> slots;
  std::vector<Temporary> temporaries;  // numbered after the slots
  std::vector<Step> steps;
};

}  // namespace foothill
