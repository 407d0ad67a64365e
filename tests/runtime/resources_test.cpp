// What the runtime takes from the heap and the machine, and what happens at its limits.
#include <acl/acl.h>
#include <aclnnop/aclnn_ops.h>
#include <unistd.h>

#include <fstream>
#include <vector>

#include "runtime/ceil_job.h"
#include "runtime/process.h"
#include "runtime/refusal.h"
#include "support/recent_error.h"
#include "support/runtime_fixture.h"

// From the benchmark's replacement for malloc, which this program links.
extern "C" int64_t bench_allocations_so_far();

namespace foothill::test {
namespace {

constexpr int64_t kMebibyte = 1 << 20;

int64_t resident_bytes() {
  int64_t mapped = 0;
  int64_t resident = 0;
  std::ifstream("/proc/self/statm") >> mapped >> resident;
  return resident * sysconf(_SC_PAGESIZE);
}

// Both measure `rounds` calls of `body`, after as many that warm it up.
int64_t allocations_in(int rounds, const Body& body) {
  for (int i = 0; i < rounds; ++i) body();
  const int64_t before = bench_allocations_so_far();
  for (int i = 0; i < rounds; ++i) body();
  return bench_allocations_so_far() - before;
}

int64_t growth_in(int rounds, const Body& body) {
  for (int i = 0; i < rounds; ++i) body();
  const int64_t before = resident_bytes();
  for (int i = 0; i < rounds; ++i) body();
  return resident_bytes() - before;
}

class Heap : public RuntimeTest {
 protected:
  void SetUp() override {
    RuntimeTest::SetUp();
    restart({{"FOOTHILL_STREAMS", "eager"}, {"FOOTHILL_SOC", "910B3"}});
  }

