// Every fault but a wrong dtype, in each argument of each operator.
#include <aclnn/opdev/op_errno.h>

#include <algorithm>
#include <stdexcept>

#include "operators/core/harness/operator_fixture.h"
#include "operators/core/harness/refusal.h"
#include "support/device_buffer.h"

namespace foothill::test {
namespace {

// A valid call on tensors of one shape, for a test to spoil.
class Call {
 public:
  struct Parameter {
    std::string name;
    aclDataType dtype;
    DeviceBuffer buffer;
    Tensor tensor;

    void describe_as(const Shape& shape, const Shape& strides = {}, int64_t offset = 0) {
      tensor = make_tensor(buffer.data(), dtype, shape, strides, offset);
    }
    void label(aclFormat format) {
      tensor = make_tensor(buffer.data(), dtype, {4, 5}, {}, 0, format);
    }
  };

  static constexpr int64_t kCapacity = 1024;  // The elements in each buffer.

  explicit Call(const Row& row, const Shape& shape = {4, 5}) {
    const Signature signature = row.plain_signatures().front();
    add(row.entry.self_name(), signature.self, shape);
    if (row.entry.other_is_tensor()) add("other", signature.other, shape);
    if (!row.entry.in_place()) add("out", signature.out, shape);
    const std::complex<double> zero;
    scalar = make_scalar(&zero, signature.other);
  }

  // Whatever the operator does not take is ignored.
  Arguments arguments() const {
    return {tensors.front().tensor.get(), tensors[tensors.size() > 1 ? 1 : 0].tensor.get(),
            scalar.get(), tensors.back().tensor.get()};
  }

  Parameter& named(std::string_view name) {
    for (Parameter& parameter : tensors) {
      if (parameter.name == name) return parameter;
    }
    throw std::invalid_argument("no such parameter");
  }

  bool memory_is_untouched() const {
    return std::all_of(tensors.begin(), tensors.end(), [](const Parameter& parameter) {
      return parameter.buffer.read<std::byte>() == filler(parameter.dtype);
    });
  }

  std::vector<Parameter> tensors;
  Scalar scalar;

 private:
  static std::vector<std::byte> filler(aclDataType dtype) {
    return {kCapacity * traits(dtype).size, std::byte{0xA5}};
  }

  void add(std::string_view name, aclDataType dtype, const Shape& shape) {
    tensors.push_back({std::string(name), dtype, DeviceBuffer(filler(dtype)), nullptr});
    tensors.back().describe_as(shape);
  }
};

class Errors : public OperatorTest {
 protected:
  static std::string out_name() { return std::string(entry().out_name()); }

  static std::vector<std::string> tensor_names() {
    std::vector<std::string> names;
    for (const Call::Parameter& parameter : Call(row()).tensors) names.push_back(parameter.name);
    return names;
  }

  testing::AssertionResult wrote_nothing(const Call& call) const {
    aclrtSynchronizeStream(stream());
    if (call.memory_is_untouched()) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "a refused call changed a tensor";
  }

  testing::AssertionResult phase_one_refuses(const Call& call, const std::vector<Words>& faults,
                                             aclnnStatus status = ACLNN_ERR_PARAM_INVALID) const {
    const testing::AssertionResult verdict = refuses(entry(), call.arguments(), status, faults);
    return verdict ? wrote_nothing(call) : verdict;
  }

  testing::AssertionResult phase_two_refuses(const Call& call, const Words& fault,
                                             aclnnStatus status) const {
    aclOpExecutor* executor = entry().make_executor(call.arguments());
    const aclnnStatus actual = entry().phase_two(executor, stream());
    if (actual != status) return testing::AssertionFailure() << "phase two gave " << actual;
    const testing::AssertionResult verdict = explains(entry(), {fault});
    aclDestroyAclOpExecutor(executor);
    return verdict ? wrote_nothing(call) : verdict;
  }

