// Choosing checks, and suppressing findings.
#include <gmock/gmock.h>

#include <csignal>
#include <fstream>

#include "outcome.h"

namespace foothill::test {
namespace {

using testing::HasSubstr;

Outcome suppressing(const std::string& text, const char* program = "copy_of_result") {
  const ScratchFolder folder;
  std::ofstream(folder / "已知 faults.txt") << text;
  return run_mistakes({program, "faulty"}, {{"FOOTHILL_CHECK", "1"},
                                            {"FOOTHILL_SUPPRESSIONS", folder / "已知 faults.txt"}});
}

TEST(ChoosingChecks, TakesWhatPeopleType) {
  const auto findings = [](const char* program, const char* checks) {
    const Outcome outcome = run_mistakes({program, "faulty"}, {{"FOOTHILL_CHECK", checks}});
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return outcome.findings.size();
  };
  for (const char* checks : {"1", " ON\r\n", "True", "Missing_Wait", "leak, missing-wait",
                             "leak missing-wait", "-leak", "on,+nan", "all,-workspace"}) {
    EXPECT_EQ(findings("copy_of_result", checks), 1) << checks;
  }
  for (const char* checks : {"", "0", "OFF", "leak", "stream-race", "-missing-wait", "1,-all"}) {
    EXPECT_EQ(findings("copy_of_result", checks), 0) << checks;
  }
  EXPECT_EQ(findings("logarithm_of_negative", "on"), 0);
  EXPECT_EQ(findings("no_workspace", "on"), 0);
  EXPECT_EQ(findings("no_workspace", "all"), 1);
}

TEST(ChoosingChecks, RefusesAnUnknownOne) {
  const Outcome outcome =
      run_mistakes({"copy_of_result", "fixed"}, {{"FOOTHILL_CHECK", "leak,races"}});
  EXPECT_THAT(outcome.errors, HasSubstr("\"races\" is no check"));
  EXPECT_THAT(outcome.errors, HasSubstr("stream-race"));
  EXPECT_THAT(outcome.errors, HasSubstr("failed with 100000"));
}

TEST(Reports, EscapeANameOnlyIfItIsNotPlainText) {
  if (!FOOTHILL_LIBDW) GTEST_SKIP() << "this build has no libdw";
  const Outcome outcome = run_scenario("odd_names", "", {{"FOOTHILL_CHECK", "uninitialized"}});
  EXPECT_THAT(outcome.errors, HasSubstr(R"(2 times at "/odd/\x1b[31m\xff\n.cpp":1 in odd_names)"));
  EXPECT_THAT(outcome.errors, HasSubstr(" at /odd/测试.cpp:1 in odd_names\n"));
  EXPECT_EQ(outcome.errors.find_first_of("\x1b\xff"), std::string::npos);
  EXPECT_EQ(outcome.findings.at(0).at("parties").at(0).at("frames").at(0).at("file"),
            "/odd/\x1b[31m\uFFFD\n.cpp");
}

TEST(Suppressions, MatchACallAFunctionAFileOrAModule) {
  std::vector<std::string> texts = {
      "missing-wait:aclnnCeil",
      "*:aclrtMemcpy",
      "missing-wait:*",
      "all:foothill_mistakes",
      "leak:x\r*:aclnnCeil\r",
      "\xEF\xBB\xBFleak:x\r\n\r\n# why\r\n Missing-Wait : ACLNN*ceil  # why\r\n"};
  if (FOOTHILL_LIBDW) texts.insert(texts.end(), {"*:copy_of_result", "*:programs/order.cpp"});
  for (const std::string& text : texts) {
    EXPECT_THAT(suppressing(text).errors,
                testing::EndsWith(": 0 errors, 0 warnings, 1 suppressed\n"))
        << text;
  }
  for (const char* text : {"", "stream-race:*", "missing-wait:aclnnSigmoid", "*:ceil*aclnn"}) {
    EXPECT_EQ(suppressing(text).findings.size(), 1) << text;
  }
}

TEST(Suppressions, MatchAFirstPhaseAsTheReportNamesIt) {
  EXPECT_THAT(suppressing("*:aclnnInplaceCeilGetWorkspaceSize", "executor_of_another").findings,
              testing::IsEmpty());
}

TEST(Suppressions, MatchAWholeLineNumber) {
  if (!FOOTHILL_LIBDW) GTEST_SKIP() << "this build has no libdw";
  const int line = suppressing("").findings.at(0).at("parties").at(0).at("frames").at(0).at("line");
  EXPECT_EQ(suppressing("*:kit.h:" + std::to_string(line)).findings.size(), 0);
  EXPECT_EQ(suppressing("*:kit.h:" + std::to_string(line) + " in download").findings.size(), 0);
  EXPECT_EQ(suppressing("*:kit.h:" + std::to_string(line / 10)).findings.size(), 1);
}

TEST(Suppressions, CannotHideWhyTheProgramEnded) {
  const Outcome outcome = suppressing("*:*", "dereference");
  EXPECT_EQ(outcome.status, 128 + SIGSEGV);
  EXPECT_EQ(outcome.findings.size(), 1);
}

TEST(Suppressions, ABadFileIsRefusedWithTheCause) {
  EXPECT_THAT(suppressing("leak:x\nraces:y\n").errors, HasSubstr("line 2 is \"races:y\""));
  EXPECT_THAT(suppressing("leak\n").errors, HasSubstr("a line is CHECK:PATTERN"));
  EXPECT_THAT(suppressing(std::string("\xFF\xFEl\0e\0", 6)).errors, HasSubstr("save it as UTF-8"));
  EXPECT_THAT(suppressing(std::string((1 << 20) + 1, '\n')).errors,
              HasSubstr("the limit is 1 MiB"));
  for (const char* variable : {"FOOTHILL_SUPPRESSIONS", "FOOTHILL_CHECK_LOG", "FOOTHILL_TRACE"}) {
    const ScratchFolder folder;
    const Outcome outcome = run_mistakes(
        {"copy_of_result", "fixed"}, {{"FOOTHILL_CHECK", "1"}, {variable, folder / "absent/file"}});
    EXPECT_THAT(outcome.errors, testing::AllOf(HasSubstr(variable), HasSubstr("No such file"),
                                               HasSubstr("failed with 100003")));
  }
}

}  // namespace
}  // namespace foothill::test
