// Every fault but a wrong dtype, in each argument of each operator.
#include <aclnn/opdev/op_errno.h>
#include <gmock/gmock.h>

#include "operators/elementwise/harness/call.h"
#include "support/device_buffer.h"
#include "support/recent_error.h"

namespace foothill::test::family {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

void expect_refusal(Call& call, const std::string& start, const std::string& detail,
                    aclnnStatus status = ACLNN_ERR_PARAM_INVALID) {
  EXPECT_EQ(call.status(), status) << start;
  EXPECT_THAT(recent_error(), AllOf(StartsWith(start), HasSubstr(detail)));
}

class ArgumentCheck : public FamilyTest {
 protected:
  // Gives a fresh, valid call for each of the descriptors that the operator uses.
  static void for_each_descriptor(const auto& spoil) {
    const Form form = plain_forms(op()).front();
    for (size_t i = 0; i < op().parameters.size(); ++i) {
      const Parameter& parameter = op().parameters[i];
      if (parameter.is_ignored() || !(parameter.is_tensor() || parameter.is_scalar())) continue;
      Call call = call_without_memory(form);
      ASSERT_EQ(call.status(), OK);
      spoil(call, i, parameter, form.dtypes[i]);
    }
  }

  static std::string about(const Parameter& parameter) {
    return std::string(op().name()) + ": " + parameter.name + " ";
  }
};
INSTANTIATE_FOR_OPERATORS(ArgumentCheck);

TEST_P(ArgumentCheck, NullOrDestroyedDescriptor) {
  for_each_descriptor([](Call& call, size_t i, const Parameter& parameter, aclDataType dtype) {
    call[i].pointer = nullptr;
    if (parameter.optional) {
      EXPECT_EQ(call.status(), OK);
    } else {
      expect_refusal(call, about(parameter), "null", ACLNN_ERR_PARAM_NULLPTR);
    }
    const Value zero;
    call[i].pointer = parameter.is_tensor()
                          ? static_cast<void*>(stale(make_tensor(nullptr, dtype, {})))
                          : stale(make_scalar(&zero, dtype));
    expect_refusal(call, about(parameter), "destroyed");
  });
}

TEST_P(ArgumentCheck, RankFormatShapeAndOverlap) {
  const bool has_one_tensor =
      std::count_if(op().parameters.begin(), op().parameters.end(),
                    [](const Parameter& p) { return p.is_tensor() && !p.is_one_value(); }) == 1;
  for_each_descriptor([&](Call& call, size_t i, const Parameter& parameter, aclDataType dtype) {
    if (!parameter.is_tensor()) return;
    const Shape shape = {3, parameter.halved ? 8 : 4};
    call.set(i, make_tensor(nullptr, dtype, Shape(9, 1)));
    expect_refusal(call, about(parameter), "rank 9");
    call.set(i, make_tensor(nullptr, dtype, shape, {}, 0, ACL_FORMAT_NC1HWC0));
    expect_refusal(call, about(parameter), "NC1HWC0");
    call.set(i, make_tensor(nullptr, dtype, {17, shape[1]}));
    if (!has_one_tensor || parameter.is_one_value())
      expect_refusal(call, std::string(op().name()), "17");
    const auto name = op().name();
    const bool fills = name.starts_with("aclnnInplaceFill") || name == "aclnnInplaceZero" ||
                       name == "aclnnInplaceOne";
    call.set(i, make_tensor(nullptr, dtype, shape, {0, 1}));
    if (parameter.writes && !fills) expect_refusal(call, about(parameter), "overlaps itself");
  });
}

TEST_P(ArgumentCheck, AddressesAreCheckedAtLaunchAndCanBeRebound) {
  const Form form = plain_forms(op()).front();
  Call call = call_without_memory(form);
  aclOpExecutor* executor = call.make_executor();
  const DeviceBuffer too_small(1);
  std::vector<DeviceBuffer> buffers;
  size_t slot = 0;
  for (size_t i = 0; i < op().parameters.size(); ++i) {
    const Parameter& parameter = op().parameters[i];
    if (!parameter.is_tensor() || (++slot, parameter.is_ignored())) continue;
    auto* tensor = static_cast<aclTensor*>(const_cast<void*>(call[i].pointer));
    EXPECT_EQ(op().entry->phase_two(nullptr, 0, executor, stream()), ACLNN_ERR_PARAM_NULLPTR);
    EXPECT_THAT(recent_error(), StartsWith(about(parameter)));
    ASSERT_EQ(aclSetTensorAddr(executor, slot - 1, tensor, too_small.data()), OK);
    EXPECT_EQ(op().entry->phase_two(nullptr, 0, executor, stream()), ACLNN_ERR_PARAM_INVALID);
    EXPECT_THAT(recent_error(), StartsWith(about(parameter)));
    const DeviceBuffer& buffer = buffers.emplace_back(std::vector<std::byte>(1024));
    ASSERT_EQ(aclSetTensorAddr(executor, slot - 1, tensor, buffer.data()), OK);
  }
  EXPECT_EQ(op().entry->phase_two(nullptr, 0, executor, stream()), OK);
  EXPECT_EQ(aclrtSynchronizeStream(stream()), ACL_SUCCESS);
}

using ValueCheck = RuntimeTest;

TEST_F(ValueCheck, SettingsOutOfRange) {
  struct Case {
    const char* op;
    Settings settings;
    const char* message;
    aclDataType dtype = ACL_FLOAT;
  };
  const Case cases[] = {
      {"aclnnAdd",
       {0.5},
       "alpha is 0.5; since the result is INT32, it must be a whole number",
       ACL_INT32},
      {"aclnnAdd", {1e30}, "alpha is 1e+30", ACL_INT32},
      {"aclnnCelu", {0}, "alpha is 0"},
      {"aclnnClippedSwiglu", {0, 1, 7, 1, 1}, "dim is 0; Foothill interleaves"},
      {"aclnnDivMod", {3}, "mode is 3; it must be 0"},
      {"aclnnEluBackward", {-1, 1, 1, 1}, "alpha is -1; it must not be negative"},
      {"aclnnGeGluV3", {-1, 2, 0}, "approximate is 2"},
      {"aclnnGeluV2", {-1}, "approximate is -1"},
      {"aclnnGlu", {2}, "dim is 2; since self has shape [4, 8], it must be from -2 to 1"},
      {"aclnnHardtanh", {300, 400}, "minVal is 300; it would be the result", ACL_UINT8},
      {"aclnnHardtanh", {-5, -1}, "maxVal is -1; it would be the result", ACL_UINT8},
      {"aclnnIsClose", {-1, 0, 0}, "rtol is -1"},
      {"aclnnIsClose", {0, kNan, 0}, "atol is nan"},
      {"aclnnLeakyReluBackward", {-1, 1}, "negativeSlope is -1"},
      {"aclnnRoundDecimals",
       {39},
       "decimals is 39; since self is FLOAT, it must be from -38 to 38"},
      {"aclnnRoundDecimals", {-0x1p63L}, "decimals is -9223372036854775808"},
      {"aclnnRoundDecimals", {1}, "since self is INT32, it must be 0", ACL_INT32},
      {"aclnnSoftshrink", {-0.5}, "lambd is -0.5"},
      {"aclnnSwiGluGrad", {-3}, "dim is -3"},
      {"aclnnThreshold", {0, -129}, "value is -129; it would be the result, so INT8", ACL_INT8},
  };
  for (const Case& bad : cases) {
    const Operator& op = operator_named(bad.op);
    Form form{&op, {}, bad.settings};
    for (const Parameter& p : op.parameters)
      form.dtypes.push_back(p.is_setting() ? ACL_DOUBLE : bad.dtype);
    Call call = call_without_memory(form, {4, 4});
    expect_refusal(call, bad.op, bad.message);
  }
}

TEST_F(ValueCheck, ArgumentsOfOneOperator) {
  const auto valid = [](const char* name) {
    return call_without_memory(plain_forms(operator_named(name)).front());
  };
  Call clamp = valid("aclnnClamp");
  clamp[1] = clamp[2] = {};
  expect_refusal(clamp, "aclnnClamp: min and max", "null", ACLNN_ERR_PARAM_NULLPTR);

  for (const auto& [name, bound] : {std::pair{"aclnnClampMin", 300}, {"aclnnClampMax", -1}}) {
    Call call = call_without_memory({&operator_named(name), Dtypes(3, ACL_UINT8), {}});
    call.set(1, make_scalar(&bound, ACL_INT32));
    expect_refusal(call, name, "UINT8 must hold it");
  }

  Call copy = valid("aclnnInplaceCopy");
  copy.set(0, make_tensor(nullptr, ACL_FLOAT, {3}));
  copy.set(1, make_tensor(nullptr, ACL_FLOAT, {2, 3}));
  expect_refusal(copy, "aclnnInplaceCopy: src has shape [2, 3]", "must broadcast to [3]");

  Call cast = valid("aclnnCast");
  cast[1].number = ACL_INT8;
  expect_refusal(cast, "aclnnCast: dtype is 2 (INT8)", "it must be FLOAT");

  Call gelu = valid("aclnnGeluMul");
  gelu[1].pointer = "Tanh";
  expect_refusal(gelu, "aclnnGeluMul: approximateOptional is \"Tanh\"", "lower case");
  gelu[1].pointer = nullptr;
  EXPECT_EQ(gelu.status(), OK);
  gelu.set(0, make_tensor(nullptr, ACL_FLOAT, {3, 9}));
  expect_refusal(gelu, "aclnnGeluMul: input has shape [3, 9]", "even");
  gelu.set(0, make_tensor(nullptr, ACL_FLOAT, {}));
  expect_refusal(gelu, "aclnnGeluMul: input", "rank 0");

  Call grouped = valid("aclnnClippedSwiglu");
  grouped.set(1, make_tensor(nullptr, ACL_INT64, {2}));
  expect_refusal(grouped, "aclnnClippedSwiglu: groupIndexOptional", "must be null");
}

}  // namespace
}  // namespace foothill::test::family
