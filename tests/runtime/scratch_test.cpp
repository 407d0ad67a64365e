// Temporaries belong to the stream, and an extent may come from the data.
#include <aclnnop/aclnn_ops.h>
#include <gmock/gmock.h>

#include <vector>

#include "runtime/ceil_job.h"
#include "runtime/refusal.h"
#include "support/recent_error.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

using testing::ElementsAre;

class Formulas : public RuntimeTest {
 protected:
  template <class PhaseOne, class PhaseTwo, class... Arguments>
  aclnnStatus launch(PhaseOne phase_one, PhaseTwo phase_two, Arguments... arguments) {
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    require_success(phase_one(arguments..., &size, &executor), "phase one");
    return phase_two(nullptr, size, executor, stream());
  }

  static Shape shape_of(const Tensor& tensor) {
    int64_t* extents = nullptr;
    uint64_t rank = 0;
    require_success(aclGetViewShape(tensor.get(), &extents, &rank), "the shape");
    const std::unique_ptr<int64_t[]> owner(extents);
    return {extents, extents + rank};
  }
};

TEST_F(Formulas, AGraphHoldsNoTemporaryAndALaunchWithNoRoomForItsOwnIsRefused) {
  restart({{"FOOTHILL_MEMORY", "8M"}, {"FOOTHILL_FUSION", "off"}});
  constexpr int64_t kCount = 1 << 20;  // each is first converted to a BOOL
  const DeviceBuffer zeros(std::vector<int8_t>(1));
  const DeviceBuffer sum(std::vector<int32_t>{7});
  const Tensor out = make_tensor(sum.data(), ACL_BOOL, {1});
  const auto add_up = [&](int64_t count) {
    const Tensor self = make_tensor(zeros.data(), ACL_INT8, {count}, {0});
    return launch(aclnnReduceSumGetWorkspaceSize, aclnnReduceSum, self.get(),
                  make_int_array({}).get(), true, ACL_BOOL, out.get());
  };
  aclmdlRI graph = nullptr;
  ASSERT_OK(aclmdlRICaptureBegin(stream(), ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  for (int i = 0; i < 20; ++i) EXPECT_OK(add_up(kCount));
  ASSERT_OK(aclmdlRICaptureEnd(stream(), &graph));
  EXPECT_OK(aclmdlRIExecuteAsync(graph, stream()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_THAT(sum.read<int32_t>(), ElementsAre(0));
  EXPECT_OK(aclmdlRIDestroy(graph));

  EXPECT_EQ(add_up(9 * kCount), ACL_ERROR_RT_MEMORY_ALLOCATION);
  EXPECT_THAT(recent_error(), testing::HasSubstr("needs 9437184 bytes for temporaries"));
}

TEST_F(Formulas, NonzeroGivesItsCountToTheDescriptorIfThatIsStillThere) {
  const DeviceBuffer values(Floats{0, 2, 0, 0, 0, -1});
  const DeviceBuffer found(std::vector<int64_t>(12, 9));
  const Tensor self = make_tensor(values.data(), ACL_FLOAT, {2, 3});
  const Tensor out = make_tensor(found.data(), ACL_INT64, {6, 2});
  EXPECT_OK(launch(aclnnNonzeroGetWorkspaceSize, aclnnNonzero, self.get(), out.get()));
  EXPECT_OK(launch(aclnnNonzeroGetWorkspaceSize, aclnnNonzero, self.get(),
                   make_tensor(found.data(), ACL_INT64, {6, 2}).get()));
  const Tensor newcomer = make_tensor(found.data(), ACL_INT64, {6, 2});
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_THAT(shape_of(out), ElementsAre(2, 2));
  EXPECT_THAT(shape_of(newcomer), ElementsAre(6, 2));
  EXPECT_THAT(found.read<int64_t>(), ElementsAre(0, 1, 1, 2, 9, 9, 9, 9, 9, 9, 9, 9));
}

TEST_F(Formulas, NonzerosCountGoesToTheLatestDescriptorUnlessThatIsDescribedAnew) {
  const DeviceBuffer values(Floats{1, 0, 0, 1, 0, 0});
  const DeviceBuffer found(std::vector<int64_t>(6));
  const Tensor first = make_tensor(nullptr, ACL_INT64, {6, 1});
  const Tensor second = make_tensor(found.data(), ACL_INT64, {6, 1});
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  ASSERT_OK(aclnnNonzeroGetWorkspaceSize(make_tensor(values.data(), ACL_FLOAT, {6}).get(),
                                         first.get(), &size, &executor));
  EXPECT_OK(aclSetAclOpExecutorRepeatable(executor));
  EXPECT_OK(aclSetOutputTensorAddr(executor, 0, second.get(), found.data()));
  EXPECT_OK(aclnnNonzero(nullptr, size, executor, stream()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_THAT(shape_of(second), ElementsAre(2, 1));

  EXPECT_OK(aclnnNonzero(nullptr, size, executor, stream()));
  const Shape other = {3, 2};
  EXPECT_OK(aclInitTensor(second.get(), other.data(), 2, ACL_INT64, nullptr, 0, ACL_FORMAT_ND,
                          other.data(), 2, found.data()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(shape_of(second), other);
  EXPECT_OK(aclDestroyAclOpExecutor(executor));
}

TEST_F(Formulas, ATargetOutOfRangeWritesNothingAndFailsTheNextWait) {
  const DeviceBuffer ones(Floats(4, 1));
  const DeviceBuffer targets(std::vector<int64_t>{0, 2});
  const DeviceBuffer gradient(Floats(4, 7));
  const Tensor one = make_tensor(ones.data(), ACL_FLOAT, {});
  EXPECT_OK(launch(aclnnNLLLossBackwardGetWorkspaceSize, aclnnNLLLossBackward, one.get(),
                   make_tensor(ones.data(), ACL_FLOAT, {2, 2}).get(),
                   make_tensor(targets.data(), ACL_INT64, {2}).get(),
                   make_tensor(ones.data(), ACL_FLOAT, {2}).get(), 1, -100, one.get(),
                   make_tensor(gradient.data(), ACL_FLOAT, {2, 2}).get()));
  EXPECT_EQ(aclrtSynchronizeStream(stream()), 507035);
  EXPECT_THAT(recent_error(), testing::HasSubstr("target holds 2"));
  EXPECT_EQ(gradient.read<float>(), Floats(4, 7));
}

}  // namespace
}  // namespace foothill::test
