#include <fmt/format.h>
#include <gtest/gtest.h>

#include "support/environment.h"

int main(int argc, char** argv) {
  namespace test = foothill::test;
  testing::InitGoogleTest(&argc, argv);
  test::silence_log_by_default();
  if (const auto reason = test::missing_simd_target()) {
    fmt::print("Skipped: {}\n", *reason);
    return test::kSkipExitStatus;
  }
  return RUN_ALL_TESTS();
}
