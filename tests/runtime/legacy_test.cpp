// Legacy operators: their descriptors, buffers and attributes, Identity, and the types that name
// formulas. tests/torch/test_recurrent.py checks what those compute.
#include <acl/acl.h>
#include <acl/acl_op_compiler.h>

#include <bit>
#include <deque>
#include <memory>
#include <vector>

#include "runtime/callback_thread.h"
#include "runtime/ceil_job.h"
#include "runtime/refusal.h"
#include "support/recent_error.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

struct LegacyArgument {
  LegacyArgument(void* data, size_t size, const std::vector<int64_t>& dims,
                 aclFormat format = ACL_FORMAT_ND, aclDataType dtype = ACL_FLOAT)
      : desc(aclCreateTensorDesc(dtype, static_cast<int>(dims.size()), dims.data(), format)),
        buffer(aclCreateDataBuffer(data, size)) {}
  explicit LegacyArgument(const DeviceBuffer& memory, aclFormat format = ACL_FORMAT_ND)
      : LegacyArgument(memory.data(), memory.size(), {2, 4}, format) {}
  LegacyArgument(const LegacyArgument&) = delete;
  LegacyArgument& operator=(const LegacyArgument&) = delete;
  ~LegacyArgument() {
    aclDestroyTensorDesc(desc);
    aclDestroyDataBuffer(buffer);
  }

  aclTensorDesc* desc;
  aclDataBuffer* buffer;
};

class Legacy : public RuntimeTest {
 protected:
  aclError execute(const LegacyArgument& in, const LegacyArgument& out,
                   const char* type = "Identity", const aclopAttr* attr = nullptr) const {
    return aclopCompileAndExecute(type, 1, &in.desc, &in.buffer, 1, &out.desc, &out.buffer, attr,
                                  ACL_ENGINE_SYS, ACL_COMPILE_SYS, nullptr, stream());
  }
};

TEST_F(Legacy, ADescriptorGivesBackWhatItWasTold) {
  const LegacyArgument tensor(nullptr, 0, {2, 3, 5}, ACL_FORMAT_NCL, ACL_FLOAT16);
  int64_t extent = 0;
  EXPECT_EQ(aclGetTensorDescType(tensor.desc), ACL_FLOAT16);
  EXPECT_EQ(aclGetTensorDescFormat(tensor.desc), ACL_FORMAT_NCL);
  EXPECT_EQ(aclGetTensorDescNumDims(tensor.desc), 3U);
  EXPECT_EQ(aclGetTensorDescElementCount(tensor.desc), 30U);
  EXPECT_EQ(aclGetTensorDescSize(tensor.desc), 60U);
  EXPECT_OK(aclGetTensorDescDimV2(tensor.desc, 2, &extent));
  EXPECT_EQ(extent, 5);

  EXPECT_OK(aclSetTensorFormat(tensor.desc, ACL_FORMAT_FRACTAL_NZ));
  EXPECT_OK(aclSetTensorShape(tensor.desc, 0, nullptr));
  EXPECT_OK(aclSetTensorPlaceMent(tensor.desc, ACL_MEMTYPE_HOST_COMPILE_INDEPENDENT));
  EXPECT_EQ(aclGetTensorDescFormat(tensor.desc), ACL_FORMAT_FRACTAL_NZ);
  EXPECT_EQ(aclGetTensorDescNumDims(tensor.desc), 0U);
  EXPECT_EQ(aclGetTensorDescSize(tensor.desc), 2U);

  const LegacyArgument other(&extent, 8, {}, ACL_FORMAT_UNDEFINED, ACL_DT_UNDEFINED);
  EXPECT_EQ(aclGetDataBufferAddr(other.buffer), &extent);
  EXPECT_EQ(aclGetDataBufferSizeV2(other.buffer), 8U);
  EXPECT_NE(other.desc, nullptr) << "torch_npu describes an absent input so";
  EXPECT_EQ(recent_error(), "");
}