  // The bytes that a call leaves in its output.
  std::vector<std::byte> result_of(Call& call) const {
    entry().launch_and_wait(call.arguments(), stream());
    return call.named(out_name()).buffer.read<std::byte>();
  }
};
INSTANTIATE_FOR_ROWS(Errors, rows());

TEST_P(Errors, NullTensor) {
  for (const std::string& name : tensor_names()) {
    Call call(row());
    call.named(name).tensor.reset();
    EXPECT_TRUE(phase_one_refuses(call, {{name, "null"}}, ACLNN_ERR_PARAM_NULLPTR));
  }
}

TEST_P(Errors, NullWorkspaceSizeOrExecutor) {
  const Call call(row());
  aclOpExecutor* executor = nullptr;
  EXPECT_EQ(entry().phase_one(call.arguments(), nullptr, &executor), ACLNN_ERR_PARAM_NULLPTR);
  EXPECT_TRUE(explains(entry(), {{"workspaceSize", "null"}}));
  EXPECT_EQ(executor, nullptr);

  uint64_t workspace_size = 7;
  EXPECT_EQ(entry().phase_one(call.arguments(), &workspace_size, nullptr), ACLNN_ERR_PARAM_NULLPTR);
  EXPECT_TRUE(explains(entry(), {{"executor", "null"}}));
  EXPECT_EQ(workspace_size, 7);

  EXPECT_EQ(entry().phase_two(nullptr, stream()), ACLNN_ERR_PARAM_NULLPTR);
  EXPECT_TRUE(explains(entry(), {{"executor", "null"}}));
}

TEST_P(Errors, NullIsReportedBeforeAnyOtherFault) {
  for (const Chip& chip : kChips) {
    restart({{"FOOTHILL_SOC", chip.name}});
    for (const std::string& name : tensor_names()) {
      Call call(row());
      for (Call::Parameter& parameter : call.tensors) {
        parameter.tensor = make_tensor(nullptr, ACL_UINT16, Shape(9, 1), {}, 0, ACL_FORMAT_NC1HWC0);
      }
      call.named(name).tensor.reset();
      EXPECT_TRUE(phase_one_refuses(call, {{name, "null"}}, ACLNN_ERR_PARAM_NULLPTR)) << chip.name;
    }
  }
}

TEST_P(Errors, DestroyedTensor) {
  for (const std::string& name : tensor_names()) {
    Call call(row());
    const Arguments stale = call.arguments();
    call.named(name).tensor.reset();
    EXPECT_TRUE(refuses(entry(), stale, ACLNN_ERR_PARAM_INVALID, {{name}}));
  }
}

TEST_P(Errors, RankAboveEight) {
  std::vector<Words> any_tensor;
  for (const std::string& name : tensor_names()) {
    Call call(row(), {1});
    call.named(name).describe_as(Shape(9, 1));
    EXPECT_TRUE(phase_one_refuses(call, {{name, "9"}}));
    any_tensor.push_back({name, "9"});
  }
  EXPECT_TRUE(phase_one_refuses(Call(row(), Shape(9, 2)), any_tensor));
}

TEST_P(Errors, OutputThatOverlapsItself) {
  for (const Shape& strides : {Shape{0, 1}, Shape{1, 0}, Shape{0, 0}, Shape{1, 1}}) {
    Call call(row());
    call.named(out_name()).describe_as({4, 5}, strides);
    EXPECT_TRUE(phase_one_refuses(call, {{out_name()}})) << testing::PrintToString(strides);
  }
}

TEST_P(Errors, FormatOtherThanStridedData) {
  const std::pair<aclFormat, std::string> formats[] = {
      {ACL_FORMAT_UNDEFINED, "UNDEFINED"}, {ACL_FORMAT_NC1HWC0, "NC1HWC0"},
      {ACL_FORMAT_FRACTAL_Z, "FRACTAL"},   {ACL_FORMAT_NC1HWC0_C04, "C04"},
      {ACL_FORMAT_NDC1HWC0, "NDC1HWC0"},   {ACL_FRACTAL_Z_3D, "3D"}};
  for (const std::string& name : tensor_names()) {
    for (const auto& [format, word] : formats) {
      Call call(row());
      call.named(name).label(format);
      EXPECT_TRUE(phase_one_refuses(call, {{name, word}}));
    }
  }
}

TEST_P(Errors, FractalFormatWithBlockedStorage) {
  const Shape shape = {4, 5};
  const Shape blocks = {1, 1, 16, 16};
  for (const std::string& name : tensor_names()) {
    Call call(row());
    for (Call::Parameter& parameter : call.tensors) parameter.label(ACL_FORMAT_FRACTAL_NZ);
    Call::Parameter& blocked = call.named(name);
    blocked.tensor.reset(aclCreateTensor(shape.data(), shape.size(), blocked.dtype, nullptr, 0,
                                         ACL_FORMAT_FRACTAL_NZ, blocks.data(), blocks.size(),
                                         blocked.buffer.data()));
    EXPECT_TRUE(phase_one_refuses(call, {{name, "NZ"}}));
  }
}

TEST_P(Errors, FormatsThatOnlyLabelStridedDataCountAsNd) {
  Call plain(row());
  const std::vector<std::byte> expected = result_of(plain);
  for (const aclFormat format :
       {ACL_FORMAT_NC, ACL_FORMAT_NCL, ACL_FORMAT_NCHW, ACL_FORMAT_NCDHW, ACL_FORMAT_NHWC,
        ACL_FORMAT_NDHWC, ACL_FORMAT_HWCN, ACL_FORMAT_FRACTAL_NZ}) {
    Call all_labelled(row());
    for (Call::Parameter& parameter : all_labelled.tensors) parameter.label(format);
    EXPECT_EQ(result_of(all_labelled), expected);

    Call one_labelled(row());
    one_labelled.named(out_name()).label(format);
    if (row().rules.needs_equal_formats && one_labelled.tensors.size() > 1) {
      EXPECT_TRUE(phase_one_refuses(one_labelled, {{"out", "ND"}}));
    } else {
      EXPECT_EQ(result_of(one_labelled), expected);
    }
  }
}

TEST_P(Errors, NullAddress) {
  for (const std::string& name : tensor_names()) {
    Call call(row());
    call.named(name).tensor = make_tensor(nullptr, call.named(name).dtype, {4, 5});
    EXPECT_TRUE(phase_two_refuses(call, {name, "null"}, ACLNN_ERR_PARAM_NULLPTR));
  }
}

TEST_P(Errors, ViewThatLeavesItsAllocationByOneElement) {
  for (const std::string& name : tensor_names()) {
    Call by_offset(row());
    by_offset.named(name).describe_as({4, 5}, {}, Call::kCapacity - 19);
    EXPECT_TRUE(phase_two_refuses(by_offset, {name}, ACLNN_ERR_PARAM_INVALID));

    Call by_stride(row(), {2});
    by_stride.named(name).describe_as({2}, {Call::kCapacity});
    EXPECT_TRUE(phase_two_refuses(by_stride, {name}, ACLNN_ERR_PARAM_INVALID));
  }
}

TEST_P(Errors, ExecutorOfAnotherOperator) {
  const Call call(row());
  aclOpExecutor* executor = entry().make_executor(call.arguments());
  for (const Row& stranger : rows()) {
    if (stranger.entry.name() == entry().name()) continue;
    ASSERT_EQ(stranger.entry.phase_two(executor, stream()), ACLNN_ERR_PARAM_INVALID);
    EXPECT_TRUE(explains(stranger.entry, {{"executor"}}));
  }
  EXPECT_TRUE(wrote_nothing(call));
  EXPECT_EQ(entry().phase_two(executor, stream()), OK);
}

class SeveralTensorErrors : public Errors {};
INSTANTIATE_FOR_ROWS(SeveralTensorErrors, rows_where(&EntryPoint::has_several_tensors));

TEST_P(SeveralTensorErrors, ShapesThatDisagree) {
  for (const std::string& name : tensor_names()) {
    Call call(row(), {3, 17});
    call.named(name).describe_as({3, 19});
    EXPECT_TRUE(phase_one_refuses(call, {{name, "17", "19"}}));
  }
}

TEST_P(SeveralTensorErrors, OutputThatIsSmallerThanTheResult) {
  for (const Shape& shape : {Shape{}, Shape{17}, Shape{1, 17}, Shape{3, 1}, Shape{3, 0}}) {
    Call call(row(), {3, 17});
    call.named(out_name()).describe_as(shape);
    EXPECT_TRUE(phase_one_refuses(call, {{out_name(), "3", "17"}}))
        << testing::PrintToString(shape);
  }
}

TEST_P(SeveralTensorErrors, OutputThatIsAReshapeOrExpansionOfTheResult) {
  std::vector<Shape> shapes = {{51}, {17, 3}, {3, 17, 1}};
  // In place, these would only make `other` broadcast.
  if (!entry().in_place()) shapes.insert(shapes.end(), {{1, 3, 17}, {2, 3, 17}});
  for (const Shape& shape : shapes) {
    Call call(row(), {3, 17});
    call.named(out_name()).describe_as(shape);
    EXPECT_TRUE(phase_one_refuses(call, {{out_name(), "3", "17"}}))
        << testing::PrintToString(shape);
  }
}

class ScalarErrors : public Errors {};
INSTANTIATE_FOR_ROWS(ScalarErrors, rows_where(&EntryPoint::other_is_scalar));

TEST_P(ScalarErrors, NullOrDestroyed) {
  Call call(row());
  const Arguments stale = call.arguments();
  call.scalar.reset();
  EXPECT_TRUE(phase_one_refuses(call, {{"other", "null"}}, ACLNN_ERR_PARAM_NULLPTR));
  EXPECT_TRUE(refuses(entry(), stale, ACLNN_ERR_PARAM_INVALID, {{"other"}}));
}

}  // namespace
}  // namespace foothill::test
