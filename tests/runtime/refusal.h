// Assertions on a call's status and message together. Each reads, and so clears, the message.
#pragma once

#include <gtest/gtest.h>

#include <initializer_list>
#include <string_view>

namespace foothill::test {

using Words = std::initializer_list<std::string_view>;

testing::AssertionResult contains(std::string_view text, Words words);

testing::AssertionResult succeeded(int status);

// The call gave the `expected` status, and left one message, which has each of `words`.
testing::AssertionResult refused(int status, int expected, Words words);

// The same for a call that returns a pointer, which must be null.
testing::AssertionResult refused(const void* result, Words words);

}  // namespace foothill::test

// Macros, so that a failure points at the caller's line.
#define EXPECT_OK(call) EXPECT_TRUE(::foothill::test::succeeded(call))
#define ASSERT_OK(call) ASSERT_TRUE(::foothill::test::succeeded(call))
#define EXPECT_REFUSED(call, status, ...) \
  EXPECT_TRUE(::foothill::test::refused(call, status, {__VA_ARGS__}))
#define EXPECT_NOT_CREATED(call, ...) EXPECT_TRUE(::foothill::test::refused(call, {__VA_ARGS__}))
