// Checking that a bad call is refused in the documented way.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "support/entry_point.h"

namespace foothill::test {

// What a message must name to explain one fault, such as {"self", "BFLOAT16"}.
using Words = std::vector<std::string>;

// Whether the thread's recent message starts with the operator's name and has all the words of
// one of the faults.
testing::AssertionResult explains(const EntryPoint& entry, const std::vector<Words>& faults);

// Whether phase one gives `status`, explains one of the faults and leaves its results unwritten.
testing::AssertionResult refuses(const EntryPoint& entry, const Arguments& arguments,
                                 aclnnStatus status, const std::vector<Words>& faults);

}  // namespace foothill::test
