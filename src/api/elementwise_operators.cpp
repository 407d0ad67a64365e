// The element-wise operators' entry points, made from the rows. The compiler holds each row to its
// public header, and the linker each header to a row.
#include <array>

#include "aclnnop/aclnn_ops.h"
#include "api/phases.h"
#include "ops/elementwise/rules.h"
#include "ops/rows.h"

using namespace foothill;
using namespace foothill::api;
using namespace foothill::elementwise;

namespace {

template <Role kRole, class Number>
requires(kRole == Role::kNumber) Passed<kRole, Scalar> passed(const char* name, Number number) {
  using Held = std::conditional_t<std::is_floating_point_v<Number>, Number, int64_t>;
  return {name, Scalar::of(static_cast<Held>(number))};
}

// Small operators are bound by overhead, so this is compiled once for each list of argument kinds,
// with `lower` inside it and its loops over arguments unrolled. Under a sanitizer, that would take
// minutes to compile.
#ifdef NDEBUG
#define FOOTHILL_FLATTENED [[gnu::noinline, gnu::flatten]]
#else
#define FOOTHILL_FLATTENED
#endif
template <class... Arguments>
FOOTHILL_FLATTENED aclnnStatus plan_call(const Operator& op, const Rule& rule,
                                         uint64_t* workspace_size, aclOpExecutor** executor,
                                         Arguments... arguments) {
  const auto bind_and_lower = [&](Executor& created) {
    const std::array resolved = {arguments.bind(created)...};
    lower(rule, runtime.chip(), resolved, created.plan);
  };
  return phase_one(op, workspace_size, executor, bind_and_lower, arguments...);
}

}  // namespace

#define OPERATOR FOOTHILL_ENTRY_POINTS
#include "ops/elementwise/operators.inc"
#undef OPERATOR
