// The life of an executor, and the calls that change its addresses.
#include <acl/acl.h>
#include <aclnnop/aclnn_cat.h>
#include <aclnnop/aclnn_eq_scalar.h>
#include <aclnnop/aclnn_fmod_tensor.h>
#include <aclnnop/aclnn_prelu.h>
#include <aclnnop/aclnn_sigmoid.h>

#include <string>
#include <vector>

#include "runtime/ceil_job.h"
#include "runtime/process.h"
#include "runtime/refusal.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

constexpr int kRefusalsRemembered = 1024;

class Executors : public RuntimeTest {
 protected:
  aclnnStatus launch(aclOpExecutor* executor) { return aclnnCeil(nullptr, 0, executor, stream()); }

  void wait() { EXPECT_OK(aclrtSynchronizeStream(stream())); }

  void refuse(aclOpExecutor* executor) {
    EXPECT_REFUSED(aclnnSigmoid(nullptr, 0, executor, stream()), 161002, "aclnnSigmoid",
                   "aclnnCeil");
  }

  void refuse_new_executors(const CeilJob& job, int count) {
    for (int i = 0; i < count; ++i) refuse(job.plan());
  }

  // Every call that takes an executor refuses this one.
  void expect_unusable(aclOpExecutor* executor, const CeilJob& job) {
    EXPECT_REFUSED(launch(executor), 161002, "aclnnCeil", "executor");
    EXPECT_REFUSED(aclSetAclOpExecutorRepeatable(executor), 161002,
                   "aclSetAclOpExecutorRepeatable");
    EXPECT_REFUSED(aclSetTensorAddr(executor, 0, job.self.get(), nullptr), 161002,
                   "aclSetTensorAddr");
    EXPECT_REFUSED(aclDestroyAclOpExecutor(executor), 161002, "aclDestroyAclOpExecutor");
    wait();
    EXPECT_TRUE(job.is_untouched());
  }
};

TEST_F(Executors, AskForNoWorkspaceAndLeaveAGivenOneAlone) {
  const CeilJob job;
  const CeilJob workspace;
  uint64_t size = 7;
  aclOpExecutor* executor = nullptr;
  ASSERT_OK(aclnnCeilGetWorkspaceSize(job.self.get(), job.out.get(), &size, &executor));
  EXPECT_EQ(size, 0U);
  EXPECT_OK(aclnnCeil(workspace.out_buffer.data(), 1 << 20, executor, stream()));
  wait();
  EXPECT_TRUE(job.is_done());
  EXPECT_TRUE(workspace.is_untouched());
}

TEST_F(Executors, AreConsumedByALaunch) {
  const CeilJob job;
  aclOpExecutor* executor = job.plan();
  EXPECT_OK(launch(executor));
  wait();
  job.clear_output();
  aclOpExecutor* successor = job.plan();
  expect_unusable(executor, job);
  EXPECT_OK(aclDestroyAclOpExecutor(successor));
}

TEST_F(Executors, MayBeDestroyedWithoutALaunch) {
  const CeilJob job;
  aclOpExecutor* executor = job.plan();
  EXPECT_OK(aclDestroyAclOpExecutor(executor));
  expect_unusable(executor, job);
}

TEST_F(Executors, NullAndForeignOnesAreRefused) {
  const CeilJob job;
  EXPECT_REFUSED(launch(nullptr), 161001, "aclnnCeil", "executor");
  EXPECT_REFUSED(aclSetAclOpExecutorRepeatable(nullptr), 561103, "aclSetAclOpExecutorRepeatable");
  EXPECT_OK(aclDestroyAclOpExecutor(nullptr));
  int64_t local = 0;
  for (void* foreign : std::initializer_list<void*>{job.out.get(), stream(), &local}) {
    expect_unusable(static_cast<aclOpExecutor*>(foreign), job);
  }
}

TEST_F(Executors, BelongToOneOperatorAndSurviveARefusal) {
  const CeilJob job;
  aclOpExecutor* executor = job.plan();
  refuse(executor);
  EXPECT_REFUSED(aclnnInplaceCeil(nullptr, 0, executor, stream()), 161002, "aclnnInplaceCeil");
  wait();
  EXPECT_TRUE(job.is_untouched());
  EXPECT_OK(launch(executor));
  wait();
  EXPECT_TRUE(job.is_done());
}