TEST_F(Legacy, ADescriptorRefusesBadValues) {
  const int64_t negative[] = {2, -1};
  const int64_t vast[] = {int64_t{1} << 31, int64_t{1} << 31};
  EXPECT_NOT_CREATED(aclCreateTensorDesc(ACL_FLOAT, 2, negative, ACL_FORMAT_ND), "dims is [2, -1]");
  EXPECT_NOT_CREATED(aclCreateTensorDesc(ACL_FLOAT, 2, vast, ACL_FORMAT_ND), "2^63");
  EXPECT_NOT_CREATED(aclCreateTensorDesc(ACL_FLOAT, 1, nullptr, ACL_FORMAT_ND), "dims is null");
  EXPECT_NOT_CREATED(aclCreateTensorDesc(ACL_FLOAT, -1, vast, ACL_FORMAT_ND), "numDims is -1");
  EXPECT_NOT_CREATED(aclCreateTensorDesc(ACL_FLOAT, 33, vast, ACL_FORMAT_ND), "0 to 32");
  EXPECT_NOT_CREATED(aclCreateTensorDesc(aclDataType(5), 0, vast, ACL_FORMAT_ND), "dataType is 5");

  const LegacyArgument tensor(nullptr, 0, {7}, ACL_FORMAT_ND, ACL_INT4);
  int64_t extent = 0;
  EXPECT_REFUSED(aclSetTensorShape(tensor.desc, 2, negative), 100000, "dims");
  EXPECT_EQ(aclGetTensorDescElementCount(tensor.desc), 7U);
  EXPECT_REFUSED(static_cast<int>(aclGetTensorDescSize(tensor.desc)), 0, "INT4");
  EXPECT_REFUSED(aclGetTensorDescDimV2(tensor.desc, 1, &extent), 100000, "index is 1");
  EXPECT_REFUSED(aclGetTensorDescDimV2(tensor.desc, 0, nullptr), 100000, "dimSize");
  EXPECT_REFUSED(aclSetTensorPlaceMent(tensor.desc, aclMemType(3)), 100000, "memType is 3");
  aclSetTensorDescName(tensor.desc, nullptr);
  EXPECT_TRUE(contains(recent_error(), {"name is null"}));
}

TEST_F(Legacy, StaleAndForeignHandlesAreCaught) {
  aclTensorDesc* desc = aclCreateTensorDesc(ACL_FLOAT, 0, nullptr, ACL_FORMAT_ND);
  aclDataBuffer* buffer = aclCreateDataBuffer(nullptr, 0);
  aclopAttr* attr = aclopCreateAttr();
  EXPECT_REFUSED(aclSetTensorFormat(reinterpret_cast<aclTensorDesc*>(buffer), ACL_FORMAT_ND),
                 100000, "not an aclTensorDesc");
  aclDestroyTensorDesc(desc);
  aclopDestroyAttr(attr);
  EXPECT_OK(aclDestroyDataBuffer(buffer));
  EXPECT_OK(aclDestroyDataBuffer(nullptr));

  const LegacyArgument in_their_places(nullptr, 0, {0});
  EXPECT_REFUSED(aclGetTensorDescType(desc), ACL_DT_UNDEFINED, "already destroyed");
  EXPECT_REFUSED(aclGetTensorDescFormat(nullptr), ACL_FORMAT_UNDEFINED, "desc is null");
  EXPECT_REFUSED(static_cast<int>(aclGetTensorDescNumDims(desc)), 0, "already destroyed");
  EXPECT_REFUSED(aclDestroyDataBuffer(buffer), 100000, "already destroyed");
  EXPECT_NOT_CREATED(aclGetDataBufferAddr(buffer), "already destroyed");
  EXPECT_REFUSED(aclopSetAttrInt(attr, "axis", 1), 100000, "already destroyed");
  EXPECT_REFUSED(execute(in_their_places, in_their_places, "Identity", attr), 100000, "attr",
                 "already destroyed");
}

