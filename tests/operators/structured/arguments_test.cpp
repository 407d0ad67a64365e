// The faults that any operator refuses, made by spoiling one argument of a valid call.
#include "operators/structured/harness/case.h"
#include "operators/structured/harness/notation.h"
#include "operators/structured/harness/trial.h"
#include "support/recent_error.h"

namespace foothill::test::structured {
namespace {

bool is_among(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::count(names.begin(), names.end(), name) > 0;
}

bool is_statistic(std::string_view name) {
  return name.starts_with("meanOut") || name.starts_with("rstdOut") || name == "softmaxLse";
}

bool may_be_null(std::string_view name) {
  return name.ends_with("Optional") || is_statistic(name) ||
         is_among(name, {"outputPadding", "pseShift", "attenMask", "actualSeqLengths",
                         "actualSeqLengthsKv"});
}

// Whether some extreme value is valid there.
bool may_be_extreme(std::string_view name) {
  return is_among(name, {"diagonal", "shifts", "start", "end", "step", "preTokens", "nextTokens",
                         "transA", "transB", "divisorOverride", "ceilMode", "antiquantGroupSize"});
}

bool is_descriptor(const Argument& argument) {
  return !argument.tensors.empty() || argument.array || argument.scalar;
}

DtypeSet dtypes_for(const Operator& op, const Parameter& parameter) {
  if (is_among(parameter.name, {"index", "indices", "indicesOut"})) return kIndices;
  if (parameter.name == "attenMask") return {ACL_BOOL, ACL_INT8, ACL_UINT8};
  if (parameter.name == "weight" && op.name() == "aclnnWeightQuantBatchMatmulV2") return {ACL_INT8};
  if (is_statistic(parameter.name)) return kFloating;
  return parameter.reads ? op.row.dtypes : op.row.outputs;
}

// Makes a tensor of zeros, or an output that may get anything.
void replace(Operand& tensor, aclDataType dtype, const Shape& shape) {
  tensor = Operand(dtype, dense(shape));
}

class ArgumentCheck : public RowTest {
 protected:
  // Calls `check` for each argument of a few valid calls, with a copy of the call to spoil.
  static void for_each_argument(
      const std::function<void(Call&, Argument&, const Parameter&)>& check) {
    for (int turn = 0; turn < 6; ++turn) {
      const Call valid = draw_call(op(), {.turn = turn});
      for (size_t i = 0; i < valid.arguments.size() && !HasFailure(); ++i) {
        const std::vector<Operand>& tensors = valid.arguments[i].tensors;
        if (!tensors.empty() && tensors[0].stays_unwritten) continue;
        Call call = valid;
        check(call, call.arguments[i], op().parameters[i]);
      }
    }
  }

  static void expect_refused(const Call& call, std::string_view culprit,
                             aclnnStatus status = kInvalidArgument) {
    EXPECT_TRUE(Trial(call).is_refused(culprit, status));
  }

  // The call may be valid or not. If it is, it stays within its outputs.
  void expect_harmless(Call call) const {
    for (Argument& argument : call.arguments) {
      for (Operand& tensor : argument.tensors) tensor.expected.clear();
    }
    Trial trial(call);
    uint64_t workspace_size = 0;
    aclOpExecutor* executor = nullptr;
    const aclnnStatus status = trial.phase_one(&workspace_size, &executor);
    if (status == OK) trial.launch(executor, stream());
    aclrtSynchronizeStream(stream());  // an index may have left its range
    recent_error();
    EXPECT_TRUE(status == OK || status == kInvalidArgument) << write_call(call);
    EXPECT_TRUE(status == OK ? trial.has_results() : trial.is_untouched());
  }

