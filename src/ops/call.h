// An operator's arguments in phase one, and the checks that every family shares.
#pragma once

#include <array>
#include <span>

#include "core/chip.h"
#include "core/dtype.h"
#include "core/scalar.h"
#include "core/tensor.h"
#include "plan/plan.h"

namespace foothill {

// A tensor or a scalar, under its name in the prototype.
struct Argument {
  const char* name;
  Access access;
  DType dtype;
  uint8_t slot;  // of a tensor: how many tensors come before it
  const Tensor* tensor;
  const Scalar* scalar;
};

// The dtypes that an argument may have on each product line. None means no such operator there.
struct DTypesByLine {
  [[nodiscard]] constexpr DTypeSet on(ProductLine line) const {
    return line == ProductLine::kA2 ? a2 : line == ProductLine::kTraining ? training : inference;
  }

  DTypeSet inference = {};
  DTypeSet training = {};
  DTypeSet a2 = {};
};

// Only Atlas A2 has BFLOAT16.
constexpr DTypeSet before_a2(DTypeSet dtypes) { return dtypes - DTypeSet{DType::kBFloat16}; }

constexpr DTypesByLine on_every_line(DTypeSet dtypes) {
  return {.inference = before_a2(dtypes), .training = before_a2(dtypes), .a2 = dtypes};
}

[[noreturn]] void refuse_dtype(const Chip& chip, const Argument& argument,
                               const DTypesByLine& allowed);
[[noreturn]] void refuse_layout(const Argument& argument);

// Checks that the chip has the operator and the dtype, and a tensor's format and rank.
inline void check_supported(const Chip& chip, const Argument& argument,
                            const DTypesByLine& allowed) {
  if (!allowed.on(chip.line).contains(argument.dtype)) refuse_dtype(chip, argument, allowed);
  const Tensor* tensor = argument.tensor;
  if (tensor != nullptr && (!tensor->is_strided() || tensor->shape.size() > kMaxOperatorRank)) {
    refuse_layout(argument);
  }
}

DType common_dtype(const Argument& a, const Argument& b);

void check_cast(DType result, const Argument& output);

void check_unequal_shapes(std::span<const Argument* const> inputs, const Argument& output);

// The tensors among `inputs` must broadcast to exactly the output's shape.
inline void check_broadcast(std::span<const Argument* const> inputs, const Argument& output) {
  for (const Argument* input : inputs) {
    if (input->tensor != nullptr && input->tensor->shape != output.tensor->shape) {
      return check_unequal_shapes(inputs, output);
    }
  }
}

[[noreturn]] void refuse_overlap(const Argument& output);

inline void check_no_self_overlap(const Argument& output) {
  const Tensor& tensor = *output.tensor;
  if (!tensor.contiguous && tensor.certainly_overlaps_itself()) refuse_overlap(output);
}

inline void add_slot(const Argument& argument, Plan& plan) {
  const Tensor& tensor = *argument.tensor;
  const int64_t size = size_of(tensor.dtype);
  plan.slots.emplace_back(argument.name, argument.access, tensor.offset * size,
                          (tensor.offset + tensor.reach) * size);
}

}  // namespace foothill
