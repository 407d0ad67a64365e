// The ways in which operators relate their arguments' dtypes. Each is a TypeRule.
#pragma once

#include "operators/core/harness/row.h"

namespace foothill::test {

// `out` has the dtype of `self`.
std::optional<Typing> same_type(const Signature& signature, bool in_place);

// Computes in float, or in double if either side is that wide. A complex input stays complex.
std::optional<Typing> to_floating(const Signature& signature, bool in_place);

// Computes in the inputs' common type, which must not be of a higher kind than `out`.
std::optional<Typing> promoted(const Signature& signature, bool in_place);

// Gives a truth value, working in the dtype of `self`.
std::optional<Typing> predicate(const Signature& signature, bool in_place);

}  // namespace foothill::test
