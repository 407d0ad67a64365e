// What the compiler makes of a formula, and what a launch of it gives.
#include <future>

#include "primitives/kit.h"
#include "runtime/scheduler.h"

namespace foothill::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

class Compiler : public FormulaTest, public testing::WithParamInterface<const char*> {
 protected:
  static constexpr int64_t kLength = 64;

  void SetUp() override {
    restart({{"FOOTHILL_FUSION", GetParam()}});
    for (const float value : {3.0F, 5.0F, 0.0F}) buffers_.emplace_back(Floats(kLength, value));
  }
  void TearDown() override {
    buffers_.clear();
    FormulaTest::TearDown();
  }

  // Of x, which is 3, and the state, which is 5.
  template <class Body>
  SharedPlan run_on_vectors(Body body) {
    const auto formula = [&](ops::Formula&, const Values& x, const ops::Value& state,
                             const Values& out) { body(x[0], state, out[0]); };
    return run(formula, {vector(0)}, vector(1), {vector(2)});
  }

  static bool fuses() { return std::string_view(GetParam()) == "on"; }
  [[nodiscard]] Floats state() const { return buffers_[1].read<float>(); }
  [[nodiscard]] Floats out() const { return buffers_[2].read<float>(); }

 private:
  [[nodiscard]] Placed vector(size_t index) const { return {buffers_[index].data(), {kLength}}; }

  std::vector<DeviceBuffer> buffers_;
};
INSTANTIATE_TEST_SUITE_P(Fusion, Compiler, testing::Values("on", "off"));

using Given = const ops::Value&;

TEST_P(Compiler, DropsDeadValuesAndWritesStraightToTheOutput) {
  const SharedPlan plan = run_on_vectors([](Given x, Given state, Given out) {
    static_cast<void>(sum(sqrt(state), dims_of({0})));
    store(out, -x);
  });
  EXPECT_EQ(to_string(*plan),
            "plan of aclnnUnderTest, with 0 bytes of scratch:\n"
            "  outputs[0] = Negative(inputs[0]) in FLOAT over [64]\n");
  EXPECT_THAT(out(), Each(-3));
}

TEST_P(Compiler, ALongChainNeedsTwoTemporariesAtMost) {
  const SharedPlan plan = run_on_vectors([](ops::Value x, Given /*state*/, Given out) {
    for (int i = 0; i < 100; ++i) x = x + 1;
    store(out, x);
  });
  EXPECT_EQ(plan->steps.size(), fuses() ? 4 : 100);
  EXPECT_EQ(plan->scratch_size, 2 * kLength * sizeof(float));
  EXPECT_THAT(out(), Each(103));
}

TEST_P(Compiler, TwoConstantsOfOneMapStayTwo) {
  run_on_vectors([](Given x, Given state, Given out) {
    store(out, where(x > 0, 1.0, 2.0));
    store(state, where(x < 0, 1.0, 2.0));
  });
  EXPECT_THAT(out(), Each(1));
  EXPECT_THAT(state(), Each(2));
}

TEST_P(Compiler, AnArgumentThatWasWrittenInPlaceHasItsOldValueAndItsNew) {
  run_on_vectors([](Given x, Given state, Given out) {
    const ops::Value updated = state + x;
    store(state, updated);
    store(out, updated * 10 + state);
  });
  EXPECT_THAT(state(), Each(8));
  EXPECT_THAT(out(), Each(85));
}

TEST_P(Compiler, ABufferIsReadAfterAValueThatWasForwardedToIt) {
  for (const bool scans : {false, true}) {
    run_on_vectors([&](Given x, Given /*state*/, Given out) {
      const ops::Value buffer = x.formula->new_buffer(DType::kFloat, x.shape);
      fill(buffer.sliced(0, 0, 1), 0);
      fill(buffer.sliced(0, 1, kLength - 1), -x.sliced(0, 1, kLength - 1));
      const ops::Value last = buffer.sliced(0, kLength - 1, 1);
      store(out, x + (scans ? along(0, Scan{DType::kDouble}, DType::kFloat, buffer) : last * 2));
    });
    EXPECT_EQ(out().back(), scans ? 3 - 3 * (kLength - 1) : -3);
  }
}

