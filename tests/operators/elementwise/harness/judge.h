#pragma once

#include "operators/core/harness/elements.h"
#include "operators/elementwise/harness/typing.h"

namespace foothill::test::family {

// Runs the operator on these operands, and holds each result to the accuracy that it states. Each
// operand has `count` elements, or one if it must.
testing::AssertionResult matches_reference(const Form& form, const std::vector<Elements>& operands,
                                           size_t count, aclrtStream stream);

}  // namespace foothill::test::family
