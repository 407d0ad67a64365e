#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <iterator>

#include "outcome.h"

namespace foothill::test {
namespace {

using nlohmann::json;

json trace_of(const char* program, const char* variant, Settings settings = {}) {
  const ScratchFolder folder;
  settings["FOOTHILL_TRACE"] = folder / "trace.json";
  run_mistakes({program, variant}, settings);
  return json::parse(contents_of(folder / "trace.json"));
}

std::vector<json> events(const json& trace, const char* phase, const char* name) {
  std::vector<json> found;
  std::ranges::copy_if(trace, std::back_inserter(found), [&](const json& event) {
    return event.at("ph") == phase && event.at("name") == name;
  });
  return found;
}

std::string track_of(const json& trace, const json& event) {
  for (const json& track : events(trace, "M", "thread_name")) {
    if (track.at("tid") == event.at("tid")) return track.at("args").at("name");
  }
  return "";
}

TEST(Trace, ShowsAnOperatorOnItsThreadAndItsStream) {
  const json trace = trace_of("read_after_write", "fixed");
  EXPECT_EQ(track_of(trace, events(trace, "X", "aclnnCeilGetWorkspaceSize").at(0)), "thread");
  std::map<std::string, json> slices;
  for (const json& slice : events(trace, "X", "aclnnCeil")) slices[track_of(trace, slice)] = slice;
  ASSERT_EQ(slices.size(), 2);
  const json& work = slices.at("stream 2 of device 0");
  EXPECT_GE(work.at("ts"), slices.at("thread").at("ts"));
  EXPECT_EQ(work.at("args").at("self"), "FLOAT [8]");
  EXPECT_EQ(work.at("args").at("bytes"), 64);
  EXPECT_DOUBLE_EQ(work.at("args").at("GB/s"), 64 / (1000 * work.at("dur").get<double>()));
}

TEST(Trace, DrawsAnArrowFromEachRecordToItsWait) {
  const json trace = trace_of("race_in_loop", "fixed");
  const std::vector<json> starts = events(trace, "s", "event");
  const std::vector<json> ends = events(trace, "f", "event");
  ASSERT_EQ(starts.size(), 2000);
  ASSERT_EQ(ends.size(), 2000);
  for (size_t i = 0; i < starts.size(); ++i) {
    EXPECT_EQ(starts[i].at("id"), ends[i].at("id"));
    EXPECT_NE(starts[i].at("tid"), ends[i].at("tid"));
    EXPECT_LE(starts[i].at("ts"), ends[i].at("ts"));
  }
}

TEST(Trace, NamesARefusedCallAndGivesItsStatus) {
  const ScratchFolder folder;
  const Outcome outcome =
      run_scenario("refused_phases", "", {{"FOOTHILL_TRACE", folder / "trace.json"}});
  std::string statuses;
  std::vector<std::string> names;
  for (const json& event : json::parse(contents_of(folder / "trace.json"))) {
    if (event.at("ph") != "X" || !event.contains("args")) continue;
    names.push_back(event.at("name"));
    statuses += event.at("args").at("status").dump() + '\n';
  }
  EXPECT_THAT(names, testing::ElementsAre("aclnnInplaceCeilGetWorkspaceSize", "aclnnInplaceCeil",
                                          "aclrtSetDevice"));
  EXPECT_EQ(statuses, outcome.output);
}

TEST(Trace, CountsMemory) {
  std::vector<int> bytes;
  for (const json& count : events(trace_of("view_too_long", "faulty"), "C", "device 0 memory"))
    bytes.push_back(count.at("args").at("bytes"));
  EXPECT_THAT(bytes, testing::ElementsAre(32, 48, 32, 0));
}

TEST(Trace, IsWholeWhenTheCheckerStopsTheProgram) {
  const json trace = trace_of("dereference", "faulty", {{"FOOTHILL_CHECK", "1"}});
  EXPECT_EQ(events(trace, "X", "aclrtMalloc").size(), 1);
}

TEST(Trace, LeavesAFileThatAnotherProcessIsWriting) {
  const ScratchFolder folder;
  const int other = open((folder / "trace.json").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
  ASSERT_EQ(flock(other, LOCK_EX), 0);
  run_mistakes({"view_offset", "fixed"}, {{"FOOTHILL_TRACE", folder / "trace.json"}});
  run_mistakes({"view_offset", "fixed"}, {{"FOOTHILL_TRACE", folder / "%p.json"}});
  close(other);
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(folder / "")) {
    if (file.file_size() > 0) names.push_back(file.path().filename());
  }
  EXPECT_THAT(names, testing::UnorderedElementsAre(testing::MatchesRegex("trace\\.[0-9]+\\.json"),
                                                   testing::MatchesRegex("[0-9]+\\.json")));
}

TEST(Statistics, CountEachRunOfAGraphsWork) {
  const Outcome outcome = run_mistakes({"race_with_graph", "fixed"}, {{"FOOTHILL_STATS", "on"}});
  EXPECT_THAT(outcome.errors, testing::ContainsRegex("foothill: aclrtMemsetAsync +2 "));
}

}  // namespace
}  // namespace foothill::test
