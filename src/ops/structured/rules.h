// The rules that the rows in operators.inc are written with.
#pragma once

#include "ops/accuracy.h"
#include "ops/call.h"
#include "ops/structured/lowerings.h"

namespace foothill::structured {

inline constexpr DTypeSet kIndices = {DType::kInt32, DType::kInt64};
inline constexpr DTypeSet kUpToFloat = kFloats - DTypeSet{DType::kDouble};

// What an operator accepts, on every chip: no vendor's page is at hand for any of them.
struct Contract {
  [[nodiscard]] constexpr DTypesByLine dtypes_for(Role role) const {
    switch (role) {
      case Role::kIndex:
      case Role::kIndexOutput:
        return on_every_line(kIndices);
      case Role::kOptionalMask:
        return on_every_line({DType::kBool, DType::kInt8, DType::kUInt8});
      case Role::kQuantized:
        return on_every_line({DType::kInt8, DType::kInt4});
      case Role::kParameter:
        return on_every_line(kNumeric);
      case Role::kNullOnly:
        return {};
      default:
        return role == Role::kOutput ? outputs : inputs;
    }
  }

  DTypesByLine inputs;
  DTypesByLine outputs;
  Accuracy accuracy;
};

template <class Lower>
struct Rule : Contract {
  [[nodiscard]] constexpr Rule with_outputs(DTypeSet dtypes) const {
    return {{inputs, on_every_line(dtypes), accuracy}, lower};
  }

  Lower* lower;
};

template <class Lower>
constexpr Rule<Lower> rule(Lower* lower, DTypeSet dtypes, Accuracy::Kind accuracy) {
  return {{on_every_line(dtypes), on_every_line(dtypes), {accuracy}}, lower};
}

constexpr auto exact(auto* lower, DTypeSet dtypes) {
  return rule(lower, dtypes, Accuracy::Kind::kExact);
}
constexpr auto formula(auto* lower, DTypeSet dtypes) {
  return rule(lower, dtypes, Accuracy::Kind::kFormula);
}
constexpr auto summed(auto* lower, DTypeSet dtypes) {
  return rule(lower, dtypes, Accuracy::Kind::kSum);
}

}  // namespace foothill::structured
