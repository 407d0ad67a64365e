#include "runtime/process.h"

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <thread>

namespace foothill::test {
namespace {

constexpr unsigned kSecondsUntilHung = 120;

int run_until_hung(const Body& body) {
  alarm(kSecondsUntilHung);
  try {
    body();
  } catch (const std::exception& error) {
    ADD_FAILURE() << error.what();
  }
  std::fflush(nullptr);
  return testing::Test::HasFailure() ? EXIT_FAILURE : EXIT_SUCCESS;
}

// GoogleTest prints nothing in a death test, but shows its stderr.
[[noreturn]] void run_and_report(const Body& body) {
  const int status = run_until_hung(body);
  const auto& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
  for (int i = 0; i < result.total_part_count(); ++i) std::cerr << result.GetTestPartResult(i);
  std::exit(status);
}

}  // namespace

void in_fresh_process(const Body& body) {
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  EXPECT_EXIT(run_and_report(body), testing::ExitedWithCode(EXIT_SUCCESS), "");
}

void in_forked_child(const Body& body) {
  std::fflush(nullptr);
  const pid_t child = fork();
  ASSERT_NE(child, -1);
  if (child == 0) _exit(run_until_hung(body));
  int status = 0;
  ASSERT_EQ(waitpid(child, &status, 0), child);
  EXPECT_TRUE(testing::ExitedWithCode(EXIT_SUCCESS)(status)) << "wait status " << status;
}

void on_new_thread(const Body& body) { std::thread(body).join(); }

}  // namespace foothill::test
