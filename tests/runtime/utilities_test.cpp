// Calls that need no device.
#include <acl/acl.h>
#include <aclnnop/aclnn_resize.h>

#include <cmath>
#include <utility>

#include "runtime/refusal.h"
#include "support/environment.h"

namespace foothill::test {
namespace {

TEST(Utilities, VersionAndRunMode) {
  int32_t version[3] = {};
  aclrtRunMode mode = ACL_DEVICE;
  EXPECT_OK(aclrtGetVersion(&version[0], &version[1], &version[2]));
  EXPECT_EQ(version[0] * 10000 + version[1] * 100 + version[2], 11000);
  EXPECT_OK(aclrtGetRunMode(&mode));
  EXPECT_EQ(mode, ACL_HOST);
  EXPECT_REFUSED(aclrtGetVersion(version, nullptr, version), 100000, "minorVersion");
  EXPECT_REFUSED(aclrtGetRunMode(nullptr), 100000, "runMode");
}

TEST(Utilities, TheToolkitHasAVersionAndTheDriverHasNone) {
  for (const char* package : {"CANN", "runtime", "ops_math", "ops-nn"}) {
    char text[ACL_PKG_VERSION_MAX_SIZE] = "unwritten";
    int32_t number = 0;
    EXPECT_OK(aclsysGetVersionStr(package, text));
    EXPECT_STREQ(text, "9.1.0");
    EXPECT_OK(aclsysGetVersionNum(package, &number));
    EXPECT_EQ(number, 9 * 10'000'000 + 1 * 100'000);
  }
  char text[ACL_PKG_VERSION_MAX_SIZE] = "unwritten";
  int32_t number = 7;
  for (const char* package : {"driver", "", "CANN2", static_cast<const char*>(nullptr)}) {
    EXPECT_REFUSED(aclsysGetVersionStr(package, text), 100000, "pkgName");
    EXPECT_REFUSED(aclsysGetVersionNum(package, &number), 100000, "pkgName");
  }
  EXPECT_STREQ(text, "unwritten");
  EXPECT_EQ(number, 7);
  EXPECT_REFUSED(aclsysGetVersionStr("CANN", nullptr), 100000, "versionStr");
  EXPECT_REFUSED(aclsysGetVersionNum("CANN", nullptr), 100000, "versionNum");
}

TEST(Utilities, EachPackageButTheDriverHasAVersionByNumberToo) {
  for (int package = ACL_PKG_NAME_CANN; package < ACL_PKG_NAME_DRIVER; ++package) {
    aclCANNPackageVersion version = {};
    EXPECT_OK(aclsysGetCANNVersion(aclCANNPackageName(package), &version));
    EXPECT_STREQ(version.version, "9.1.0");
  }
  aclCANNPackageVersion version = {"unwritten"};
  EXPECT_EQ(aclsysGetCANNVersion(ACL_PKG_NAME_DRIVER, &version), 100003);
  EXPECT_EQ(aclGetRecentErrMsg(), nullptr) << "torch_npu asks this of every toolkit";
  EXPECT_STREQ(version.version, "unwritten");
  EXPECT_REFUSED(aclsysGetCANNVersion(ACL_PKG_NAME_CANN, nullptr), 100000, "version is null");
}

TEST(Utilities, SizesOfDtypes) {
  for (const auto& [dtype, size] : {std::pair(ACL_BOOL, 1),
                                    {ACL_INT4, 1},
                                    {ACL_BF16, 2},
                                    {ACL_FLOAT, 4},
                                    {ACL_COMPLEX32, 4},
                                    {ACL_UINT64, 8},
                                    {ACL_COMPLEX128, 16}}) {
    EXPECT_EQ(aclDataTypeSize(dtype), size);
  }
  for (const aclDataType dtype : {ACL_STRING, ACL_DT_UNDEFINED, static_cast<aclDataType>(5)}) {
    EXPECT_REFUSED(static_cast<int>(aclDataTypeSize(dtype)), 0,
                   "dataType is " + std::to_string(dtype));
  }
}

// By the definition of binary16. The pattern of infinity gives the next power of two.
float value_of(int bits) {
  const int exponent = bits >> 10;
  return std::ldexp(static_cast<float>((bits & 1023) + (exponent > 0 ? 1024 : 0)),
                    std::max(exponent, 1) - 25);
}

TEST(Utilities, EveryHalfConvertsExactlyAndEveryTieGoesToEven) {
  for (uint16_t bits = 0; bits < 0x7C00; ++bits) {
    const float tie = (value_of(bits) + value_of(bits + 1)) / 2;
    ASSERT_EQ(aclFloat16ToFloat(bits | 0x8000), -value_of(bits));
    ASSERT_EQ(aclFloatToFloat16(-value_of(bits)), bits | 0x8000);
    ASSERT_EQ(aclFloatToFloat16(std::nextafter(tie, 0.0F)), bits);
    ASSERT_EQ(aclFloatToFloat16(tie), bits + bits % 2);
    ASSERT_EQ(aclFloatToFloat16(std::nextafter(tie, INFINITY)), bits + 1);
  }
  EXPECT_EQ(aclFloat16ToFloat(0x7C00), INFINITY);
  EXPECT_TRUE(std::isnan(aclFloat16ToFloat(aclFloatToFloat16(NAN))));
}

std::string logged(const char* setting, const std::string& text) {
  const ScopedEnvironment environment(Variables{{"FOOTHILL_LOG", setting}});
  testing::internal::CaptureStderr();
  aclAppLog(ACL_WARNING, "load", "model.cpp", 12, "%d: %s", 3, text.c_str());
  return testing::internal::GetCapturedStderr();
}

TEST(Utilities, AProgramsLogGoesToStderr) {
  EXPECT_EQ(logged("on", "100%"), "model.cpp:12: load: warning: 3: 100%\n");
  EXPECT_EQ(logged("on", std::string(5000, 'x')).size(), 1053);
  EXPECT_EQ(logged("off", "text"), "");
  ACL_APP_LOG(ACL_INFO, nullptr);
  EXPECT_REFUSED(0, 0, "aclAppLog", "fmt is null");
}

}  // namespace
}  // namespace foothill::test
