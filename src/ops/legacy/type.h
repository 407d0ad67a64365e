// FOOTHILL_LEGACY_TYPE, which names a formula for aclopCompileAndExecute, and exports no function.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <utility>

#include "ops/operator.h"

namespace foothill::ops {

// An attribute that the formula does not read. It may be left out, or have one of these values,
// written as a message shows them. With none listed, it may have any.
struct FixedAttribute {
  std::string_view name;
  std::array<std::string_view, 2> values = {};
};

using FixedAttributes = std::span<const FixedAttribute>;

// A list of all types, which each joins as the library loads.
struct LegacyType {
  LegacyType(const Operator& added, FixedAttributes attributes) noexcept
      : op(added), fixed(attributes), next(std::exchange(first, this)) {}

  static inline constinit const LegacyType* first = nullptr;

  const Operator& op;
  FixedAttributes fixed;
  const LegacyType* next;
};

}  // namespace foothill::ops

// As FOOTHILL_OPERATOR. The tensors are the call's inputs and its outputs, each in their order, and
// optional ones may be left off the end. A NUMBER or a TEXT is the attribute of that name. A NUMBER
// that is not set is 0, and a TEXT is null.
// NOLINTBEGIN(readability-identifier-naming): the names are the API's
#define FOOTHILL_LEGACY_TYPE(name, contract, fixed, ...)                                         \
  namespace {                                                                                    \
  struct name##Type {                                                                            \
    struct Arguments {                                                                           \
      FOOTHILL_FOR_ALL(FOOTHILL_FIELD, __VA_ARGS__)                                              \
    };                                                                                           \
    static void body(Formula& f, const Arguments& a);                                            \
    static void read(Formula& f, ArgumentReader& reader) {                                       \
      body(f, {FOOTHILL_EACH(FOOTHILL_READ, __VA_ARGS__)});                                      \
    }                                                                                            \
    static constexpr Contract kContract = contract;                                              \
    static constexpr Parameter kParameters[] = {FOOTHILL_EACH(FOOTHILL_PARAMETER, __VA_ARGS__)}; \
    static constexpr Operator kOperator = {#name, "", "", kContract, kParameters, read};         \
  };                                                                                             \
  const LegacyType kLegacy##name(name##Type::kOperator, fixed);                                  \
  }                                                                                              \
  void name##Type::body([[maybe_unused]] Formula& f, const Arguments& a)
// NOLINTEND(readability-identifier-naming)
