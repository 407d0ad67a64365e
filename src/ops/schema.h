// What is declared of every operator: its parameters, and the dtypes that each may have.
#pragma once

#include <cstdint>
#include <span>

#include "core/chip.h"
#include "core/dtype.h"
#include "plan/plan.h"

namespace foothill {

// What a parameter is to its operator. notation.h names the usual ones.
struct Role {
  enum class Kind : uint8_t {
    kTensor,
    kTensorList,
    kScalar,
    kScalarList,
    // These have no dtype to check.
    kNumber,
    kText,
    kIntArray,
    kBoolArray,
    kFloatArray,
  };

  enum class Use : uint8_t {
    kOperand,    // it takes part in promotion
    kParameter,  // it does not
    kMask,
    kIndex,
    kQuantized,
    kOneValue,       // of one element and any rank
    kUnused,         // it is never read or written
    kUnimplemented,  // it asks for something that Foothill lacks, and must be null or 0
  };

  [[nodiscard]] constexpr bool is_tensor() const { return kind <= Kind::kTensorList; }
  [[nodiscard]] constexpr bool is_plain() const { return kind >= Kind::kNumber; }
  [[nodiscard]] constexpr bool is_scalar() const { return !is_tensor() && !is_plain(); }

  [[nodiscard]] constexpr Role or_null() const { return {kind, use, access, true}; }

  Kind kind;
  Use use = Use::kOperand;
  Access access = Access::kRead;
  bool is_optional = false;
};

struct Parameter {
  const char* type;  // in C
  const char* name;
  Role role;
};

// What docs/support.md promises of a floating result, and the tests hold it to.
struct Accuracy {
  enum class Kind : uint8_t {
    kExact,    // the exact result, rounded
    kFormula,  // plain arithmetic, with each operation rounded
    kUlp,      // within `ulp` of the exact result
    kNear,     // within `ulp` of the exact result for inputs that are within `ulp` of those given
    kSum,      // the formula, with its terms added in any order
  };

  Kind kind = Kind::kExact;
  uint8_t ulp = 0;
};

inline constexpr Accuracy kExact = {};
inline constexpr Accuracy kFormula = {Accuracy::Kind::kFormula};
constexpr Accuracy ulp(uint8_t bound) { return {Accuracy::Kind::kUlp, bound}; }
constexpr Accuracy near(uint8_t bound) { return {Accuracy::Kind::kNear, bound}; }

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

inline constexpr DTypeSet kIndices = {DType::kInt32, DType::kInt64};

// What an operator accepts and promises.
struct Contract {
  [[nodiscard]] constexpr DTypesByLine dtypes_for(Role role) const {
    switch (role.use) {
      case Role::Use::kMask:
        return on_every_line(masks);
      case Role::Use::kIndex:
        return on_every_line(indices);
      case Role::Use::kQuantized:
        return on_every_line({DType::kInt8, DType::kInt4});
      case Role::Use::kUnused:
        return on_every_line(kNumeric);
      case Role::Use::kUnimplemented:
        return {};
      default:
        return role.is_scalar() ? scalars : role.access == Access::kWrite ? outputs : inputs;
    }
  }

  template <class Field>
  [[nodiscard]] constexpr Contract with(Field Contract::*field, Field value) const {
    Contract changed = *this;
    changed.*field = value;
    return changed;
  }
  [[nodiscard]] constexpr Contract with_outputs(DTypeSet dtypes) const {
    return with(&Contract::outputs, on_every_line(dtypes));
  }
  [[nodiscard]] constexpr Contract with_masks(DTypeSet dtypes) const {
    return with(&Contract::masks, dtypes);
  }
  [[nodiscard]] constexpr Contract with_indices(DTypeSet dtypes) const {
    return with(&Contract::indices, dtypes);
  }
  [[nodiscard]] constexpr Contract only_on_a2() const {
    return with(&Contract::inputs, {.a2 = inputs.a2}).with(&Contract::outputs, {.a2 = outputs.a2});
  }
  // For an operator that takes axis 1 for the channels, or the last axes for the image.
  [[nodiscard]] constexpr Contract channels_first() const {
    return with(&Contract::needs_channels_first, true);
  }
  // For an operator that always needs a workspace on hardware. Programs allocate one for it without
  // testing the size for 0, which aclrtMalloc refuses.
  [[nodiscard]] constexpr Contract with_workspace() const {
    return with(&Contract::asks_for_workspace, true);
  }

  DTypesByLine inputs;  // and tensors that are written in place
  DTypesByLine scalars = {};
  DTypesByLine outputs;
  DTypeSet masks = {DType::kBool, DType::kUInt8};
  DTypeSet indices = kIndices;
  Accuracy accuracy = {};
  bool confirmed = false;  // whether the dtypes and chips come from a vendor's page
  // Its plans are maps alone, which every back end has, and its outputs' dtypes do not widen them.
  bool is_elementwise = true;
  bool needs_channels_first = false;
  bool asks_for_workspace = false;
  bool fills = false;  // so its output may overlap itself
};

namespace ops {
class ArgumentReader;
class Formula;
}  // namespace ops

struct Operator {
  const char* name;
  const char* header;  // a leading ? means that no client or page confirms it
  const char* meaning;
  const Contract& contract;
  std::span<const Parameter> parameters;
  void (*formula)(ops::Formula&, ops::ArgumentReader&) = nullptr;  // an element-wise row has none
};

}  // namespace foothill
