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
  [[nodiscard]] DType dtype() const { return tensor != nullptr ? tensor->dtype : scalar->dtype; }

  const char* name;
  Access access;
  const Tensor* tensor;
  const Scalar* scalar;
};

struct Call {
  const Chip& chip;
  std::span<const Argument> arguments;  // in the prototype's order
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
  if (!allowed.on(chip.line).contains(argument.dtype())) refuse_dtype(chip, argument, allowed);
  const Tensor* tensor = argument.tensor;
  if (tensor != nullptr && (!tensor->is_strided() || tensor->shape.size() > kMaxOperatorRank)) {
    refuse_layout(argument);
  }
}

DType common_dtype(const Argument& a, const Argument& b);

void check_cast(DType result, const Argument& output);

// The tensors among `inputs` must broadcast to exactly the output's shape.
void check_broadcast(std::span<const Argument* const> inputs, const Argument& output);

void check_no_self_overlap(const Argument& output);

}  // namespace foothill