TEST_F(Executors, ARefusedOneIsFreedAfter1024LaterRefusals) {
  const CeilJob job;
  aclOpExecutor* older = job.plan();
  aclOpExecutor* newer = job.plan();
  refuse(older);
  refuse(newer);
  refuse_new_executors(job, kRefusalsRemembered - 1);
  expect_unusable(older, job);
  EXPECT_OK(launch(newer));
}

TEST_F(Executors, LaterRefusalsSpareThoseThatTheProgramOwns) {
  const CeilJob job;
  aclOpExecutor* repeatable = job.plan_repeatable();
  refuse(repeatable);
  aclOpExecutor* repeatable_later = job.plan();
  refuse(repeatable_later);
  ASSERT_OK(aclSetAclOpExecutorRepeatable(repeatable_later));
  aclOpExecutor* retried = job.plan();
  refuse(retried);
  ASSERT_OK(launch(retried));
  aclOpExecutor* successor = job.plan();

  refuse_new_executors(job, 2 * kRefusalsRemembered);
  for (aclOpExecutor* executor : {repeatable, repeatable_later, successor}) {
    EXPECT_OK(aclDestroyAclOpExecutor(executor));
  }
}

TEST_F(Executors, OutliveTheirDescriptors) {
  CeilJob job;
  aclOpExecutor* executor = job.plan();
  job.self.reset();
  job.out.reset();
  const CeilJob successor(3);
  EXPECT_OK(launch(executor));
  wait();
  EXPECT_TRUE(job.is_done());
  EXPECT_TRUE(successor.is_untouched());
}

TEST_F(Executors, RepeatableOnesRunUntilDestroyed) {
  const CeilJob job;
  aclOpExecutor* executor = job.plan_repeatable();
  EXPECT_OK(aclSetAclOpExecutorRepeatable(executor));
  for (aclrtStream handle : {stream(), aclrtStream{}, stream()}) {
    EXPECT_OK(aclnnCeil(nullptr, 0, executor, handle));
    EXPECT_OK(aclrtSynchronizeStream(handle));
    EXPECT_TRUE(job.is_done());
    job.clear_output();
  }
  EXPECT_OK(aclDestroyAclOpExecutor(executor));
  expect_unusable(executor, job);
}

TEST_F(Executors, MayBeLaunchedByAnotherThreadThanMadeThem) {
  const CeilJob job;
  aclOpExecutor* executor = nullptr;
  on_new_thread([&] { executor = job.plan(); });
  on_new_thread([&] {
    EXPECT_OK(aclrtSetDevice(0));
    EXPECT_OK(launch(executor));
  });
  wait();
  EXPECT_TRUE(job.is_done());
}

TEST_F(Executors, CheckTheirAddressesAtEachLaunch) {
  const CeilJob job;
  aclOpExecutor* executor = job.plan_repeatable();
  const auto launch_from = [&](void* address) {
    EXPECT_OK(aclSetInputTensorAddr(executor, 0, job.self.get(), address));
    return launch(executor);
  };
  EXPECT_REFUSED(launch_from(nullptr), 161001, "aclnnCeil", "self", "null");
  EXPECT_REFUSED(launch_from(job.self_buffer.data() + 1), 161002, "aclnnCeil", "self");
  EXPECT_REFUSED(launch_from(freed_address()), 161002, "aclnnCeil", "self");
  wait();
  EXPECT_TRUE(job.is_untouched());

  EXPECT_OK(launch_from(job.self_buffer.data()));
  EXPECT_OK(aclDestroyAclOpExecutor(executor));
  wait();
  EXPECT_TRUE(job.is_done());
}

