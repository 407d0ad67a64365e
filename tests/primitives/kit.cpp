#include "primitives/kit.h"

#include "support/recent_error.h"

namespace foothill {
namespace {

const test::TestFormula* current_formula = nullptr;

}  // namespace

namespace ops {

// `serial` differs in each call, so that no plan is taken for another formula's.
FOOTHILL_OPERATOR(UnderTest, "", "", summed(kFloats), LIST(inputs), IN_OUT(state),
                  NUMBER(int64_t, serial), LIST_OUT(outputs)) {
  (*current_formula)(f, a.inputs.value, a.state, a.outputs.value);
}

}  // namespace ops

namespace test {

SharedPlan FormulaTest::run(const TestFormula& formula, const std::vector<Placed>& inputs,
                            const Placed& state, const std::vector<Placed>& outputs) {
  static int64_t serial = 0;
  const auto describe = [](const Placed& it) {
    return make_tensor(it.data, it.dtype, it.shape, it.strides);
  };
  const auto list_of = [&](const std::vector<Placed>& tensors) {
    std::vector<Tensor> members(tensors.size());
    std::ranges::transform(tensors, members.begin(), describe);
    return make_tensor_list(std::move(members));
  };
  current_formula = &formula;
  uint64_t size = 0;
  aclOpExecutor* executor = nullptr;
  const aclnnStatus status =
      ops::aclnnUnderTestGetWorkspaceSize(list_of(inputs).get(), describe(state).get(), ++serial,
                                          list_of(outputs).get(), &size, &executor);
  current_formula = nullptr;
  require_success(status, "phase one");
  SharedPlan plan = api::resolve(executor, "executor").shared_plan;
  require_success(ops::aclnnUnderTest(nullptr, size, executor, stream()), "phase two");
  require_success(aclrtSynchronizeStream(stream()), "the wait");
  return plan;
}

}  // namespace test
}  // namespace foothill
