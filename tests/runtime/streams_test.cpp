// Streams, and when each policy runs their work.
#include <acl/acl.h>
#include <aclnnop/aclnn_fmod_tensor.h>

#include <optional>
#include <utility>

#include "runtime/ceil_job.h"
#include "runtime/refusal.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

constexpr int kQueueDepth = 1024;

using Streams = RuntimeTest;

TEST_F(Streams, NullIsTheDefaultStream) {
  const CeilJob job;
  EXPECT_REFUSED(aclrtDestroyStream(nullptr), 100000, "aclrtDestroyStream", "default");
  EXPECT_OK(job.launch(nullptr));
  EXPECT_OK(aclrtSynchronizeStream(nullptr));
  EXPECT_TRUE(job.is_done());
}

TEST_F(Streams, CreationNeedsSomewhereToPutTheHandle) {
  EXPECT_REFUSED(aclrtCreateStream(nullptr), 100000, "aclrtCreateStream", "null");
}

TEST_F(Streams, DestroyedAndForeignHandlesAreRefused) {
  const CeilJob job;
  aclOpExecutor* executor = job.plan();
  aclrtStream destroyed = make_stream();
  ASSERT_OK(aclrtDestroyStream(destroyed));
  aclrtStream successor = make_stream();
  int local = 0;

  for (aclrtStream handle : std::initializer_list<void*>{destroyed, job.self.get(), &local}) {
    EXPECT_REFUSED(aclnnCeil(nullptr, 0, executor, handle), 107003, "aclnnCeil", "stream");
    EXPECT_REFUSED(aclrtSynchronizeStream(handle), 107003, "aclrtSynchronizeStream");
    EXPECT_REFUSED(aclrtDestroyStream(handle), 107003, "aclrtDestroyStream");
  }
  EXPECT_OK(aclrtResetDevice(0));
  EXPECT_TRUE(job.is_untouched());

  EXPECT_OK(aclnnCeil(nullptr, 0, executor, successor));
  EXPECT_OK(aclrtDestroyStream(successor));
  EXPECT_TRUE(job.is_done());
}

// Each launch reads what the one before it wrote, across several full queues.
TEST_F(Streams, RunTheirWorkInOrder) {
  constexpr int64_t kLinks = 3 * kQueueDepth + 5;
  Floats values(kLinks + 1);
  values[0] = 6.5F;
  const DeviceBuffer chain(values);
  for (int64_t i = 0; i < kLinks; ++i) {
    const Tensor from = make_tensor(chain.data(), ACL_FLOAT, {1}, {1}, i);
    const Tensor to = make_tensor(chain.data(), ACL_FLOAT, {1}, {1}, i + 1);
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    ASSERT_OK(aclnnCeilGetWorkspaceSize(from.get(), to.get(), &size, &executor));
    ASSERT_OK(aclnnCeil(nullptr, 0, executor, stream()));
  }
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(chain.read<float>().back(), 7);
}

TEST_F(Streams, AHostDivisorIsReadDuringTheLaunch) {
  const DeviceBuffer buffer(Floats{7, 8});
  float divisor = 100;
  const Tensor self = make_tensor(buffer.data(), ACL_FLOAT, {2});
  const Tensor other = make_tensor(&divisor, ACL_FLOAT, {1});
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  ASSERT_OK(aclnnInplaceFmodTensorGetWorkspaceSize(self.get(), other.get(), &size, &executor));
  divisor = 3;
  ASSERT_OK(aclnnInplaceFmodTensor(nullptr, 0, executor, stream()));
  divisor = 5;
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(buffer.read<float>(), (Floats{1, 2}));
}

TEST_F(Streams, EagerOnesRunInsideTheLaunch) {
  restart({{"FOOTHILL_STREAMS", "eager"}});
  for (aclrtStream handle : {stream(), aclrtStream{}}) {
    const CeilJob job;
    EXPECT_OK(job.launch(handle));
    EXPECT_TRUE(job.is_done());
  }
}

