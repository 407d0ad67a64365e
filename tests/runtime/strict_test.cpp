// FOOTHILL_STRICT refuses what the evidence says a chip refuses. Without it, all of that is
// accepted.
#include <aclnnop/aclnn_convolution.h>
#include <aclnnop/aclnn_expm1.h>
#include <aclnnop/aclnn_group_norm.h>
#include <aclnnop/aclnn_matmul.h>

#include <functional>
#include <vector>

#include "runtime/refusal.h"
#include "support/device_buffer.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

class Strict : public RuntimeTest {
 protected:
  void TearDown() override {
    for (aclTensor* tensor : tensors_) aclDestroyTensor(tensor);
    RuntimeTest::TearDown();
  }

  // Phase one reads no memory.
  aclTensor* tensor(const std::vector<int64_t>& shape, aclDataType dtype = ACL_FLOAT) {
    return tensors_.emplace_back(aclCreateTensor(shape.data(), shape.size(), dtype, nullptr, 0,
                                                 ACL_FORMAT_ND, shape.data(), shape.size(),
                                                 nullptr));
  }

  template <class PhaseOne, class... Arguments>
  static int plan(PhaseOne phase_one, Arguments... arguments) {
    uint64_t size = 0;
    aclOpExecutor* executor = nullptr;
    const int status = phase_one(arguments..., &size, &executor);
    if (status == 0) aclDestroyAclOpExecutor(executor);
    return status;
  }

  // `call(true)` is the one that the chip refuses, and `call(false)` its twin.
  void expect_only_strict_refuses(const std::function<int(bool)>& call, int status, Words words,
                                  const char* chip = "910B3") {
    restart({{"FOOTHILL_SOC", chip}});
    EXPECT_OK(call(true));
    restart({{"FOOTHILL_SOC", chip}, {"FOOTHILL_STRICT", " On"}});
    for (int repeat = 0; repeat < 2; ++repeat) EXPECT_TRUE(refused(call(true), status, words));
    EXPECT_OK(call(false));
  }

 private:
  std::vector<aclTensor*> tensors_;
};

TEST_F(Strict, RefusesTheDtypesOfAReport) {
  expect_only_strict_refuses(
      [&](bool odd) {
        return plan(aclnnExpm1GetWorkspaceSize, tensor({2}, odd ? ACL_INT32 : ACL_INT64),
                    tensor({2}));
      },
      161002, {"self is INT32", "Ascend910B3", "sglang#29011", "FOOTHILL_STRICT"});
  for (const aclDataType dtype : {ACL_DOUBLE, ACL_COMPLEX64}) {
    expect_only_strict_refuses(
        [&](bool odd) {
          aclTensor* square = tensor({2, 2}, odd ? dtype : ACL_FLOAT);
          return plan(aclnnMatmulGetWorkspaceSize, square, square, square, 0);
        },
        161002, {"does not take", "Torch-FL#135"});
  }
}

TEST_F(Strict, HoldsAFactToItsOwnChips) {
  const auto multiply = [&](bool keeps_dtype) {
    aclTensor* square = tensor({2, 2});
    return plan(aclnnMatmulGetWorkspaceSize, square, square, square, keeps_dtype ? 0 : 1);
  };
  expect_only_strict_refuses(multiply, 161002, {"cubeMathType is 0"}, "310B4");
  restart({{"FOOTHILL_SOC", "310P3"}, {"FOOTHILL_STRICT", "on"}});
  EXPECT_OK(multiply(true));
  EXPECT_OK(plan(aclnnExpm1GetWorkspaceSize, tensor({2}, ACL_INT32), tensor({2})));
}

TEST_F(Strict, RefusesLimitsWithTheHardwaresStatus) {
  expect_only_strict_refuses(
      [&](bool odd) {
        return plan(aclnnGroupNormGetWorkspaceSize, tensor({1, 2, 3}), nullptr, nullptr, 1, 2, 3, 1,
                    1e-5, tensor({1, 2, 3}), odd ? nullptr : tensor({1, 1}), tensor({1, 1}));
      },
      161001, {"meanOut and rstdOut may not be null"});

  const std::vector<int64_t> ones(3, 1);
  const std::vector<int64_t> zeros(3, 0);
  aclIntArray* one = aclCreateIntArray(ones.data(), 3);
  aclIntArray* zero = aclCreateIntArray(zeros.data(), 3);
  expect_only_strict_refuses(
      [&](bool odd) {
        const int64_t groups = odd ? 2 : 4;
        return plan(aclnnConvolutionGetWorkspaceSize, tensor({1, 4, 2, 2, 2}),
                    tensor({4, 4 / groups, 1, 1, 1}), nullptr, one, zero, one, false, zero, groups,
                    tensor({1, 4, 2, 2, 2}), 0);
      },
      161002, {"groups is 2", "3-D convolution"});
  aclDestroyIntArray(one);
  aclDestroyIntArray(zero);
}

TEST_F(Strict, RefusesACopyWhoseKindIsWrong) {
  expect_only_strict_refuses(
      [&](bool odd) {
        const DeviceBuffer device(sizeof(float));
        const float host = 1;
        return aclrtMemcpyAsync(device.data(), sizeof host, &host, sizeof host,
                                odd ? ACL_MEMCPY_DEVICE_TO_HOST : ACL_MEMCPY_HOST_TO_DEVICE,
                                stream());
      },
      ACL_ERROR_RT_PARAM_INVALID,
      {"kind is ACL_MEMCPY_DEVICE_TO_HOST", "only ACL_MEMCPY_HOST_TO_DEVICE"});
}

}  // namespace
}  // namespace foothill::test