TEST_F(Executors, EachLaunchKeepsTheAddressesThatItWasGiven) {
  const CeilJob jobs[] = {CeilJob(8, 10), CeilJob(8, 20), CeilJob(8, 30)};
  const CeilJob planned;
  aclOpExecutor* executor = planned.plan_repeatable();
  for (const CeilJob& job : jobs) {
    EXPECT_OK(aclSetTensorAddr(executor, 0, planned.self.get(), job.self_buffer.data()));
    EXPECT_OK(aclSetTensorAddr(executor, 1, planned.out.get(), job.out_buffer.data()));
    EXPECT_OK(launch(executor));
  }
  EXPECT_OK(aclDestroyAclOpExecutor(executor));
  wait();
  for (const CeilJob& job : jobs) EXPECT_TRUE(job.is_done());
  EXPECT_TRUE(planned.is_untouched());
}

TEST_F(Executors, FollowARawAddressWhetherMadeBeforeItOrAfter) {
  const CeilJob jobs[] = {CeilJob(8, 10), CeilJob(8, 20)};
  const CeilJob planned;
  aclOpExecutor* executor = planned.plan_repeatable();
  for (const CeilJob& job : jobs) {
    EXPECT_OK(aclSetRawTensorAddr(planned.self.get(), job.self_buffer.data()));
    EXPECT_OK(aclSetRawTensorAddr(planned.out.get(), job.out_buffer.data()));
    EXPECT_OK(launch(executor));
  }
  EXPECT_OK(aclDestroyAclOpExecutor(executor));
  wait();
  for (const CeilJob& job : jobs) EXPECT_TRUE(job.is_done());

  jobs[1].clear_output();
  EXPECT_OK(planned.launch(stream()));
  wait();
  EXPECT_TRUE(jobs[1].is_done());
  EXPECT_TRUE(planned.is_untouched());
  EXPECT_REFUSED(aclSetRawTensorAddr(nullptr, nullptr), 161001, "aclSetRawTensorAddr", "tensor");
}

TEST_F(Executors, TheLaterOfARawAndAnIndexedAddressHolds) {
  const CeilJob planned;
  const CeilJob earlier;
  const CeilJob later;
  aclOpExecutor* executor = planned.plan();
  EXPECT_OK(aclSetRawTensorAddr(planned.out.get(), earlier.out_buffer.data()));
  EXPECT_OK(aclSetOutputTensorAddr(executor, 0, later.out.get(), later.out_buffer.data()));
  EXPECT_OK(aclSetRawTensorAddr(earlier.out.get(), nullptr));  // no argument of this executor
  EXPECT_OK(launch(executor));
  wait();
  EXPECT_TRUE(later.is_done());
  EXPECT_TRUE(earlier.is_untouched());
}

TEST_F(Executors, FollowARawAddressOfAListMember) {
  const CeilJob first(8, 10);
  const CeilJob second(8, 20);
  const CeilJob result;
  aclTensor* member = make_tensor(first.self_buffer.data(), ACL_FLOAT, {8}).release();
  const TensorList list(aclCreateTensorList(&member, 1));
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  ASSERT_OK(aclnnCatGetWorkspaceSize(list.get(), 0, result.out.get(), &size, &executor));
  EXPECT_OK(aclSetRawTensorAddr(member, second.self_buffer.data()));
  EXPECT_OK(aclnnCat(nullptr, 0, executor, stream()));
  wait();
  EXPECT_EQ(result.out_buffer.read<float>(), second.self_buffer.read<float>());
}

TEST_F(Executors, PreluWithAWeightForEachChannelRefusesChannelsLast) {
  const Tensor image = make_tensor(nullptr, ACL_FLOAT, {1, 2, 2, 2}, {}, 0, ACL_FORMAT_NHWC);
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  const auto plan = [&](int64_t weights) {
    return aclnnPreluGetWorkspaceSize(image.get(), make_tensor(nullptr, ACL_FLOAT, {weights}).get(),
                                      image.get(), &size, &executor);
  };
  EXPECT_REFUSED(plan(2), 161002, "aclnnPrelu", "self", "NHWC");
  EXPECT_OK(plan(1));
  EXPECT_OK(aclDestroyAclOpExecutor(executor));
}

// The six setters in one of their two spellings.
struct Spelling {
  std::string prefix;
  decltype(&aclSetTensorAddr) any, input, output;
  decltype(&aclSetDynamicTensorAddr) any_member, input_member, output_member;
};

