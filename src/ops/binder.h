// From a call's arguments to its formula's values, and so to a plan.
#pragma once

#include <span>
#include <type_traits>

#include "ops/argument.h"
#include "ops/checks.h"
#include "ops/formula.h"
#include "plan/backend.h"

namespace foothill::ops {

// Gives a formula its arguments, one after another.
class ArgumentReader {
 public:
  ArgumentReader(Formula& formula, std::span<const Argument> arguments)
      : formula_(formula), next_(arguments.data()) {}

  Value tensor();
  List tensors();
  Number scalar();
  Numbers scalars();
  Integer integer();
  bool flag() { return integer().value != 0; }
  double real() { return static_cast<double>(next_++->scalar->real()); }
  Text text();

  template <class Entry>
  Named<std::span<const Entry>> array() {
    const Argument& argument = *next_++;
    return {argument.name, {static_cast<const Entry*>(argument.entries), argument.size}};
  }

  // The one of those that suits a parameter of that kind and C type.
  template <Role::Kind kKind, class C>
  auto next() {
    using enum Role::Kind;
    if constexpr (kKind == kTensor)
      return tensor();
    else if constexpr (kKind == kTensorList)
      return tensors();
    else if constexpr (kKind == kScalar)
      return scalar();
    else if constexpr (kKind == kScalarList)
      return scalars();
    else if constexpr (kKind == kText)
      return text();
    else if constexpr (kKind == kIntArray)
      return array<int64_t>();
    else if constexpr (kKind == kBoolArray)
      return array<uint8_t>();
    else if constexpr (kKind == kFloatArray)
      return array<float>();
    else if constexpr (std::is_same_v<C, bool>)
      return flag();
    else if constexpr (std::is_floating_point_v<C>)
      return real();
    else
      return integer();
  }

 private:
  Formula& formula_;
  const Argument* next_;
};

// Checks the arguments, runs the operator's formula, and compiles it for the back end.
Plan make_plan(const Operator& op, std::span<const Argument> arguments, const Chip& chip,
               const Backend& backend, bool may_fuse);

}  // namespace foothill::ops