// Starts with one job queued on a created stream and one on the default stream.
class LazyStreams : public RuntimeTest {
 protected:
  void SetUp() override {
    RuntimeTest::SetUp();
    restart({{"FOOTHILL_STREAMS", "lazy"}});
    on_created_.emplace();
    on_default_.emplace();
    ASSERT_OK(aclrtMalloc(&spare_, 16, ACL_MEM_MALLOC_HUGE_FIRST));
    ASSERT_OK(on_created_->launch(stream()));
    ASSERT_OK(on_default_->launch(nullptr));
  }

  void TearDown() override {
    aclrtFree(spare_);
    RuntimeTest::TearDown();
  }

  aclError free_spare_memory() { return aclrtFree(std::exchange(spare_, nullptr)); }
  const CeilJob& on_created() const { return *on_created_; }
  const CeilJob& on_default() const { return *on_default_; }

 private:
  std::optional<CeilJob> on_created_;
  std::optional<CeilJob> on_default_;
  void* spare_ = nullptr;
};

TEST_F(LazyStreams, AMissingWaitGivesStaleData) {
  const CeilJob allocates_and_copies;
  aclrtStream other = make_stream();
  EXPECT_OK(aclrtSynchronizeStream(other));
  EXPECT_OK(aclrtDestroyStream(other));
  EXPECT_TRUE(on_created().is_untouched());
  EXPECT_TRUE(on_default().is_untouched());
}

TEST_F(LazyStreams, WorkReadsItsInputWhenItRuns) {
  const Floats later(on_created().result.size(), 99);
  on_created().self_buffer.write(later.data(), later.size() * sizeof(float));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(on_created().out_buffer.read<float>(), later);
}

TEST_F(LazyStreams, AWaitRunsOnlyItsStreamAndOnlyOnce) {
  EXPECT_OK(aclrtSynchronizeStream(nullptr));
  EXPECT_TRUE(on_default().is_done());
  on_default().clear_output();
  EXPECT_OK(aclrtSynchronizeStream(nullptr));
  EXPECT_TRUE(on_default().is_untouched());
  EXPECT_TRUE(on_created().is_untouched());
}

TEST_F(LazyStreams, DestroyingOneRunsOnlyIt) {
  EXPECT_OK(aclrtDestroyStream(stream()));
  EXPECT_TRUE(on_created().is_done());
  EXPECT_TRUE(on_default().is_untouched());
}

TEST_F(LazyStreams, AFreeRunsThemAll) {
  EXPECT_OK(free_spare_memory());
  EXPECT_TRUE(on_created().is_done());
  EXPECT_TRUE(on_default().is_done());
}

TEST_F(LazyStreams, AResetRunsThemAll) {
  EXPECT_OK(aclrtResetDevice(0));
  EXPECT_TRUE(on_created().is_done());
  EXPECT_TRUE(on_default().is_done());
}

TEST_F(LazyStreams, FinalizeRunsThemAll) {
  EXPECT_OK(aclFinalize());
  ASSERT_OK(aclInit(nullptr));
  ASSERT_OK(aclrtSetDevice(0));
  EXPECT_TRUE(on_created().is_done());
  EXPECT_TRUE(on_default().is_done());
}

TEST_F(LazyStreams, AnInputMayBeFreedWithoutAWait) {
  CeilJob job(1 << 20);
  EXPECT_OK(job.launch(stream()));
  job.self_buffer = DeviceBuffer(0);
  const DeviceBuffer successor(Floats(1 << 20));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_TRUE(job.is_done());
}

TEST_F(LazyStreams, ALaunchRunsAFullQueue) {
  const CeilJob filler;
  for (int queued = 1; queued < kQueueDepth; ++queued) ASSERT_OK(filler.launch(stream()));
  EXPECT_TRUE(on_created().is_untouched());
  EXPECT_OK(filler.launch(stream()));
  EXPECT_TRUE(on_created().is_done());
  EXPECT_TRUE(on_default().is_untouched());
}

}  // namespace
}  // namespace foothill::test