  template <class PhaseOne, class PhaseTwo, class... Arguments>
  void run(PhaseOne phase_one, PhaseTwo phase_two, const Arguments&... arguments) {
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    require_success(phase_one(arguments.get()..., &size, &executor), "phase one");
    require_success(phase_two(nullptr, size, executor, stream()), "phase two");
    require_success(aclrtSynchronizeStream(stream()), "the wait");
  }
};

TEST_F(Heap, TheCounterSeesTheLibrarysAllocations) {
  const CeilJob job;
  const Body get_shape = [&] {
    int64_t* shape = nullptr;
    uint64_t rank = 0;
    aclGetViewShape(job.self.get(), &shape, &rank);
    delete[] shape;
  };
  EXPECT_EQ(allocations_in(10, get_shape), 10);
}

TEST_F(Heap, SmallEagerCallsDoNotUseIt) {
  const DeviceBuffer input(Floats(16, 1.5F));
  const DeviceBuffer output(Floats(8));
  const Tensor self = make_tensor(input.data(), ACL_FLOAT, {2, 4});
  const Tensor transposed = make_tensor(input.data(), ACL_FLOAT, {2, 4}, {1, 2});
  const Tensor half_row = make_tensor(input.data(), ACL_FLOAT16, {4});
  const Tensor out = make_tensor(output.data(), ACL_FLOAT, {2, 4});
  const Tensor flags = make_tensor(output.data(), ACL_BOOL, {2, 4});
  const double value = 1.5;
  const Scalar scalar = make_scalar(&value, ACL_DOUBLE);

  const Body run_each_operator = [&] {
    run(aclnnSigmoidGetWorkspaceSize, aclnnSigmoid, self, out);
    run(aclnnInplaceSigmoidGetWorkspaceSize, aclnnInplaceSigmoid, out);
    run(aclnnCeilGetWorkspaceSize, aclnnCeil, transposed, out);
    run(aclnnFmodTensorGetWorkspaceSize, aclnnFmodTensor, self, self, out);
    run(aclnnFmodTensorGetWorkspaceSize, aclnnFmodTensor, self, half_row, out);
    run(aclnnEqScalarGetWorkspaceSize, aclnnEqScalar, self, scalar, flags);
    run(aclnnIsNegInfGetWorkspaceSize, aclnnIsNegInf, self, flags);
  };
  EXPECT_EQ(allocations_in(1000, run_each_operator), 0);
}

TEST_F(Heap, WarmFormulasDoNotUseIt) {
  const DeviceBuffer input(Floats(8, 1.5F));
  const DeviceBuffer output(Floats(8));
  const DeviceBuffer rows(std::vector<int64_t>{1, 0});
  const Tensor self = make_tensor(input.data(), ACL_FLOAT, {2, 4});
  const Tensor out = make_tensor(output.data(), ACL_FLOAT, {2, 4});
  const Tensor means = make_tensor(output.data(), ACL_FLOAT, {2});
  const Tensor indices = make_tensor(rows.data(), ACL_INT64, {2});
  const IntArray axes = make_int_array({1});
  const auto plan_mean = [&](aclTensor* x, aclTensor* y, uint64_t* size, aclOpExecutor** executor) {
    return aclnnMeanGetWorkspaceSize(x, axes.get(), false, ACL_FLOAT, y, size, executor);
  };
  // It is fused, and has temporaries.
  const auto plan_tril = [](aclTensor* x, aclTensor* y, uint64_t* size, aclOpExecutor** executor) {
    return aclnnTrilGetWorkspaceSize(x, 0, y, size, executor);
  };
  const Body run_each_operator = [&] {
    run(plan_mean, aclnnMean, self, means);
    run(aclnnEmbeddingGetWorkspaceSize, aclnnEmbedding, self, indices, out);
    run(plan_tril, aclnnTril, self, out);
  };
  EXPECT_EQ(allocations_in(1000, run_each_operator), 0);
}

TEST_F(Heap, TensorsAndScalarsDoNotUseIt) {
  const Body make_and_destroy = [] {
    int64_t dims[] = {1, 2, 1, 2, 1, 2, 1, 2};
    const Tensor tensor(
        aclCreateTensor(dims, 8, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, dims, 8, nullptr));
    const Scalar scalar(aclCreateScalar(dims, ACL_INT64));
    ASSERT_TRUE(tensor && scalar);
  };
  EXPECT_EQ(allocations_in(1000, make_and_destroy), 0);
}

// LeakSanitizer cannot see a handle or a device block that is never given back.
using Leaks = RuntimeTest;

TEST_F(Leaks, NoneFromWork) {
  const Body work = [] {
    aclrtStream own = make_stream();
    const CeilJob job;
    EXPECT_OK(job.launch(own));
    EXPECT_OK(aclDestroyAclOpExecutor(job.plan_repeatable()));
    EXPECT_OK(aclrtDestroyStream(own));
  };
  EXPECT_LT(growth_in(30'000, work), kMebibyte);
}

TEST_F(Leaks, NoneInTenMillionLaunches) {
  const CeilJob job;
  int failures = 0;
  EXPECT_LT(growth_in(5'000'000, [&] { failures += job.launch(stream()) != 0 ? 1 : 0; }),
            kMebibyte);
  EXPECT_EQ(failures, 0);
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_TRUE(job.is_done());
}

TEST_F(Leaks, NoneFromEventsGraphsAndContexts) {
  const CeilJob job;
  const Body work = [&] {
    aclrtEvent event = make_event();
    aclmdlRI graph = nullptr;
    aclrtContext context = nullptr;
    EXPECT_OK(aclrtCreateContext(&context, 0));
    EXPECT_OK(aclmdlRICaptureBegin(stream(), ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
    EXPECT_OK(job.launch(stream()));
    EXPECT_OK(aclmdlRICaptureEnd(stream(), &graph));
    EXPECT_OK(aclmdlRIExecuteAsync(graph, stream()));
    EXPECT_OK(aclrtRecordEvent(event, stream()));
    EXPECT_OK(aclrtStreamWaitEvent(nullptr, event));
    EXPECT_OK(aclmdlRIDestroy(graph));
    EXPECT_OK(aclrtDestroyEvent(event));
    EXPECT_OK(aclrtDestroyContext(context));
    EXPECT_OK(aclrtSetDevice(0));
  };
  EXPECT_LT(growth_in(30'000, work), kMebibyte);
}

TEST_F(Leaks, NoneFromRefusals) {
  const CeilJob job;
  const Tensor integers = make_tensor(nullptr, ACL_INT32, {8});
  const Body refusals = [&] {
    const int64_t negative = -1;
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    EXPECT_EQ(
        aclCreateTensor(&negative, 1, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, nullptr, 0, &size),
        nullptr);
    EXPECT_EQ(aclCreateScalar(&size, ACL_STRING), nullptr);
    EXPECT_EQ(aclnnInplaceCeilGetWorkspaceSize(integers.get(), &size, &executor), 161002);
    EXPECT_EQ(aclnnSigmoid(nullptr, 0, job.plan(), stream()), 161002);
  };
  EXPECT_LT(growth_in(30'000, refusals), kMebibyte);
}

TEST_F(Leaks, NoneFromShortLivedThreads) {
  const CeilJob job;
  const Body thread = [&] {
    on_new_thread([&] {
      EXPECT_OK(aclDestroyAclOpExecutor(job.plan()));
      EXPECT_NE(make_tensor(nullptr, ACL_FLOAT, {8}), nullptr);
      EXPECT_EQ(aclrtSetDevice(1), 107001);
    });
  };
  EXPECT_LT(growth_in(3000, thread), kMebibyte);
}

TEST_F(Leaks, NoneWhenOneThreadDestroysWhatAnotherCreates) {
  std::vector<Tensor> tensors(1000);
  const Body hand_over = [&] {
    on_new_thread([&] {
      for (Tensor& tensor : tensors) tensor = make_tensor(nullptr, ACL_FLOAT, {8});
    });
    for (Tensor& tensor : tensors) tensor.reset();
  };
  EXPECT_LT(growth_in(50, hand_over), kMebibyte);
}

using Limits = RuntimeTest;

TEST_F(Limits, TheDeviceHasNoMoreMemoryThanTheMachine) {
  const size_t total = total_memory();
  EXPECT_LE(total, static_cast<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE)));
  void* first = nullptr;
  void* second = nullptr;
  EXPECT_REFUSED(aclrtMalloc(&first, total + 1, kPolicy), 207001, "aclrtMalloc");
  ASSERT_OK(aclrtMalloc(&first, total / 5 * 3, kPolicy));
  EXPECT_REFUSED(aclrtMalloc(&second, total / 5 * 3, kPolicy), 207001, "aclrtMalloc");
  EXPECT_OK(aclrtFree(first));
  EXPECT_OK(aclrtMalloc(&second, total / 10 * 9, kPolicy));
  EXPECT_OK(aclrtFree(second));
}

TEST_F(Limits, QueuedWorkGivesUpItsTemporariesWhenMemoryIsShort) {
  const size_t total = total_memory();
  constexpr int64_t kCount = 1 << 18;
  const DeviceBuffer values(Floats(kCount + 1, 0.5));
  const Tensor self = make_tensor(values.data(), ACL_FLOAT, {kCount}, {1}, 0);
  const Tensor out = make_tensor(values.data(), ACL_FLOAT, {kCount}, {1}, 1);
  // Room is left for the values and two copies of the overlapping input, but not for three.
  void* most = nullptr;
  ASSERT_OK(aclrtMalloc(&most, total - (size_t{7} << 19), kPolicy));
  for (int launch = 0; launch < 6; ++launch) {
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    ASSERT_OK(aclnnCeilGetWorkspaceSize(self.get(), out.get(), &size, &executor));
    EXPECT_OK(aclnnCeil(nullptr, 0, executor, stream()));
  }
  void* rest = nullptr;
  EXPECT_OK(aclrtMalloc(&rest, size_t{2} << 20, kPolicy));
  EXPECT_OK(aclrtFree(rest));
  EXPECT_OK(aclrtFree(most));
}

TEST(HandleLimit, IsAnErrorThatPasses) {
  in_fresh_process([] {
    float value = 1;
    aclScalar* last = nullptr;
    for (int i = 0; i < 1 << 22; ++i) {
      last = aclCreateScalar(&value, ACL_FLOAT);
      ASSERT_NE(last, nullptr) << i;
    }
    EXPECT_NOT_CREATED(aclCreateScalar(&value, ACL_FLOAT), "aclCreateScalar");
    EXPECT_OK(aclDestroyScalar(last));
    EXPECT_NE(aclCreateScalar(&value, ACL_FLOAT), nullptr);
  });
}

}  // namespace
}  // namespace foothill::test