TEST_F(Legacy, AnAttributeKeepsItsLatestValue) {
  const LegacyArgument empty(nullptr, 0, {0});
  const std::unique_ptr<aclopAttr, decltype(&aclopDestroyAttr)> owner(aclopCreateAttr(),
                                                                      aclopDestroyAttr);
  aclopAttr* attr = owner.get();
  EXPECT_OK(aclopSetAttrBool(attr, "_performance_prior", 1));
  EXPECT_OK(execute(empty, empty, "Identity", attr));

  const auto expect_value = [&](aclError status, const std::string& text) {
    EXPECT_OK(status);
    EXPECT_REFUSED(execute(empty, empty, "Identity", attr), 100023, "\"a\" = " + text + ';');
  };
  const uint8_t bools[] = {1, 0};
  const int64_t integers[] = {4, -5};
  const float floats[] = {0.5F};
  const int counts[] = {2, 0};
  const int64_t* const lists[] = {integers, nullptr};
  expect_value(aclopSetAttrBool(attr, "a", 2), "true");
  expect_value(aclopSetAttrInt(attr, "a", -7), "-7");
  expect_value(aclopSetAttrFloat(attr, "a", 0.25F), "0.25");
  expect_value(aclopSetAttrString(attr, "a", "same"), "\"same\"");
  expect_value(aclopSetAttrDataType(attr, "a", ACL_BF16), "BFLOAT16");
  expect_value(aclopSetAttrListBool(attr, "a", 2, bools), "[1, 0]");
  expect_value(aclopSetAttrListInt(attr, "a", 0, nullptr), "[]");
  expect_value(aclopSetAttrListFloat(attr, "a", 1, floats), "[0.5]");
  expect_value(aclopSetAttrListListInt(attr, "a", 2, counts, lists), "[[4, -5], []]");

  const int too_many[] = {2, 1};
  EXPECT_REFUSED(aclopSetAttrInt(attr, nullptr, 1), 100000, "attrName is null");
  EXPECT_REFUSED(aclopSetAttrString(attr, "a", nullptr), 100000, "attrValue is null");
  EXPECT_REFUSED(aclopSetAttrDataType(attr, "a", aclDataType(5)), 100000, "attrValue is 5");
  EXPECT_REFUSED(aclopSetAttrListInt(attr, "a", -1, integers), 100000, "numValues is -1");
  EXPECT_REFUSED(aclopSetAttrListFloat(attr, "a", 1, nullptr), 100000, "values is null");
  EXPECT_REFUSED(aclopSetAttrListListInt(attr, "a", 2, nullptr, lists), 100000,
                 "numValues is null");
  EXPECT_REFUSED(aclopSetAttrListListInt(attr, "a", 2, too_many, lists), 100000,
                 "values[1] is null");
}

TEST_F(Legacy, IdentityCopiesInItsTurn) {
  const CeilJob job;
  const DeviceBuffer copy(Floats(8, -1));
  Barrier barrier(stream());
  EXPECT_OK(job.launch(stream()));
  EXPECT_OK(execute(LegacyArgument(job.out_buffer), LegacyArgument(copy, ACL_FORMAT_NCHW)));
  EXPECT_EQ(copy.read<float>(), Floats(8, -1));
  barrier.lift();
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(copy.read<float>(), job.result);
}

