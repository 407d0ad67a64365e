// The options that torch_npu sets as it starts, and around each launch and capture.
#include <acl/acl.h>
#include <acl/acl_op_compiler.h>
#include <hccl/hccl.h>

#include <string>

#include "runtime/ceil_job.h"
#include "runtime/refusal.h"
#include "support/runtime_fixture.h"

namespace foothill::test {
namespace {

using Options = RuntimeTest;

std::string compile_option(aclCompileOpt option) {
  std::string text(aclGetCompileoptSize(option), '?');
  EXPECT_OK(aclGetCompileopt(option, text.data(), text.size()));
  EXPECT_EQ(text.find('\0'), text.size() - 1);
  return text.substr(0, text.size() - 1);
}

TEST_F(Options, TheProcessKeepsEachSystemOption) {
  int64_t value = -1;
  EXPECT_OK(aclrtSetSysParamOpt(ACL_OPT_STRONG_CONSISTENCY, 1));
  EXPECT_OK(aclrtGetSysParamOpt(ACL_OPT_DETERMINISTIC, &value));
  EXPECT_EQ(value, 0);
  EXPECT_REFUSED(aclrtSetSysParamOpt(ACL_OPT_STRONG_CONSISTENCY, 2), 100000, "value is 2");
  EXPECT_OK(aclrtGetSysParamOpt(ACL_OPT_STRONG_CONSISTENCY, &value));
  EXPECT_EQ(value, 1);
  EXPECT_REFUSED(aclrtSetSysParamOpt(aclSysParamOpt(3), 0), 100000, "opt is 3");
  EXPECT_REFUSED(aclrtGetSysParamOpt(aclSysParamOpt(3), &value), 100000, "opt is 3");
  EXPECT_REFUSED(aclrtGetSysParamOpt(ACL_OPT_DETERMINISTIC, nullptr), 100000, "value is null");
}

TEST_F(Options, CompileOptionsAreKeptButJitStaysOff) {
  for (const char* text : {"10", ""}) {
    EXPECT_OK(aclSetCompileopt(ACL_ALLOW_HF32, text));
    EXPECT_EQ(compile_option(ACL_ALLOW_HF32), text);
  }
  EXPECT_EQ(compile_option(ACL_OP_JIT_COMPILE), "disable");
  EXPECT_OK(aclSetCompileopt(ACL_OP_JIT_COMPILE, "enable"));
  EXPECT_EQ(compile_option(ACL_OP_JIT_COMPILE), "disable");

  char text[8] = "as was";
  EXPECT_REFUSED(aclGetCompileopt(ACL_OP_JIT_COMPILE, text, 7), 100000, "length is 7", "8 bytes");
  EXPECT_STREQ(text, "as was");
  EXPECT_REFUSED(aclGetCompileopt(ACL_OP_JIT_COMPILE, nullptr, 8), 100000, "value is null");
  EXPECT_REFUSED(aclSetCompileopt(ACL_DEBUG_DIR, nullptr), 100000, "value is null");
  EXPECT_REFUSED(aclSetCompileopt(aclCompileOpt(17), ""), 100000, "opt is 17");
  EXPECT_REFUSED(static_cast<int>(aclGetCompileoptSize(aclCompileOpt(17))), 0, "opt is 17");
}

TEST_F(Options, OverflowAlwaysGivesInfinity) {
  EXPECT_OK(aclrtSetDeviceSatMode(ACL_RT_OVERFLOW_MODE_INFNAN));
  EXPECT_EQ(aclrtSetDeviceSatMode(ACL_RT_OVERFLOW_MODE_SATURATION), 200006);
  EXPECT_EQ(aclGetRecentErrMsg(), nullptr) << "torch_npu asks this of every older chip";
  aclrtFloatOverflowMode mode = ACL_RT_OVERFLOW_MODE_UNDEF;
  EXPECT_REFUSED(aclrtSetDeviceSatMode(mode), 100000, "mode is 2");
  EXPECT_OK(aclrtGetDeviceSatMode(&mode));
  EXPECT_EQ(mode, ACL_RT_OVERFLOW_MODE_INFNAN);
  EXPECT_REFUSED(aclrtGetDeviceSatMode(nullptr), 100000, "mode is null");
}

TEST_F(Options, NoOperatorTimesOut) {
  uint64_t actual = 0;
  EXPECT_OK(aclrtSetOpExecuteTimeOut(547));
  EXPECT_OK(aclrtSetOpWaitTimeout(1868));
  EXPECT_OK(aclrtSetOpExecuteTimeOutV2(1, &actual));
  EXPECT_EQ(actual, UINT64_MAX);
  EXPECT_REFUSED(aclrtSetOpExecuteTimeOutV2(1, nullptr), 100000, "actualTimeout");
  const CeilJob job(1 << 16);
  EXPECT_OK(job.launch(stream()));
  EXPECT_OK(aclrtSynchronizeStream(stream()));
  EXPECT_TRUE(job.is_done());
}

TEST_F(Options, AStreamTakesItsSwitchesEvenInACapture) {
  aclrtStreamAttrValue value = {1};
  aclmdlRI graph = nullptr;
  ASSERT_OK(aclmdlRICaptureBegin(stream(), ACL_MODEL_RI_CAPTURE_MODE_GLOBAL));
  EXPECT_OK(aclrtSetStreamAttribute(stream(), ACL_STREAM_ATTR_CACHE_OP_INFO, &value));
  EXPECT_OK(aclrtSetStreamOverflowSwitch(stream(), 1));
  ASSERT_OK(aclmdlRICaptureEnd(stream(), &graph));
  EXPECT_OK(aclmdlRIDestroy(graph));

  EXPECT_REFUSED(aclrtSetStreamOverflowSwitch(stream(), 2), 100000, "flag is 2");
  EXPECT_REFUSED(aclrtSetStreamOverflowSwitch(graph, 1), 107003, "not an aclrtStream");
  EXPECT_REFUSED(aclrtSetStreamAttribute(graph, ACL_STREAM_ATTR_CACHE_OP_INFO, &value), 107003,
                 "not an aclrtStream");
  EXPECT_REFUSED(aclrtSetStreamAttribute(stream(), aclrtStreamAttr(1), &value), 107000,
                 "stmAttrType is 1");
  EXPECT_REFUSED(aclrtSetStreamAttribute(stream(), ACL_STREAM_ATTR_CACHE_OP_INFO, nullptr), 100000,
                 "value is null");
  value.cacheOpInfoSwitch = 2;
  EXPECT_REFUSED(aclrtSetStreamAttribute(stream(), ACL_STREAM_ATTR_CACHE_OP_INFO, &value), 100000,
                 "cacheOpInfoSwitch is 2");
}

TEST_F(Options, HcclTakesItsOneSetting) {
  EXPECT_OK(HcclSetConfig(HCCL_DETERMINISTIC, {0}));
  EXPECT_OK(HcclSetConfig(HCCL_DETERMINISTIC, {1}));
  EXPECT_REFUSED(HcclSetConfig(HCCL_DETERMINISTIC, {-1}), HCCL_E_PARA, "value is -1");
  EXPECT_REFUSED(HcclSetConfig(HcclConfig(1), {0}), HCCL_E_PARA, "config is 1");
}

}  // namespace
}  // namespace foothill::test
