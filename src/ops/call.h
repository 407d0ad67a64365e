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

// What an argument is to its operator.
enum class Role : uint8_t {
  // Tensors.
  kInput,
  kInputOnHostOrDevice,
  kOptionalInput,
  kOptionalIndex,
  kOneValue,  // of one element and any rank, on the host or the device
  kMask,
  kUnusedInput,
  kUnusedOutput,
  kInPlace,
  kOutput,
  kList,
  kOptionalMask,
  kIndex,
  kIndexOutput,
  kQuantized,
  kStatistic,  // an optional output of any shape with the right number of elements
  kNullOnly,   // asks for something that Foothill does not implement
  // aclScalars. An operand takes part in promotion, and a parameter does not.
  kScalar,
  kOptionalScalar,
  kParameter,
  // Values without a dtype.
  kNumber,
  kZeroOnly,  // a number that asks for something that Foothill does not implement
  kText,
  kArray,
  kOptionalArray,
};

constexpr bool is_tensor(Role role) { return role < Role::kScalar; }
constexpr bool is_plain(Role role) { return role >= Role::kNumber; }
constexpr bool is_scalar(Role role) { return !is_tensor(role) && !is_plain(role); }
constexpr bool is_scalar_operand(Role role) { return is_scalar(role) && role != Role::kParameter; }
constexpr bool is_unused(Role role) {
  return role == Role::kUnusedInput || role == Role::kUnusedOutput;
}
constexpr bool is_optional(Role role) {
  return role == Role::kOptionalInput || role == Role::kOptionalIndex ||
         role == Role::kOptionalScalar || role == Role::kOptionalMask ||
         role == Role::kOptionalArray || role == Role::kStatistic || role == Role::kNullOnly ||
         role == Role::kText || is_unused(role);
}

constexpr Access access_of(Role role) {
  if (role == Role::kInPlace) return Access::kReadWrite;
  if (role == Role::kOutput || role == Role::kUnusedOutput || role == Role::kIndexOutput ||
      role == Role::kStatistic) {
    return Access::kWrite;
  }
  const bool from_host = role == Role::kInputOnHostOrDevice || role == Role::kOneValue;
  return from_host ? Access::kReadHostOrDevice : Access::kRead;
}

// An argument under its name in the prototype. A plain number comes as a scalar.
struct Argument {
  [[nodiscard]] bool is_present() const {
    return !is_optional(role) || tensor != nullptr || scalar != nullptr;
  }
  [[nodiscard]] bool broadcasts() const { return tensor != nullptr && role != Role::kOneValue; }
  // Of a plain integer, bool or enumerator.
  [[nodiscard]] int64_t number() const { return load_element<int64_t>(scalar->bytes.data()); }

  const char* name;
  Role role;
  DType dtype;
  SlotId slot = View::kNoSlot;  // of a tensor: how many tensors come before it
  const Tensor* tensor = nullptr;
  const Scalar* scalar = nullptr;
  const char* text = nullptr;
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

// `so_far` is the common type of `a` and any arguments before it.
DType common_dtype(const Argument& a, DType so_far, const Argument& b);

void check_not_negative(const Argument& scalar);
void check_one_element(const Argument& tensor);

void check_cast(DType result, const Argument& output);

void check_unequal_shapes(std::span<const Argument* const> inputs, const Argument& output);

// The tensors among `inputs` must broadcast to exactly the output's shape.
inline void check_broadcast(std::span<const Argument* const> inputs, const Argument& output) {
  for (const Argument* input : inputs) {
    if (input->broadcasts() && input->tensor->shape != output.tensor->shape) {
      return check_unequal_shapes(inputs, output);
    }
  }
}

[[noreturn]] void refuse_overlap(const Argument& output);

inline void check_no_self_overlap(const Argument& output) {
  const Tensor& tensor = *output.tensor;
  if (!tensor.contiguous && tensor.certainly_overlaps_itself()) refuse_overlap(output);
}

inline void add_slot(const Argument& argument, Plan& plan, int32_t member = Slot::kNotInList) {
  Slot& slot = plan.slots.emplace_back();
  slot.name = argument.name;
  slot.access = access_of(argument.role);
  slot.member = member;
  if (argument.tensor == nullptr || argument.tensor->count == 0 || is_unused(argument.role)) return;
  const Tensor& tensor = *argument.tensor;
  const int64_t size = size_of(tensor.dtype);
  slot.begin = tensor.offset * size;
  slot.end = (tensor.offset + tensor.reach) * size;
  if (argument.role == Role::kQuantized && tensor.dtype == DType::kInt4) {
    slot.begin /= 2;
    slot.end -= slot.end / 2;
  }
}

}  // namespace foothill