void PrintTo(const Spelling& spelling, std::ostream* out) { *out << spelling.prefix; }

class Setters : public Executors, public testing::WithParamInterface<Spelling> {};

// Each tensor has no address yet, and an offset of 1.
Tensor unbound_pair() { return make_tensor(nullptr, ACL_FLOAT, {2}, {1}, 1); }

TEST_P(Setters, CountAllTensorsOrTheInputsOrTheOutputs) {
  const Spelling& set = GetParam();
  const DeviceBuffer dividends(Floats{0, 7, 8});
  const DeviceBuffer divisors(Floats{0, 4, 3});
  for (const bool by_role : {false, true}) {
    const DeviceBuffer results(Floats{-1, -1, -1});
    const Tensor self = unbound_pair();
    const Tensor other = unbound_pair();
    const Tensor out = unbound_pair();
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    ASSERT_OK(
        aclnnFmodTensorGetWorkspaceSize(self.get(), other.get(), out.get(), &size, &executor));
    const auto set_input = by_role ? set.input : set.any;
    EXPECT_OK(set_input(executor, 0, self.get(), dividends.data()));
    EXPECT_OK(set_input(executor, 1, other.get(), divisors.data()));
    EXPECT_OK(by_role ? set.output(executor, 0, out.get(), results.data())
                      : set.any(executor, 2, out.get(), results.data()));
    EXPECT_OK(aclnnFmodTensor(nullptr, 0, executor, stream()));
    wait();
    EXPECT_EQ(results.read<float>(), (Floats{-1, 3, 2}));
  }
}

TEST_P(Setters, CountSelfRefAsInputAndOutput) {
  const Spelling& set = GetParam();
  for (const auto setter : {set.any, set.input, set.output}) {
    const DeviceBuffer buffer(Floats{0.5, 1.5, 2.5});
    const Tensor self = unbound_pair();
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    ASSERT_OK(aclnnInplaceCeilGetWorkspaceSize(self.get(), &size, &executor));
    EXPECT_REFUSED(setter(executor, 1, self.get(), buffer.data()), 161002, "index");
    EXPECT_OK(setter(executor, 0, self.get(), buffer.data()));
    EXPECT_OK(aclnnInplaceCeil(nullptr, 0, executor, stream()));
    wait();
    EXPECT_EQ(buffer.read<float>(), (Floats{0.5, 2, 3}));
  }
}

TEST_P(Setters, MoveBothUsesOfADescriptorThatWasPassedTwice) {
  const DeviceBuffer buffer(Floats{0.5, 1.5, 2.5});
  const Tensor both = unbound_pair();
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  ASSERT_OK(aclnnCeilGetWorkspaceSize(both.get(), both.get(), &size, &executor));
  EXPECT_OK(GetParam().input(executor, 0, both.get(), buffer.data()));
  EXPECT_OK(aclnnCeil(nullptr, 0, executor, stream()));
  wait();
  EXPECT_EQ(buffer.read<float>(), (Floats{0.5, 2, 3}));
}

TEST_P(Setters, DoNotCountScalars) {
  const DeviceBuffer values(Floats{0, 7, 8});
  const DeviceBuffer results(Floats{-1, -1, -1});
  const Tensor self = make_tensor(values.data(), ACL_FLOAT, {2}, {1}, 1);
  const Tensor out = unbound_pair();
  const float eight = 8;
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  ASSERT_OK(aclnnEqScalarGetWorkspaceSize(self.get(), make_scalar(&eight, ACL_FLOAT).get(),
                                          out.get(), &size, &executor));
  EXPECT_OK(GetParam().any(executor, 1, out.get(), results.data()));
  EXPECT_OK(aclnnEqScalar(nullptr, 0, executor, stream()));
  wait();
  EXPECT_EQ(results.read<float>(), (Floats{-1, 0, 1}));
}

