// The element-wise operators' entry points, made from the rows. The compiler holds each row to its
// public header, and the linker each header to a row.
#include <array>
#include <type_traits>

#include "aclnnop/aclnn_ops.h"
#include "api/binder.h"
#include "api/phases.h"
#include "ops/elementwise/rules.h"
#include "ops/notation.h"

using namespace foothill;
using namespace foothill::api;
using namespace foothill::elementwise;

namespace {

// An argument as the caller passed it, with a role that the compiler knows.
template <Role kRole>
struct Passed {
  static constexpr bool kIsNumber = kRole.kind == Role::Kind::kNumber;

  template <class C>
  static Passed of(const char* label, C given) {
    if constexpr (kIsNumber) {
      return {label, scalar_of(given)};
    } else {
      return {label, given};
    }
  }

  [[nodiscard]] const void* pointer() const {
    if constexpr (kIsNumber) {
      return &value;
    } else {
      return value;
    }
  }

  void require() const { require_present(name, kRole, pointer()); }
  Argument bound(Executor& executor) const { return bind(name, kRole, pointer(), executor); }

  const char* name;
  std::conditional_t<kIsNumber, Scalar, const void*> value;
};

// Small operators are bound by overhead, so this is compiled once for each list of roles, with
// `lower` inside it and its loops over arguments unrolled. Under a sanitizer, that would take
// minutes to compile. Unless it is marked hot, GCC takes what follows the checks for cold.
#ifdef NDEBUG
#define FOOTHILL_FLATTENED [[gnu::noinline, gnu::flatten, gnu::hot]]
#else
#define FOOTHILL_FLATTENED
#endif
template <class... Arguments>
FOOTHILL_FLATTENED aclnnStatus plan_call(const Operator& op, const Rule& rule,
                                         uint64_t* workspace_size, aclOpExecutor** executor,
                                         Arguments... arguments) {
  const auto bind_and_lower = [&](Executor& created) {
    Plan& plan = created.start_own_plan();
    const std::array resolved = {arguments.bound(created)...};
    lower(rule, runtime.chip(), resolved, plan);
  };
  return phase_one(
      op, workspace_size, executor, [&] { (arguments.require(), ...); }, bind_and_lower);
}

}  // namespace

#define FOOTHILL_PASSED(type, name, role) Passed<role>::of(#name, name)
#define OPERATOR(name, header, meaning, rule, ...)                                           \
  static constexpr Rule kRuleOf##name = rule;                                                \
  static constexpr Parameter kParametersOf##name[] = {                                       \
      FOOTHILL_EACH(FOOTHILL_PARAMETER, __VA_ARGS__)};                                       \
  static constexpr Operator kOperator##name = {"aclnn" #name, header, meaning,               \
                                               kRuleOf##name.contract, kParametersOf##name}; \
  extern "C" aclnnStatus aclnn##name##GetWorkspaceSize(                                      \
      FOOTHILL_EACH(FOOTHILL_DECLARED, __VA_ARGS__), uint64_t* workspaceSize,                \
      aclOpExecutor** executor) {                                                            \
    return plan_call(kOperator##name, kRuleOf##name, workspaceSize, executor,                \
                     FOOTHILL_EACH(FOOTHILL_PASSED, __VA_ARGS__));                           \
  }                                                                                          \
  extern "C" aclnnStatus aclnn##name(void* workspace, uint64_t workspaceSize,                \
                                     aclOpExecutor* executor, aclrtStream stream) {          \
    return phase_two(kOperator##name, workspace, workspaceSize, executor, stream);           \
  }
#include "ops/elementwise/operators.inc"
#undef OPERATOR

std::span<const Operator* const> api::elementwise_rows() {
#define OPERATOR(name, ...) &kOperator##name,
  static constexpr const Operator* kRows[] = {
#include "ops/elementwise/operators.inc"
  };
#undef OPERATOR
  return kRows;
}
