// Each faulty program is caught, at its line, and its corrected twin stays silent.
#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <fstream>
#include <set>

#include "outcome.h"

namespace foothill::test {
namespace {

using testing::HasSubstr;

struct Mistake {
  std::string program;
  std::string check;
  std::string says;
  size_t parties;
  std::string without = {};  // the checks that see another side of the same mistake
};

const std::vector<Mistake> kMistakes = {
    {"view_too_long", "out-of-bounds", "out ends 16 bytes past the end of its allocation of 16", 2},
    {"view_offset", "out-of-bounds", "selfRef (FLOAT [4], strides [2], 8 bytes in)", 2},
    {"copy_too_long", "out-of-bounds", "src ends 1 byte past", 2},
    {"rows_too_far", "out-of-bounds", "dst ends 1 byte past", 2},
    {"fill_astray", "out-of-bounds", "48 bytes past the end of the nearest", 2},
    {"past_mapping", "out-of-bounds", "aclrtMapMem mapped 2097152 bytes", 2},
    {"freed_tensor", "use-after-free", "selfRef lies in memory that was freed", 3},
    {"freed_and_reused", "use-after-free", "aclrtFree freed it", 3},
    {"double_free", "use-after-free", "freed already", 3},
    {"unmapped", "use-after-free", "aclrtUnmapMem unmapped it", 3},
    {"graph_outlives_memory", "use-after-free", "the graph's aclrtMemsetAsync has devPtr", 4},
    {"destroyed_stream", "use-after-free", "stream is an aclrtStream that was destroyed", 3},
    {"member_of_destroyed_list", "use-after-free", "a list owns its members", 3},
    {"dereference", "host-access", "host code dereferences device memory", 2},
    {"dereference_in_logger", "host-access", "host code dereferences device memory", 2},
    {"store_to_mapping", "host-access", "host code dereferences device memory", 2},
    {"host_tensor", "host-access", "self is in host memory", 1},
    {"pinned_tensor", "host-access", "32 bytes of pinned host memory", 2},
    {"wrong_direction", "host-access", "src is host memory and dst is device memory", 2,
     ",-unportable"},
    {"count_in_elements", "uninitialized", "bytes 8 to 31 of its allocation", 2},
    {"unwritten_gaps", "uninitialized", "bytes 4 to 7 of its allocation", 2},
    {"written_only_in_capture", "uninitialized", "bytes 0 to 31", 2},
    {"written_through_another_mapping", "uninitialized", "bytes 0 to 31", 2},
    {"indexed_table", "uninitialized", "reads index (INT32 [1]) on stream 1", 2},
    {"unwritten_mask", "uninitialized", "aclnnSWhere: condition is read", 2},
    {"causal_query", "uninitialized", "query is read", 2},
    {"after_closing_descriptors", "uninitialized", "bytes 0 to 31", 2},
    {"copy_of_result", "missing-wait", "aclnnCeil writes out (FLOAT [8]) on stream 1", 3},
    {"copy_of_legacy_result", "missing-wait", "aclopCompileAndExecute writes", 3},
    {"copy_over_input", "missing-wait", "reads on the default stream of device 0", 3},
    {"wait_for_other_stream", "missing-wait", "aclrtSynchronizeStream on stream 1", 3},
    {"event_recorded_too_soon", "missing-wait", "aclrtMemsetAsync writes on stream 1", 3},
    {"free_is_no_wait", "missing-wait", "aclrtMemsetAsync writes on stream 1", 3},
    {"pinned_not_yet_filled", "missing-wait", "aclrtMemcpyAsync writes on stream 1", 3},
    {"callback_on_other_stream", "missing-wait", "writes on stream 2", 3},
    {"read_after_write", "stream-race", "on stream 1, and stream 2 does not wait", 3},
    {"write_after_read", "stream-race", "writes bytes that aclnnCeil reads on stream 1", 3},
    {"interleaved_views", "stream-race", "FLOAT [512, 512], strides [2048, 2]", 3},
    {"race_in_graph", "stream-race", "on stream 1, and stream 2 does not wait", 3},
    {"race_with_graph", "stream-race", "aclmdlRIExecuteAsync replays that work on stream 2", 4},
    {"graph_without_its_wait", "stream-race", "on stream 1, and stream 2 does not wait", 4},
    {"race_in_loop", "stream-race", "[stream-race] 1000 times", 3},
    {"executor_run_twice", "executor", "has run already", 3},
    {"executor_of_another", "executor", "aclnnInplaceCeilGetWorkspaceSize made it", 2},
    {"executor_destroyed_twice", "executor", "aclDestroyAclOpExecutor destroyed it", 3},
    {"leaked_memory", "leak", "3 allocations of 96 bytes", 1},
    {"leaked_descriptors", "leak", "5 aclTensors", 1},
    {"shifted_output", "suspicious", "out overlaps self", 2},
    {"transposed_in_place", "suspicious", "out overlaps self", 2},
    {"zero_divisor", "suspicious", "other[1, 1], which is zero", 1},
    {"zero_among_many", "suspicious", "other[299999], which is zero", 1},
    {"zero_divisor_on_host", "suspicious", "other, which is zero", 1},
    {"integer_sigmoid", "suspicious", "selfRef is INT32", 1},
    {"logarithm_of_negative", "nan", "aclnnInplaceLog: selfRef[1, 1] is NaN", 1},
    {"product_overflows_half", "nan", "out[1, 1] is inf", 1},
    {"no_workspace", "workspace", "workspace is null", 1},
    {"workspace_of_smaller_call", "workspace", "workspace has only 513 bytes", 2},
    {"pinned_read_too_soon", "missing-wait", "host code reads byte 5 of its allocation", 3},
    {"pinned_written_too_soon", "missing-wait",
     "host code writes pinned memory that aclrtMemcpyAsync reads on stream 1", 3},
    {"pinned_ring_of_slots", "missing-wait", "host code reads byte 4", 3},
    {"pinned_double_buffer", "missing-wait", "host code writes byte 100", 3},
    {"pinned_filled_by_host_function", "missing-wait", "host code writes byte 0", 3},
    {"unjoined_capture", "stream-race",
     "stream 2 has joined the capture, but stream 1 does not wait", 2},
    {"race_behind_empty_wait", "stream-race",
     "before aclrtStreamWaitEvent; a later record does not count", 4, ",-unrecorded-event"},
    {"block_handed_out_again", "uninitialized", "an allocator handed out 32 bytes", 2},
    {"unmasked_cache", "uninitialized", "bytes 8 to 31", 2},
    {"input_freed_early", "early-free", "aclnnCeil reads self (FLOAT [8]) on stream 1", 3},
    {"pinned_freed_early", "early-free",
     "aclrtFreeHost releases memory that is used by aclrtMemcpyAsync", 3},
    {"workspace_freed_early", "early-free", "the workspace of aclnnMm on stream 1", 3},
    {"table_freed_early", "early-free", "aclnnIndexSelect reads self", 3},
    {"unmapped_early", "early-free", "aclrtUnmapMem releases", 3},
    {"dropped_status", "failed-call", "aclrtMemset was refused: count is 32", 1},
    {"dropped_want_of_memory", "failed-call", "aclrtMalloc was refused: size is 35184372088832", 1},
    {"dropped_fault", "failed-call", "aclrtSynchronizeStream returns the failure", 2},
    {"product_over_its_input", "aliasing", "aclnnMm: out is the same memory as self", 2},
    {"permutation_in_place", "aliasing", "aclnnPermute: out is the same memory as self", 2},
    {"rotary_on_strided_view", "aliasing", "yOut is the same memory as x", 2},
    {"stream_waits_before_record", "unrecorded-event", "so stream 2 waits for nothing", 2},
    {"host_waits_before_record", "unrecorded-event", "so the host waits for nothing", 2},
    {"product_of_doubles", "unportable",
     "self is DOUBLE; on Ascend910B3, self does not take DOUBLE", 1},
    {"copy_of_wrong_kind", "unportable", "vllm-ascend#1007", 1, ",-host-access"},
};

const std::set<std::string> kWarnings = {"leak",        "suspicious", "early-free",
                                         "failed-call", "aliasing",   "unrecorded-event",
                                         "unportable"};

void PrintTo(const Mistake& mistake, std::ostream* out) { *out << mistake.program; }

bool is_marked_line(const nlohmann::json& frame) {
  std::ifstream file(frame.at("file").get<std::string>());
  std::string line;
  for (int i = 0; i < frame.at("line"); ++i) std::getline(file, line);
  return line.ends_with("// <-");
}

class Checker : public testing::TestWithParam<Mistake> {
 protected:
  static Outcome run(const char* variant, const std::string& checks = "+" + GetParam().check) {
    return run_mistakes(
        {GetParam().program, variant},
        {{"FOOTHILL_CHECK", checks == "off" ? checks : checks + GetParam().without}});
  }
  static bool is_fatal() { return GetParam().says == "host code dereferences device memory"; }
};

TEST_P(Checker, CatchesTheMistakeAtItsLine) {
  const Mistake& mistake = GetParam();
  const Outcome outcome = run("faulty");
  SCOPED_TRACE(outcome.errors);
  EXPECT_EQ(outcome.status, is_fatal() ? 128 + SIGSEGV : 0);
  const bool is_warning = kWarnings.contains(mistake.check);
  EXPECT_THAT(outcome.errors,
              HasSubstr(std::string("foothill: ") + (is_warning ? "warning" : "error") + ": [" +
                        mistake.check + "] "));
  EXPECT_THAT(outcome.errors, HasSubstr(mistake.says));
  EXPECT_THAT(outcome.errors,
              HasSubstr(is_warning ? ": 0 errors, 1 warning\n" : ": 1 error, 0 warnings\n"));
  ASSERT_EQ(outcome.findings.size(), 1);
  const nlohmann::json& parties = outcome.findings[0].at("parties");
  EXPECT_EQ(parties.size(), mistake.parties);
  if (!FOOTHILL_LIBDW) return;
  for (const auto& party : parties) EXPECT_GT(party.at("frames").at(0).at("line"), 0);
  EXPECT_TRUE(std::ranges::any_of(parties.at(0).at("frames"), is_marked_line));
}

TEST_P(Checker, IsSilentOnTheCorrectedTwin) {
  const Outcome outcome = run("fixed");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.errors,
              testing::MatchesRegex("foothill: checked [0-9]+ commands?: 0 errors, 0 warnings\n"));
}

TEST_P(Checker, ChangesNoStatusAndCanBeTurnedOff) {
  const Outcome unchecked = run("faulty", "off");
  EXPECT_EQ(unchecked.status, 0);
  EXPECT_THAT(unchecked.errors, testing::Not(HasSubstr("checked")));
  if (!is_fatal()) {
    EXPECT_EQ(run("faulty").output, unchecked.output);
  }
  const Outcome without = run("faulty", "-failed-call,-" + GetParam().check);
  EXPECT_EQ(without.output, unchecked.output);
  EXPECT_THAT(without.findings, testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Programs, Checker, testing::ValuesIn(kMistakes),
                         [](const auto& row) { return row.param.program; });

TEST(CheckerPrograms, PinnedMemoryIsLeftAloneUnderTheProgramsOwnHandler) {
  const Outcome outcome = run_scenario("pinned_under_own_handler", "", {{"FOOTHILL_CHECK", "on"}});
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.output, "0\n");
  EXPECT_NE(outcome.errors.find("has set its own handler for SIGSEGV"), std::string::npos);
}

TEST(CheckerPrograms, EachHasARow) {
  std::set<std::string> rows;
  for (const Mistake& mistake : kMistakes) rows.insert(mistake.program);
  std::string listed;
  for (const std::string& name : rows) listed += name + '\n';
  EXPECT_EQ(run_mistakes({}, {}).output, listed);
}

}  // namespace
}  // namespace foothill::test
