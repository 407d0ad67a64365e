// Running an operator on plain arrays, and judging the results by its reference.
//
// Here `other` has as many elements as `self`, or one. It is empty for a unary operator.
#pragma once

#include <gtest/gtest.h>

#include "operators/core/harness/elements.h"
#include "operators/core/harness/row.h"

namespace foothill::test {

// An in-place operator ignores `out`.
Elements evaluate(const Row& row, const Elements& self, const Elements& other, aclDataType out,
                  aclrtStream stream);

testing::AssertionResult matches_reference(const Row& row, const Elements& self,
                                           const Elements& other, const Elements& results);

}  // namespace foothill::test
