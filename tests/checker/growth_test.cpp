// At these sizes a cost that grew with the square would outlast the minute that a program is given.
#include <gmock/gmock.h>

#include "outcome.h"

namespace foothill::test {
namespace {

class ManyStreams : public testing::TestWithParam<const char*> {};

TEST_P(ManyStreams, AreCheckedInTime) {
  const Outcome outcome = run_scenario(
      GetParam(), "60000", {{"FOOTHILL_CHECK", "-leak"}, {"FOOTHILL_STREAMS", "eager"}});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.errors, testing::EndsWith(": 0 errors, 0 warnings\n"));
}

INSTANTIATE_TEST_SUITE_P(Growth, ManyStreams,
                         testing::Values("streams_that_free", "ring_of_streams", "fork_and_join",
                                         "streams_that_the_host_waits_for",
                                         "graphs_of_many_streams"),
                         [](const auto& row) { return row.param; });

TEST(LongestList, IsJoinedRightlyAndTracedInFull) {
  const ScratchFolder folder;
  const Outcome outcome = run_scenario(
      "long_list", "4096", {{"FOOTHILL_CHECK", "on"}, {"FOOTHILL_TRACE", folder / "trace.json"}});
  EXPECT_EQ(outcome.output, "0\n");
  EXPECT_THAT(outcome.findings, testing::IsEmpty());
  nlohmann::json arguments;
  for (const auto& event : nlohmann::json::parse(contents_of(folder / "trace.json"))) {
    if (event.value("cat", "") == "operator") arguments = event.at("args");
  }
  for (const char* name : {"tensors[0]", "tensors[4095]"})
    EXPECT_EQ(arguments.at(name), "FLOAT [1]");
  EXPECT_EQ(arguments.at("out"), "FLOAT [4096]");
}

}  // namespace
}  // namespace foothill::test
