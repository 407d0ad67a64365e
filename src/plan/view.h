// How a step sees memory: through slots, which a launch binds to addresses.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/inline_vector.h"
#include "core/tensor.h"

namespace foothill {

using SlotId = uint32_t;
using Addresses = std::span<std::byte* const>;  // by slot

// Repeat splits every axis in two.
inline constexpr size_t kMaxStepRank = 2 * kMaxOperatorRank;

// One number for each axis of a step, the innermost first.
using Axes = InlineVector<int64_t, kMaxStepRank>;

// Elements of a slot, over its step's shape. The offset and strides are in bytes.
struct View {
  // In a map step it stands for the constant, and in any other for an operand that is absent.
  static constexpr SlotId kNoSlot = UINT32_MAX;

  [[nodiscard]] bool has_slot() const { return slot != kNoSlot; }

  SlotId slot;
  DType dtype;
  int64_t offset;
  Axes strides;
  // Whether it reads what an earlier step wrote to an argument, and not what the caller put there.
  bool is_result = false;
};

// A view with a shape of its own.
struct ShapedView : View {
  // The elements in its first axes.
  [[nodiscard]] int64_t count(size_t axes) const {
    int64_t product = 1;
    for (size_t axis = 0; axis < axes; ++axis) product *= shape[axis];
    return product;
  }

  Axes shape;
};

}  // namespace foothill