  void expect_extreme_handled(const Call& call, const Parameter& parameter) const {
    if (may_be_extreme(parameter.name)) return expect_harmless(call);
    expect_refused(call, parameter.name);
  }
};
INSTANTIATE_FOR_STRUCTURED(ArgumentCheck);

TEST_P(ArgumentCheck, Null) {
  for_each_argument([](Call& call, Argument& argument, const Parameter& parameter) {
    if (!is_descriptor(argument) || may_be_null(parameter.name)) return;
    argument = {};
    expect_refused(call, parameter.name, kNullArgument);
  });
  const Call call = draw_call(op(), {});
  uint64_t workspace_size = 0;
  aclOpExecutor* executor = nullptr;
  EXPECT_EQ(Trial(call).phase_one(nullptr, &executor), kNullArgument);
  EXPECT_EQ(Trial(call).phase_one(&workspace_size, nullptr), kNullArgument);
  EXPECT_EQ(op().row.entry.phase_two(nullptr, 0, nullptr, stream()), kNullArgument);
}

TEST_P(ArgumentCheck, Destroyed) {
  for_each_argument([](Call& call, Argument& argument, const Parameter& parameter) {
    if (!is_descriptor(argument)) return;
    Trial trial(call);
    trial.destroy(op().index_of(parameter.name));
    EXPECT_TRUE(trial.is_refused(parameter.name));
  });
}

TEST_P(ArgumentCheck, WrongDtype) {
  for_each_argument([](Call& call, Argument& argument, const Parameter& parameter) {
    if (argument.tensors.empty()) return;
    Operand& tensor = argument.tensors.back();
    const bool must_match = op().row.mixing == Mixing::kSame && op().name() != "aclnnArange" &&
                            is_among(parameter.name, {"out", "valuesOut", "source"}) &&
                            !kIndices.contains(tensor.dtype);
    const DtypeSet allowed = must_match ? DtypeSet{tensor.dtype} : dtypes_for(op(), parameter);
    for (const aclDataType dtype : kEveryDtype.list()) {
      if (allowed.contains(dtype) || HasFailure()) continue;
      replace(tensor, dtype, tensor.view.shape);
      expect_refused(call, parameter.name);
    }
    if (allowed.contains(ACL_INT8) && parameter.name == "weight") return;
    replace(tensor, ACL_INT4, tensor.view.shape);
    if (parameter.reads && !parameter.writes) expect_refused(call, parameter.name);
  });
}

TEST_P(ArgumentCheck, FormatIsALabelUnlessItContradictsTheOperator) {
  const bool has_channels =
      is_among(op().name(), {"aclnnAvgPool2d", "aclnnConvolution", "aclnnGroupNorm", "aclnnIm2col",
                             "aclnnMaxPool", "aclnnPreluBackward", "aclnnReflectionPad1d",
                             "aclnnUpsampleNearest2d"});
  for_each_argument([&](Call& call, Argument& argument, const Parameter& parameter) {
    if (argument.tensors.empty()) return;
    aclFormat& format = argument.tensors.back().format;
    for (const aclFormat label : {ACL_FORMAT_NC, ACL_FORMAT_NCDHW}) {
      format = label;
      EXPECT_TRUE(computes(call));
    }
    for (const aclFormat label : {ACL_FORMAT_NHWC, ACL_FORMAT_NDHWC, ACL_FORMAT_HWCN}) {
      format = label;
      EXPECT_TRUE(has_channels ? Trial(call).is_refused(parameter.name) : computes(call));
    }
    format = ACL_FORMAT_NC1HWC0;
    expect_refused(call, parameter.name);
  });
}

TEST_P(ArgumentCheck, WorkspaceIsAskedForWhereHardwareNeedsOneAndNeverTouched) {
  const bool needs_one =
      is_among(op().name(), {"aclnnArgsort", "aclnnBatchMatMul", "aclnnConvolution",
                             "aclnnFusedInferAttentionScoreV2", "aclnnGemm", "aclnnMatmul",
                             "aclnnMm", "aclnnMv", "aclnnTopk", "aclnnWeightQuantBatchMatmulV2"});
  const Call call = draw_call(op(), {});
  Trial trial(call);
  uint64_t size = 7;
  aclOpExecutor* executor = nullptr;
  ASSERT_EQ(trial.phase_one(&size, &executor), OK);
  ASSERT_EQ(size, needs_one ? 512 : 0);
  const std::vector<uint8_t> pattern(512, 0xA5);
  const DeviceBuffer workspace(pattern);
  EXPECT_EQ(op().row.entry.phase_two(workspace.data(), size, executor, stream()), OK);
  EXPECT_EQ(aclrtSynchronizeStream(stream()), ACL_SUCCESS);
  EXPECT_TRUE(trial.has_results());
  EXPECT_EQ(workspace.read<uint8_t>(), pattern);
}

TEST_P(ArgumentCheck, WrongShape) {
  for_each_argument([&](Call& call, Argument& argument, const Parameter& parameter) {
    if (argument.tensors.empty()) return;
    Operand& tensor = argument.tensors.back();
    const Shape shape = tensor.view.shape;
    std::vector<Shape> others = {joined({2}, shape), joined(shape, {2})};
    for (size_t axis = 0; axis < shape.size(); ++axis) {
      ++others.emplace_back(shape)[axis];
      if (shape[axis] > 1) others.emplace_back(shape)[axis] = 0;
    }
    if (count_of(shape) > 1) others.insert(others.end(), {Shape{}, part_of(shape, 1)});
    for (const Shape& other : others) {
      replace(tensor, tensor.dtype, other);
      if (parameter.reads) {
        expect_harmless(call);
      } else if (count_of(other) != count_of(shape)) {
        expect_refused(call, parameter.name);
      }
    }
    replace(tensor, tensor.dtype, joined(Shape(9 - shape.size(), 1), shape));
    expect_refused(call, parameter.name);
  });
}

TEST_P(ArgumentCheck, AnOutputThatOverlapsItself) {
  for_each_argument([](Call& call, Argument& argument, const Parameter& parameter) {
    if (!parameter.writes || argument.tensors.empty()) return;
    View& view = argument.tensors[0].view;
    if (count_of(view.shape) < 2) return;
    view.strides[std::max_element(view.shape.begin(), view.shape.end()) - view.shape.begin()] = 0;
    expect_refused(call, parameter.name);
  });
}

TEST_P(ArgumentCheck, ExtremeIntegers) {
  for_each_argument([&](Call& call, Argument& argument, const Parameter& parameter) {
    const int bits = parameter.type == "int8_t" ? 8 : parameter.type == "int" ? 32 : 64;
    const int64_t most = INT64_MAX >> (64 - bits);
    for (const int64_t extreme : {-most - 1, most, most / 2 + 1}) {
      if (parameter.type.starts_with("int")) {
        argument.number = extreme;
        expect_extreme_handled(call, parameter);
      }
      for (size_t i = 0; argument.array && i < argument.array->size(); ++i) {
        const int64_t valid = std::exchange((*argument.array)[i], extreme);
        expect_extreme_handled(call, parameter);
        (*argument.array)[i] = valid;
      }
    }
  });
}

TEST_P(ArgumentCheck, NearbyNumbersAndOtherLengthsOfArraysAreHarmless) {
  for_each_argument([&](Call& call, Argument& argument, const Parameter& parameter) {
    for (const int64_t value : {-1, 0, 1, 2, 9}) {
      if (parameter.type.starts_with("int")) argument.number = value;
      if (argument.array && !argument.array->empty()) argument.array->back() = value;
      if (argument.array || parameter.type.starts_with("int")) expect_harmless(call);
    }
    for (const size_t length : {0, 1, 3, 9, 17}) {
      if (!argument.array) break;
      argument.array->resize(length, 1);
      expect_harmless(call);
    }
    for (const Real value : {kNan, kInfinity, -1e300L, 1e-300L, 0.0L}) {
      if (!argument.scalar) break;
      argument.scalar.emplace(ACL_DOUBLE, Line{value});
      expect_harmless(call);
    }
  });
}

}  // namespace
}  // namespace foothill::test::structured
