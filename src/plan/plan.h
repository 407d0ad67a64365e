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

inline constexpr size_t kMaxMapInputs = 3;
inline constexpr size_t kMaxMapParameters = 3;
inline constexpr size_t kMaxSteps = 2;
inline constexpr size_t kMaxTensorArguments = 4;
// A launch may add a slot for each input of each step, to copy it.
inline constexpr size_t kMaxSlots = kMaxTensorArguments + kMaxSteps * kMaxMapInputs;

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

// The element-wise primitive: output = function(inputs..., parameters...), with the inputs
// converted to `compute` and the result to the output's dtype. An input is exactly the output, or
// apart from it.
struct MapStep {
  MapFunction function;
  DType compute;
  int64_t count;  // of elements, never 0
  Axes shape;     // at least one axis
  View output;
  InlineVector<View, kMaxMapInputs> inputs;
  Scalar constant;
  InlineVector<Scalar, kMaxMapParameters> parameters;  // of parameter_dtype(compute)
};

struct Plan {
  InlineVector<Slot, kMaxTensorArguments> slots;
  InlineVector<MapStep, kMaxSteps> steps;
};

using Addresses = std::array<std::byte*, kMaxSlots>;

}  // namespace foothill