TEST_P(Compiler, AFunctionWithTheWrongTermsIsRefusedByName) {
  const auto message_for = [&](auto body) -> std::string {
    try {
      run_on_vectors(body);
    } catch (const std::runtime_error& error) {
      return error.what();
    }
    return "";
  };
  EXPECT_THAT(message_for([](Given x, Given, Given) {
                ops::map(MapFunction::kAdd, {x, x});
              }),
              HasSubstr("must give Add 2 inputs that are present, and 1 numbers"));
  EXPECT_THAT(message_for([](Given x, Given, Given) {
                ops::map(MapFunction::kGcd, {x, x});
              }),
              HasSubstr("computes Gcd in FLOAT"));
}

}  // namespace
}  // namespace foothill::test

namespace foothill::ops {

FOOTHILL_OPERATOR(Polynomial, "", "", rounded(kFloats), IN(x), FLOATS(factors), OUT(out)) {
  Value result = a.x * 0;
  for (const float factor : a.factors.value) result = result * a.x + double{factor};
  store(a.out, result);
}

}  // namespace foothill::ops

namespace foothill::test {
namespace {

class Plans : public RuntimeTest {
 protected:
  // Of [1, 2], written to a buffer of its own.
  std::pair<SharedPlan, Floats> polynomial(const Floats& factors) {
    const DeviceBuffer x(Floats{1, 2});
    const DeviceBuffer out(Floats(2));
    aclFloatArray* array = aclCreateFloatArray(factors.data(), factors.size());
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    EXPECT_EQ(ops::aclnnPolynomialGetWorkspaceSize(
                  make_tensor(x.data(), ACL_FLOAT, {2}).get(), array,
                  make_tensor(out.data(), ACL_FLOAT, {2}).get(), &size, &executor),
              OK);
    aclDestroyFloatArray(array);
    const SharedPlan plan = api::resolve(executor, "executor").shared_plan;
    EXPECT_EQ(ops::aclnnPolynomial(nullptr, size, executor, stream()), OK);
    EXPECT_EQ(aclrtSynchronizeStream(stream()), ACL_SUCCESS);
    return {plan, out.read<float>()};
  }
};

TEST_F(Plans, AreSharedByCallsThatDifferOnlyInAddresses) {
  const auto [plan, values] = polynomial({2, 0, 1});
  EXPECT_THAT(values, ElementsAre(3, 9));
  EXPECT_THAT(polynomial({2, 0, 2}).second, ElementsAre(4, 10));
  EXPECT_THAT(polynomial({2, 0, 1, 0}).second, ElementsAre(3, 18));
  EXPECT_EQ(polynomial({2, 0, 1}), std::pair(plan, values));
}

TEST_F(Plans, ASettingPrintsEachWhenItIsCompiled) {
  restart({{"FOOTHILL_PLANS", "on"}});
  testing::internal::CaptureStderr();
  polynomial({7});
  polynomial({7});
  EXPECT_EQ(testing::internal::GetCapturedStderr(),
            "foothill: plan of aclnnPolynomial, with 0 bytes of scratch:\n"
            "  fused over [2]:\n"
            "    %0 = MultiplyByScalar(x, 0) in FLOAT\n"
            "    %1 = Multiply(%0, x) in FLOAT\n"
            "    %2, out = Add(%1, 7, 1) in FLOAT\n");
}

TEST_F(Plans, MeanAndEmbeddingRunWhileAnotherThreadHoldsTheScheduler) {
  const DeviceBuffer table(Floats{1, 2, 3, 6});
  const DeviceBuffer index(std::vector<int64_t>{1});
  const DeviceBuffer results(Floats(4));
  const auto launch_both = [&] {
    const Tensor self = make_tensor(table.data(), ACL_FLOAT, {2, 2});
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    aclnnMeanGetWorkspaceSize(self.get(), make_int_array({1}).get(), false, ACL_FLOAT,
                              make_tensor(results.data(), ACL_FLOAT, {2}).get(), &size, &executor);
    aclnnMean(nullptr, size, executor, stream());
    aclnnEmbeddingGetWorkspaceSize(self.get(), make_tensor(index.data(), ACL_INT64, {}).get(),
                                   make_tensor(results.data(), ACL_FLOAT, {2}, {1}, 2).get(), &size,
                                   &executor);
    aclnnEmbedding(nullptr, size, executor, stream());
  };
  std::future<void> done;
  {
    const Schedule held;
    done = std::async(std::launch::async, [&] {
      aclrtSetDevice(0);
      launch_both();
    });
    EXPECT_EQ(done.wait_for(std::chrono::minutes(1)), std::future_status::ready);
  }
  done.get();
  EXPECT_THAT(results.read<float>(), ElementsAre(1.5, 4.5, 3, 6));
}

}  // namespace
}  // namespace foothill::test
