// What phase two does: overlapping arguments, rebinding, graphs, and indices out of range.
#include <acl/acl.h>

#include "operators/structured/harness/case.h"
#include "operators/structured/harness/notation.h"
#include "operators/structured/harness/trial.h"
#include "support/recent_error.h"

namespace foothill::test::structured {
namespace {

constexpr aclError kDeviceFault = 507035;

// The parameters that have a tensor, and are only read or only written.
std::vector<size_t> tensors_of(const Call& call, bool written) {
  std::vector<size_t> found;
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    const Parameter& parameter = call.op->parameters[i];
    if (call.arguments[i].tensors.empty() || parameter.reads == parameter.writes) continue;
    if (parameter.writes == written) found.push_back(i);
  }
  return found;
}

// Lays an output over an input: exactly, if it can be and that is asked, or else a few bytes on.
void overlap(Call& call, size_t output, size_t input, bool exactly) {
  Operand& guest = call.arguments[output].tensors[0];
  const View& view = call.arguments[input].tensors[0].view;
  const bool repeats = std::count(view.strides.begin(), view.strides.end(), 0) > 0;
  if (guest.view.shape == view.shape && !repeats &&
      guest.dtype == call.arguments[input].tensors[0].dtype) {
    guest.view = view;
  }
  guest.host = input;
  guest.shift = exactly ? 0 : static_cast<int64_t>(traits(guest.dtype).size);
}

// Points an executor that was made from one trial at the tensors of another.
void rebind(aclOpExecutor* executor, const Call& call, const Trial& from, const Trial& to) {
  size_t index = 0;
  for (size_t i = 0; i < call.arguments.size(); ++i) {
    for (size_t member = 0; member < call.arguments[i].tensors.size(); ++member) {
      require_success(from.list(i) != nullptr
                          ? aclSetDynamicTensorAddr(executor, index, member, from.list(i),
                                                    to.address(i, member))
                          : aclSetTensorAddr(executor, index, from.tensor(i), to.address(i)),
                      "rebinding " + call.op->parameters[i].name);
    }
    if (call.op->parameters[i].is_tensor_or_list()) ++index;
  }
}

class Launches : public RowTest {
 protected:
  static Call draw(int turn) {
    const std::vector<aclDataType> dtypes = op().row.dtypes.list();
    return draw_call(op(), {turn, dtypes[turn / 2 % dtypes.size()], false, turn % 4 == 3});
  }

  // The pairs of an output and an input take turns. Some operators have none.
  static Call with_overlap(Call call, int turn) {
    const std::vector<size_t> inputs = tensors_of(call, false);
    const std::vector<size_t> outputs = tensors_of(call, true);
    if (inputs.empty() || outputs.empty()) return call;
    overlap(call, outputs[turn / 2 / inputs.size() % outputs.size()],
            inputs[turn / 2 % inputs.size()], turn % 2 == 0);
    return call;
  }

