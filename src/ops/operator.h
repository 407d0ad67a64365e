// FOOTHILL_OPERATOR, the one statement that defines an operator by its formula. See
// docs/adding-an-operator.md.
#pragma once

#include <array>
#include <type_traits>
#include <utility>

#include "aclnnop/aclnn_ops.h"
#include "ops/binder.h"
#include "ops/functions.h"
#include "ops/notation.h"

namespace foothill::ops {

// The contracts of operators that have no vendor's page, by their accuracy.
constexpr Contract structured(DTypeSet dtypes, Accuracy accuracy) {
  return {.inputs = on_every_line(dtypes),
          .scalars = on_every_line(kNumeric),
          .outputs = on_every_line(dtypes),
          .accuracy = accuracy,
          .is_elementwise = false};
}
constexpr Contract exact(DTypeSet dtypes) { return structured(dtypes, kExact); }
constexpr Contract rounded(DTypeSet dtypes) { return structured(dtypes, kFormula); }
constexpr Contract summed(DTypeSet dtypes) { return structured(dtypes, {Accuracy::Kind::kSum}); }

// An argument as the caller passed it.
struct Word {
  template <class C>
  static Word of(C value) {
    if constexpr (std::is_pointer_v<C>) {
      return {value, {}};
    } else {
      return {nullptr, scalar_of(value)};
    }
  }

  const void* pointer;
  Scalar number;
};

// A list of all formulas, which each joins as the library loads.
struct Registered {
  explicit Registered(const Operator& added) noexcept
      : op(added), next(std::exchange(first, this)) {}

  static inline constinit const Registered* first = nullptr;

  const Operator& op;
  const Registered* next;
};

// The two phases. They need the handles, so src/api defines them.
aclnnStatus plan_formula(const Operator& op, const Word* words, uint64_t* workspace_size,
                         aclOpExecutor** executor);
aclnnStatus launch_formula(const Operator& op, void* workspace, uint64_t workspace_size,
                           aclOpExecutor* executor, aclrtStream stream);

}  // namespace foothill::ops

#define FOOTHILL_NEXT(type, role) template next<(role).kind, type>()
#define FOOTHILL_FIELD(type, name, role) \
  decltype(std::declval<ArgumentReader>().FOOTHILL_NEXT(type, role)) name;
#define FOOTHILL_READ(type, name, role) reader.FOOTHILL_NEXT(type, role)
#define FOOTHILL_WORD(type, name, role) Word::of(name)

// The body follows, in braces. It has the arguments as `a.name`, and the Formula as `f`.
#define FOOTHILL_OPERATOR(...) FOOTHILL_PREFIXED_OPERATOR(aclnn, __VA_ARGS__)

// The same, for the rare name that does not start with aclnn.
// NOLINTBEGIN(readability-identifier-naming): the names are the API's
#define FOOTHILL_PREFIXED_OPERATOR(prefix, name, header, meaning, contract, ...)                  \
  namespace {                                                                                     \
  struct name##Operator {                                                                         \
    struct Arguments {                                                                            \
      FOOTHILL_FOR_ALL(FOOTHILL_FIELD, __VA_ARGS__)                                               \
    };                                                                                            \
    static void body(Formula& f, const Arguments& a);                                             \
    static void read(Formula& f, ArgumentReader& reader) {                                        \
      body(f, {FOOTHILL_EACH(FOOTHILL_READ, __VA_ARGS__)});                                       \
    }                                                                                             \
    static constexpr Contract kContract = contract;                                               \
    static constexpr Parameter kParameters[] = {FOOTHILL_EACH(FOOTHILL_PARAMETER, __VA_ARGS__)};  \
    static constexpr Operator kOperator = {#prefix #name, header,      meaning,                   \
                                           kContract,     kParameters, read};                     \
  };                                                                                              \
  const Registered kRegistered##name(name##Operator::kOperator);                                  \
  }                                                                                               \
  extern "C" ACL_FUNC_VISIBILITY aclnnStatus prefix##name##GetWorkspaceSize(                      \
      FOOTHILL_EACH(FOOTHILL_DECLARED, __VA_ARGS__), uint64_t* workspaceSize,                     \
      aclOpExecutor** executor) {                                                                 \
    const std::array words = {FOOTHILL_EACH(FOOTHILL_WORD, __VA_ARGS__)};                         \
    return plan_formula(name##Operator::kOperator, words.data(), workspaceSize, executor);        \
  }                                                                                               \
  extern "C" ACL_FUNC_VISIBILITY aclnnStatus prefix##name(                                        \
      void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream) {     \
    return launch_formula(name##Operator::kOperator, workspace, workspaceSize, executor, stream); \
  }                                                                                               \
  void name##Operator::body([[maybe_unused]] Formula& f, const Arguments& a)
// NOLINTEND(readability-identifier-naming)
