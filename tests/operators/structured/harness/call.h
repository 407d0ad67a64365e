// One call and its expected results, as plain data.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "operators/core/harness/elements.h"
#include "operators/core/harness/layout.h"
#include "operators/structured/harness/array.h"
#include "operators/structured/harness/operator.h"

namespace foothill::test::structured {

// An INT4 is held as an INT8 until it is placed in memory.
inline aclDataType held_as(aclDataType dtype) { return dtype == ACL_INT4 ? ACL_INT8 : dtype; }

// Where each element lies in the storage, in row-major order.
std::vector<int64_t> offsets_of(const View& view);

struct Operand {
  Operand(aclDataType type, View placement);

  aclDataType dtype;
  View view;
  aclFormat format = ACL_FORMAT_ND;
  // Its values before the call, in row-major order. An input without any is all zeros.
  Elements before;
  // Its exact values after the call. An output without any may get anything.
  Line expected;
  // The size of the terms whose rounding may show in the result; 0 if none may.
  Real scale = 0;
  bool stays_unwritten = false;
  bool can_widen_the_call = true;
  // The parameter in whose first tensor's storage this one lies, `shift` bytes on.
  std::optional<size_t> host;
  int64_t shift = 0;
};

// A pointer that is not given is null, and a number is 0.
struct Argument {
  std::vector<Operand> tensors;
  std::optional<Shape> array;
  std::optional<Elements> scalar;
  std::optional<std::string> text;
  Real number = 0;
};

struct Call {
  explicit Call(const Operator& called);

  Argument& operator[](std::string_view name) { return arguments[op->index_of(name)]; }
  // The relative error of one operation in the type that the call is computed in.
  Real roundoff() const;

  const Operator* op;
  std::vector<Argument> arguments;
};

}  // namespace foothill::test::structured
