// What phase one produces: steps over views of argument slots. A plan holds no address.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/inline_vector.h"
#include "core/scalar.h"
#include "core/tensor.h"
#include "plan/map_functions.h"

namespace foothill {

inline constexpr size_t kMaxMapInputs = 2;
// A launch may add a slot and a step for each input, to copy it.
inline constexpr size_t kMaxSlots = 2 * kMaxMapInputs + 1;
inline constexpr size_t kMaxSteps = kMaxMapInputs + 1;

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
struct Slot {
  const char* name;
  Access access;
  int64_t begin;
  int64_t end;
};

// One number for each axis of a step, the innermost first.
using Axes = InlineVector<int64_t, kMaxOperatorRank>;

// Elements of a slot, over its step's shape. The offset and strides are in bytes.
struct View {
  static constexpr uint8_t kConstant = 0xFF;  // as a slot: the step's constant

  uint8_t slot;
  DType dtype;
  int64_t offset;
  Axes strides;
};

// The element-wise primitive: output = function(inputs...), with the inputs converted to `compute`
// and the result to the output's dtype. An input is exactly the output, or apart from it.
struct MapStep {
  MapFunction function;
  DType compute;
  int64_t count;  // of elements, never 0
  Axes shape;     // at least one axis
  View output;
  InlineVector<View, kMaxMapInputs> inputs;
  Scalar constant;
};

struct Plan {
  InlineVector<Slot, kMaxSlots> slots;
  InlineVector<MapStep, kMaxSteps> steps;
};

using Addresses = std::array<std::byte*, kMaxSlots>;

}  // namespace foothill