  void wait() const { require_success(aclrtSynchronizeStream(stream()), "the wait"); }
};
INSTANTIATE_FOR_STRUCTURED(Launches);

TEST_P(Launches, InputsUnderAnOutputAreReadFirst) {
  for (int turn = 0; turn < 48; ++turn) ASSERT_TRUE(computes(with_overlap(draw(turn), turn)));
}

TEST_P(Launches, AnExecutorRepeatsAndTakesNewAddresses) {
  for (int turn = 100; turn < 108; ++turn) {
    const Call overlapping = with_overlap(draw(turn), turn);
    Call apart = overlapping;
    for (const size_t i : tensors_of(apart, true)) apart.arguments[i].tensors[0].host.reset();
    Trial first(apart);
    const Trial second(overlapping);
    aclOpExecutor* const executor = first.make_executor();
    ASSERT_EQ(aclSetAclOpExecutorRepeatable(executor), OK);
    for (int repeat = 0; repeat < 2; ++repeat) {
      first.launch(executor, stream());
      wait();
      ASSERT_TRUE(first.has_results());
      first.reset();
    }
    rebind(executor, apart, first, second);
    first.launch(executor, stream());
    EXPECT_EQ(aclDestroyAclOpExecutor(executor), OK);
    wait();
    ASSERT_TRUE(second.has_results());
    ASSERT_TRUE(first.is_untouched());
  }
}

TEST_P(Launches, AGraphRunsItOnEachReplayAndNotBefore) {
  for (int turn = 200; turn < 204; ++turn) {
    const Call call = turn % 2 == 0 ? draw(turn) : with_overlap(draw(turn), turn);
    Trial trial(call);
    aclmdlRI graph = nullptr;
    require_success(aclmdlRICaptureBegin(stream(), ACL_MODEL_RI_CAPTURE_MODE_GLOBAL), "capture");
    trial.launch(trial.make_executor(), stream());
    require_success(aclmdlRICaptureEnd(stream(), &graph), "the end of the capture");
    wait();
    ASSERT_TRUE(trial.is_untouched());
    for (int replay = 0; replay < 2; ++replay) {
      // Another call in between takes any memory that the graph has failed to keep.
      ASSERT_TRUE(computes(draw(turn + 10 + replay)));
      require_success(aclmdlRIExecuteAsync(graph, stream()), "the replay");
      wait();
      ASSERT_TRUE(trial.has_results());
      trial.reset();
    }
    EXPECT_EQ(aclmdlRIDestroy(graph), ACL_SUCCESS);
  }
}

using Launch = StructuredTest;

TEST_F(Launch, AListIsOneIndexAndOnlyTheDynamicSettersReachItsMembers) {
  const Call call = parse_call("Cat tensors=INT8[1]:1|INT8[2]:2,3 out=INT8[3]");
  const Call other = parse_call("Cat tensors=INT8[1]:4|INT8[2]:5,6 out=INT8[3]>1,5,6");
  Trial trial(call);
  const Trial target(other);
  aclOpExecutor* const executor = trial.make_executor();
  std::byte* const member = target.address(0, 1);
  aclTensorList* const list = trial.list(0);
  EXPECT_EQ(aclSetTensorAddr(executor, 0, trial.tensor(2), member), kInvalidArgument);
  EXPECT_EQ(aclSetDynamicTensorAddr(executor, 0, 2, list, member), kInvalidArgument);
  EXPECT_EQ(aclSetDynamicTensorAddr(executor, 1, 0, list, member), kInvalidArgument);
  EXPECT_EQ(aclSetDynamicOutputTensorAddr(executor, 0, 0, list, member), kInvalidArgument);
  EXPECT_EQ(aclSetTensorAddr(executor, 2, trial.tensor(2), member), kInvalidArgument);
  EXPECT_EQ(aclSetDynamicInputTensorAddr(executor, 0, 1, list, member), OK);
  EXPECT_EQ(aclSetOutputTensorAddr(executor, 0, trial.tensor(2), target.address(2)), OK);
  trial.launch(executor, stream());
  EXPECT_EQ(aclrtSynchronizeStream(stream()), ACL_SUCCESS);
  EXPECT_TRUE(target.has_results());
  EXPECT_TRUE(trial.is_untouched());
}

struct BadIndex {
  const char* call;
  const char* index;
};

// Each axis has 17 slices, and a good index comes first.
constexpr BadIndex kBadIndices[] = {
    {"Embedding weight=FLOAT[17,2] indices=INT32[2]:0,23 out=FLOAT[2,2]", "23"},
    {"Embedding weight=FLOAT[17,2] indices=INT64[2]:0,-1 out=FLOAT[2,2]", "-1"},
    {"GatherV2 self=INT8[2,17] dim=1 index=INT32[2]:-17,-18 out=INT8[2,2]", "-18"},
    {"GatherV2 self=INT8[17] index=INT64[2]:1,-9223372036854775808 out=INT8[2]",
     "-9223372036854775808"},
    {"IndexSelect self=FLOAT[17] index=INT32[2]:16,17 out=FLOAT[2]", "17"},
    {"IndexSelect self=FLOAT[17] index=INT32[2]:0,-1 out=FLOAT[2]", "-1"},
    {"IndexSelect self=FLOAT[17] index=INT64[2]:0,4294967296 out=FLOAT[2]", "4294967296"},
    {"InplaceIndexCopy selfRef=FLOAT[17,2] index=INT64[2]:0,99 source=FLOAT[2,2]", "99"},
    {"InplaceIndexCopy selfRef=FLOAT[17,2] index=INT32[2]:0,-2 source=FLOAT[2,2]", "-2"},
};

TEST_F(Launch, AnIndexOutOfRangeWritesNothingAndFailsTheNextWait) {
  for (const char* policy : {"eager", "lazy"}) {
    for (const BadIndex& bad : kBadIndices) {
      SCOPED_TRACE(std::string(policy) + " " + bad.call);
      restart({{"FOOTHILL_STREAMS", policy}});
      const Call call = parse_call(bad.call);
      Trial trial(call);
      trial.launch(trial.make_executor(), stream());
      EXPECT_EQ(aclrtSynchronizeStream(stream()), kDeviceFault);
      const std::string message = recent_error();
      EXPECT_TRUE(message.find(bad.index) != std::string::npos &&
                  message.find("17") != std::string::npos)
          << message;
      EXPECT_TRUE(trial.is_untouched());
    }
  }
}

}  // namespace
}  // namespace foothill::test::structured
