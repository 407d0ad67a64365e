// The observers leave the program's signals, threads and exit as they are, and their files whole.
#include <gmock/gmock.h>

#include <csignal>
#include <fstream>

#include "outcome.h"

namespace foothill::test {
namespace {

using testing::HasSubstr;

class AllObservers : public testing::Test {
 protected:
  Outcome run(const char* scenario, const std::string& argument = "") {
    Outcome outcome = run_scenario(scenario, argument,
                                   {{"FOOTHILL_CHECK", "+nan"},
                                    {"FOOTHILL_STATS", "on"},
                                    {"FOOTHILL_TRACE", folder_ / "trace.json"}});
    EXPECT_TRUE(nlohmann::json::accept(trace())) << scenario << ' ' << argument;
    return outcome;
  }

  [[nodiscard]] std::string trace() const { return contents_of(folder_ / "trace.json"); }

 private:
  ScratchFolder folder_;
};

TEST_F(AllObservers, LeaveACancellationToTheThreadsOwnCode) {
  const Outcome outcome = run("cancelled_thread");
  EXPECT_EQ(outcome.status, 0) << outcome.errors;
  EXPECT_EQ(outcome.output, "came to its own cancellation point\n");
  EXPECT_THAT(outcome.errors, HasSubstr(": 1 error, "));
}

TEST_F(AllObservers, SummariseOnAThreadThatIsCancelled) {
#ifdef __clang__
  GTEST_SKIP() << "LLVM's OpenMP acts on the cancellation in its own handler for exit";
#endif
  const Outcome outcome = run("cancelled_at_exit");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.errors, HasSubstr("foothill: checked 1 command"));
}

TEST_F(AllObservers, LeaveAWholeTraceWhenTheProcessIsKilledAsItGrows) {
  for (int i = 0; i < 10; ++i) {
    for (const int signal : {SIGKILL, SIGTERM})
      EXPECT_EQ(run("killed", std::to_string(signal)).status, 128 + signal);
  }
}

TEST_F(AllObservers, EndTheTraceWhenThereIsNoMoreRoom) {
  const Outcome outcome = run("out_of_room", "100000");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.errors,
              testing::ContainsRegex("incomplete from here on: FOOTHILL_TRACE.*make room"));
  EXPECT_THAT(trace(), HasSubstr("aclnnInplaceCeil"));
}

TEST_F(AllObservers, SurviveExitWhileAnotherThreadLaunches) {
  for (int i = 0; i < 5; ++i) {
    const Outcome outcome = run("exit_while_launching");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.errors, HasSubstr(": 0 errors, "));
  }
}

TEST_F(AllObservers, SeeAStaticDestructorsWork) {
  const Outcome outcome = run("static_destructor");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.errors, HasSubstr(": 1 error, 0 warnings\n"));
  EXPECT_THAT(outcome.errors, testing::ContainsRegex("foothill: aclnnInplaceCeil +1 "));
  EXPECT_THAT(trace(), HasSubstr("aclrtFree"));
}

TEST_F(AllObservers, LetASignalHandlerExitFromInsideThem) {
  EXPECT_EQ(run("exit_from_signal_handler").status, 5);
}

TEST(CheckersLog, GetsNoPartOfALineThatDoesNotFit) {
  const ScratchFolder folder;
  std::ofstream(folder / "log") << std::string(9900, '\n');
  const Outcome outcome = run_scenario(
      "out_of_room", "10000", {{"FOOTHILL_CHECK", "on"}, {"FOOTHILL_CHECK_LOG", folder / "log"}});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.errors, HasSubstr("incomplete from here on: FOOTHILL_CHECK_LOG"));
  EXPECT_THAT(contents_of(folder / "log").substr(9900),
              testing::MatchesRegex("[{]\"process\":[0-9]+[}]\n"));
}

// The kernel is the oracle: the same program runs without the checker.
TEST(EarlierCrashHandler, GetsWhatItWouldWithoutTheChecker) {
  for (const std::string action :
       {"plain", "resethand", "nodefer", "mask", "siginfo", "onstack", "ignore", "default",
        "resethand nodefer mask siginfo onstack", "ignore resethand"}) {
    for (const std::string& words : {action, action + " send"}) {
      const Outcome alone = run_scenario("crash_handler", words, {{"FOOTHILL_CHECK", "off"}});
      const Outcome checked = run_scenario("crash_handler", words, {{"FOOTHILL_CHECK", "on"}});
      EXPECT_THAT(alone.status, testing::AnyOf(7, 128 + SIGSEGV)) << words;
      EXPECT_EQ(checked.status, alone.status) << words;
      EXPECT_EQ(checked.output, alone.output) << words;
    }
  }
}

TEST(EarlierCrashHandler, DoesNotTakeTheCheckersWithItWhenItIsSpentOrIgnored) {
  for (const char* words : {"resethand send device", "ignore send device"}) {
    const Outcome outcome = run_scenario("crash_handler", words, {{"FOOTHILL_CHECK", "on"}});
    EXPECT_EQ(outcome.status, 128 + SIGSEGV);
    EXPECT_THAT(outcome.errors, HasSubstr("host code dereferences device memory")) << words;
  }
}

}  // namespace
}  // namespace foothill::test