TEST_F(Legacy, IdentityCanBeCaptured) {
  const DeviceBuffer source(Floats(8, 1));
  const DeviceBuffer copy(Floats(8, -1));
  aclmdlRI graph = nullptr;
  ASSERT_OK(aclmdlRICaptureBegin(stream(), ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  EXPECT_OK(execute(LegacyArgument(source), LegacyArgument(copy)));
  ASSERT_OK(aclmdlRICaptureEnd(stream(), &graph));
  EXPECT_EQ(copy.read<float>(), Floats(8, -1));
  source.write(Floats(8, 2).data(), source.size());
  EXPECT_OK(aclmdlRIExecuteAsync(graph, stream()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(copy.read<float>(), Floats(8, 2));
  EXPECT_OK(aclmdlRIDestroy(graph));
}

TEST_F(Legacy, TheSecondFormWaitsAndWritesOnlyTheTensor) {
  const DeviceBuffer source(Floats{1, 2, 3});
  const DeviceBuffer copy(Floats(3, -1));
  LegacyArgument in(source.data(), source.size(), {2});
  LegacyArgument out(copy.data(), copy.size(), {2});
  const auto execute_v2 = [&](const char* type) {
    return aclopCompileAndExecuteV2(type, 1, &in.desc, &in.buffer, 1, &out.desc, &out.buffer,
                                    nullptr, ACL_ENGINE_SYS, ACL_COMPILE_SYS, nullptr, stream());
  };
  EXPECT_OK(execute_v2("Identity"));
  EXPECT_EQ(copy.read<float>(), Floats({1, 2, -1}));
  EXPECT_REFUSED(execute_v2("NonZero"), 100024, "\"NonZero\"");
}

TEST_F(Legacy, WhatIsNoCopyIsRefusedAndWritesNothing) {
  const DeviceBuffer source(Floats(8, 1));
  const DeviceBuffer copy(Floats(8, -1));
  const LegacyArgument in(source);
  const LegacyArgument out(copy);
  aclSetTensorDescName(in.desc, "x");
  EXPECT_REFUSED(execute(in, out, "Conv2D"), 100024, "opType is \"Conv2D\"",
                 "ApplyAdamW, CdistGrad, DynamicGRUV2,", "and Identity", "jit_compile=False",
                 "allow_internal_format = False");
  EXPECT_REFUSED(execute(in, out, nullptr), 100000, "opType is null");
  EXPECT_REFUSED(execute(in, LegacyArgument(copy, ACL_FORMAT_FRACTAL_NZ)), 100027,
                 "inputDesc[0] \"x\" (FLOAT [2, 4] in ND)", "FRACTAL_NZ", "allow_internal_format");
  EXPECT_REFUSED(execute(LegacyArgument(source, ACL_FORMAT_NHWC), out), 100027, "NHWC");
  EXPECT_REFUSED(execute(in, {copy.data(), 32, {8}, ACL_FORMAT_ND, ACL_INT32}), 100022, "INT32");
  EXPECT_REFUSED(execute(in, {copy.data(), 32, {7}}), 100022, "[7]");
  EXPECT_REFUSED(execute(in, {copy.data(), 31, {8}}), 100022, "outputs[0] has 31 bytes", "32");
  EXPECT_REFUSED(execute({nullptr, 32, {8}}, out), 100021, "inputs[0] has 0 bytes");
  EXPECT_REFUSED(execute({source.data() + 4, 32, {8}}, out), 100000, "28 bytes left");
  EXPECT_REFUSED(execute({freed_address(), 32, {8}}, out), 100000, "no live allocation");

  const auto with_inputs = [&](int count, const aclTensorDesc* const* descs, int engine = 0) {
    return aclopCompileAndExecute("Identity", count, descs, &in.buffer, 1, &out.desc, &out.buffer,
                                  nullptr, aclopEngineType(engine), ACL_COMPILE_SYS, nullptr,
                                  stream());
  };
  EXPECT_REFUSED(with_inputs(2, &in.desc), 100021, "numInputs is 2");
  EXPECT_REFUSED(with_inputs(1, nullptr), 100000, "inputDesc is null");
  EXPECT_REFUSED(with_inputs(1, &in.desc, 3), 100000, "engineType is 3");
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_EQ(copy.read<float>(), Floats(8, -1));
}

// DynamicRNN over two steps, with one feature and a hidden size of 1. All weights are 0, so each
// sigmoid is a half and the candidate is 0: a step halves c.
class LegacyFormula : public Legacy {
 protected:
  void SetUp() override {
    Legacy::SetUp();
    ASSERT_OK(aclopSetAttrString(attr_.get(), "gate_order", "ifjo"));
    inputs_ = {tensor({2, 1, 1}), tensor({2, 4}), tensor({4}), absent(), absent(), tensor({1}, 4)};
    while (outputs_.size() < 8) outputs_.push_back(tensor({2, 1, 1}, -1));
  }
  void TearDown() override {
    memory_.clear();
    Legacy::TearDown();
  }

  LegacyArgument* tensor(const std::vector<int64_t>& dims, float value = 0,
                         aclFormat format = ACL_FORMAT_ND, aclDataType dtype = ACL_FLOAT) {
    const DeviceBuffer& memory = memory_.emplace_back(Floats(8, value));
    return &arguments_.emplace_back(memory.data(), memory.size(), dims, format, dtype);
  }
  LegacyArgument* absent() {
    return &arguments_.emplace_back(nullptr, 0, std::vector<int64_t>(), ACL_FORMAT_UNDEFINED,
                                    ACL_DT_UNDEFINED);
  }

  aclError run() const {
    std::vector<const aclTensorDesc*> descs;
    std::vector<aclDataBuffer*> buffers;
    for (const auto* side : {&inputs_, &outputs_}) {
      for (const LegacyArgument* argument : *side) {
        descs.push_back(argument->desc);
        buffers.push_back(argument->buffer);
      }
    }
    const size_t count = inputs_.size();
    return aclopCompileAndExecute("DynamicRNN", static_cast<int>(count), descs.data(),
                                  buffers.data(), static_cast<int>(outputs_.size()), &descs[count],
                                  &buffers[count], attr_.get(), ACL_ENGINE_SYS, ACL_COMPILE_SYS,
                                  nullptr, stream());
  }

  aclError run_with_input(size_t index, LegacyArgument* input) {
    std::swap(inputs_[index], input);
    const aclError status = run();
    inputs_[index] = input;
    return status;
  }

  // The two values of output_c.
  Floats cell_states() const {
    EXPECT_OK(aclrtSynchronizeStream(stream()));
    Floats values(2);
    EXPECT_OK(aclrtMemcpy(values.data(), 8, aclGetDataBufferAddr(outputs_[2]->buffer), 8,
                          ACL_MEMCPY_DEVICE_TO_HOST));
    return values;
  }

  std::unique_ptr<aclopAttr, decltype(&aclopDestroyAttr)> attr_{aclopCreateAttr(),
                                                                aclopDestroyAttr};
  std::vector<LegacyArgument*> inputs_;
  std::vector<LegacyArgument*> outputs_;

 private:
  std::deque<DeviceBuffer> memory_;
  std::deque<LegacyArgument> arguments_;
};

TEST_F(LegacyFormula, ItReadsAttributesAndOptionalInputs) {
  EXPECT_OK(run());
  EXPECT_EQ(cell_states(), Floats({2, 1}));
  const int32_t one = 1;
  LegacyArgument* lengths = tensor({1}, std::bit_cast<float>(one), ACL_FORMAT_ND, ACL_INT32);
  EXPECT_OK(run_with_input(3, lengths));
  EXPECT_EQ(cell_states(), Floats({2, 2}));
  EXPECT_OK(aclopSetAttrString(attr_.get(), "direction", "REDIRECTIONAL"));
  EXPECT_OK(aclopSetAttrBool(attr_.get(), "_performance_prior", 1));
  EXPECT_OK(run());
  EXPECT_EQ(cell_states(), Floats({1, 2}));
  inputs_.resize(3);
  EXPECT_OK(run());
  EXPECT_EQ(cell_states(), Floats({0, 0}));
}

TEST_F(LegacyFormula, ItCanBeCaptured) {
  aclmdlRI graph = nullptr;
  ASSERT_OK(aclmdlRICaptureBegin(stream(), ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  EXPECT_OK(run());
  ASSERT_OK(aclmdlRICaptureEnd(stream(), &graph));
  EXPECT_EQ(cell_states(), Floats(2, -1));
  EXPECT_OK(aclmdlRIExecuteAsync(graph, stream()));
  EXPECT_EQ(cell_states(), Floats({2, 1}));
  EXPECT_OK(aclmdlRIDestroy(graph));
}

TEST_F(LegacyFormula, ABadTensorIsNamed) {
  EXPECT_REFUSED(run_with_input(1, absent()), 100021, "inputDesc[1] has no dtype", "describe w");
  EXPECT_REFUSED(run_with_input(1, tensor({1, 4})), 100000, "DynamicRNN: w has shape [1, 4]");
  EXPECT_REFUSED(run_with_input(1, tensor({3, 4})), 100021, "inputs[1] has 32 bytes", "48");
  EXPECT_REFUSED(run_with_input(1, tensor({2, 4}, 0, ACL_FORMAT_FRACTAL_NZ)), 100027,
                 "w is inputDesc[1]", "FRACTAL_NZ", "allow_internal_format");
  EXPECT_REFUSED(run_with_input(2, tensor({4}, 0, ACL_FORMAT_ND, ACL_INT32)), 100000, "b is INT32");
  EXPECT_REFUSED(run_with_input(3, tensor({2})), 100000, "seq_length has shape [2]");
  EXPECT_REFUSED(run_with_input(5, tensor({2})), 100000, "init_c has shape [2]");
  outputs_[7] = tensor({2});
  EXPECT_REFUSED(run(), 100000, "tanhc has shape [2]");
  outputs_.pop_back();
  EXPECT_REFUSED(run(), 100022, "numOutputs is 7; DynamicRNN has 8 outputs");
  inputs_.push_back(absent());
  EXPECT_REFUSED(run(), 100021, "numInputs is 7; DynamicRNN has from 3 to 6 inputs");
  EXPECT_EQ(cell_states(), Floats(2, -1));
}

TEST_F(LegacyFormula, ABadAttributeIsNamed) {
  aclopAttr* attr = attr_.get();
  EXPECT_OK(aclopSetAttrString(attr, "direction", "BOTH"));
  EXPECT_REFUSED(run(), 100000, "direction is \"BOTH\"", "REDIRECTIONAL");
  EXPECT_OK(aclopSetAttrString(attr, "gate_order", "ijfo"));
  EXPECT_REFUSED(run(), 100000, "gate_order is \"ijfo\"", "\"ifjo\"");
  EXPECT_OK(aclopSetAttrInt(attr, "gate_order", 1));
  EXPECT_REFUSED(run(), 100023, "\"gate_order\" = 1", "takes a string");
  EXPECT_OK(aclopSetAttrInt(attr, "num_proj", 3));
  EXPECT_REFUSED(run(), 100023, "\"num_proj\" = 3", "implements only 0");
  EXPECT_OK(aclopSetAttrInt(attr, "axis", 0));
  EXPECT_REFUSED(run(), 100023, "\"axis\" = 0; DynamicRNN has no such attribute");
  EXPECT_EQ(cell_states(), Floats(2, -1));
}

}  // namespace
}  // namespace foothill::test
