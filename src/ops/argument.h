// An operator's arguments in phase one, and the checks that all operators share.
#pragma once

#include <span>
#include <type_traits>

#include "core/scalar.h"
#include "core/tensor.h"
#include "ops/schema.h"

namespace foothill {

// A plain number as a scalar, which is INT64 unless it is floating.
template <class C>
Scalar scalar_of(C number) {
  return Scalar::of(
      static_cast<std::conditional_t<std::is_floating_point_v<C>, C, int64_t>>(number));
}

// What a caller gave for a parameter. A plain number comes as a scalar.
struct Argument {
  [[nodiscard]] bool is_present() const {
    return !role.is_optional || tensor != nullptr || scalar != nullptr;
  }
  [[nodiscard]] bool broadcasts() const {
    return tensor != nullptr && role.use != Role::Use::kOneValue;
  }
  // Of a plain integer, bool or enumerator.
  [[nodiscard]] int64_t number() const { return load_element<int64_t>(scalar->bytes.data()); }
  [[nodiscard]] const char* text() const { return static_cast<const char*>(entries); }

  const char* name;
  Role role;
  DType dtype;
  SlotId slot = View::kNoSlot;  // of a tensor: how many tensors come before it
  uint32_t size = 0;            // of an array; or of a list, whose members are the next arguments
  const Tensor* tensor = nullptr;
  const Scalar* scalar = nullptr;
  const void* entries = nullptr;  // of an array or a text
};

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

// For an operator that gives the axes a meaning, which a format such as NHWC would contradict.
void check_channels_first(const Argument& tensor);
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

inline void add_slot(const Argument& argument, Plan& plan, int32_t member) {
  Slot& slot = plan.slots.emplace_back();
  slot.name = argument.name;
  slot.access = argument.role.access;
  slot.member = member;
  if (argument.tensor == nullptr || argument.tensor->count == 0 ||
      argument.role.use == Role::Use::kUnused)
    return;
  const Tensor& tensor = *argument.tensor;
  const int64_t size = size_of(tensor.dtype);
  slot.begin = tensor.offset * size;
  slot.end = (tensor.offset + tensor.reach) * size;
  if (argument.role.use == Role::Use::kQuantized && tensor.dtype == DType::kInt4) {
    slot.begin /= 2;
    slot.end -= slot.end / 2;
  }
}

[[noreturn]] void refuse_unimplemented(const Argument& argument);

// Checks an argument, or a member of a list, against the contract. A tensor gets its slot.
inline void admit(const Argument& argument, const Contract& contract, const Chip& chip, Plan& plan,
                  int32_t member = Slot::kNotInList) {
  const Role role = argument.role;
  if (role.is_tensor()) add_slot(argument, plan, member);
  if (role.use == Role::Use::kUnimplemented) {
    if (role.is_plain() ? argument.number() != 0 : argument.is_present())
      refuse_unimplemented(argument);
    return;
  }
  if (role.is_plain() || role.use == Role::Use::kUnused || !argument.is_present()) return;
  check_supported(chip, argument, contract.dtypes_for(role));
  const Tensor* tensor = argument.tensor;
  if (tensor == nullptr) return;
  if (role.use == Role::Use::kOneValue) check_one_element(argument);
  if (contract.needs_channels_first) check_channels_first(argument);
  if (writes(role.access) && !tensor->contiguous && !contract.fills &&
      tensor->certainly_overlaps_itself()) {
    refuse_overlap(argument);
  }
}

}  // namespace foothill