TEST_P(Setters, ChangeTheTensorWithOrWithoutAnExecutor) {
  const Spelling& set = GetParam();
  for (const auto setter : {set.any, set.input, set.output}) {
    const CeilJob job;
    const CeilJob target;
    aclOpExecutor* earlier = job.plan();
    EXPECT_OK(setter(nullptr, 5, job.out.get(), target.out_buffer.data()));
    EXPECT_OK(job.launch(stream()));
    wait();
    EXPECT_TRUE(target.is_done());
    EXPECT_TRUE(job.is_untouched());

    EXPECT_OK(setter(earlier, 0, job.out.get(), job.out_buffer.data()));
    EXPECT_OK(aclDestroyAclOpExecutor(earlier));
    EXPECT_OK(job.launch(stream()));
    wait();
    EXPECT_TRUE(job.is_done());
  }
}

TEST_P(Setters, RefuseBadArgumentsAndChangeNothing) {
  const Spelling& set = GetParam();
  const CeilJob job;
  aclOpExecutor* executor = job.plan();
  aclTensor* destroyed = stale(unbound_pair());
  aclTensor* out = job.out.get();

  EXPECT_REFUSED(set.any(executor, 2, out, nullptr), 161002, set.prefix + "TensorAddr", "index");
  EXPECT_REFUSED(set.input(executor, 1, out, nullptr), 161002, set.prefix + "InputTensorAddr");
  EXPECT_REFUSED(set.output(executor, 1, out, nullptr), 161002, set.prefix + "OutputTensorAddr");
  for (const auto setter : {set.any, set.input, set.output}) {
    EXPECT_REFUSED(setter(executor, SIZE_MAX, out, nullptr), 161002, set.prefix, "index");
    EXPECT_REFUSED(setter(executor, 0, nullptr, nullptr), 161001, set.prefix, "tensor");
    EXPECT_REFUSED(setter(executor, 0, destroyed, nullptr), 161002, set.prefix, "tensor");
  }
  EXPECT_OK(launch(executor));
  EXPECT_OK(job.launch(stream()));
  wait();
  EXPECT_TRUE(job.is_done());
}

TEST_P(Setters, ChangeOneMemberOfAList) {
  const Spelling& set = GetParam();
  const std::string call = set.prefix + "Dynamic";
  for (const auto setter : {set.any_member, set.input_member, set.output_member}) {
    CeilJob job;
    const CeilJob target;
    const aclTensor* members[] = {nullptr, job.out.get()};
    aclTensorList* list = aclCreateTensorList(members, 2);
    EXPECT_OK(setter(nullptr, 0, 1, list, target.out_buffer.data()));

    aclOpExecutor* takes_no_list = job.plan();
    EXPECT_REFUSED(setter(takes_no_list, 0, 1, list, nullptr), 161002, call);
    EXPECT_REFUSED(setter(nullptr, 0, 2, list, nullptr), 161002, call, "relativeIndex");
    EXPECT_REFUSED(setter(nullptr, 0, 0, list, nullptr), 161001, call, "null");
    EXPECT_REFUSED(setter(nullptr, 0, 1, nullptr, nullptr), 161001, call, "null");
    EXPECT_OK(launch(takes_no_list));
    EXPECT_OK(job.launch(stream()));
    wait();
    EXPECT_TRUE(target.is_done());
    EXPECT_TRUE(job.is_untouched());

    job.out.reset();
    EXPECT_REFUSED(setter(nullptr, 0, 1, list, nullptr), 161002, call);
    EXPECT_REFUSED(aclDestroyTensorList(list), 161002, "aclDestroyTensorList");
    EXPECT_REFUSED(setter(nullptr, 0, 1, list, nullptr), 161002, call);
  }
}

INSTANTIATE_TEST_SUITE_P(
    Both, Setters,
    testing::Values(Spelling{"aclSet", aclSetTensorAddr, aclSetInputTensorAddr,
                             aclSetOutputTensorAddr, aclSetDynamicTensorAddr,
                             aclSetDynamicInputTensorAddr, aclSetDynamicOutputTensorAddr},
                    Spelling{"AclSet", AclSetTensorAddr, AclSetInputTensorAddr,
                             AclSetOutputTensorAddr, AclSetDynamicTensorAddr,
                             AclSetDynamicInputTensorAddr, AclSetDynamicOutputTensorAddr}),
    testing::PrintToStringParamName());

}  // namespace
}  // namespace foothill::test
