// The release of the vendor's toolkit that Foothill stands in for.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <string>
#include <string_view>

#include "acl/acl_rt.h"
#include "api/guard.h"
#include "core/quote.h"
#include "core/text.h"
#include "foothill/foothill.h"

using namespace foothill;
using namespace foothill::api;

namespace {

void require_toolkit_package(const char* name) {
  static constexpr std::array<std::string_view, 12> kPackages = {
      "cann",       "runtime",  "compiler", "hccl",   "toolkit",    "opp",
      "opp_kernel", "ops_math", "ops_nn",   "ops_cv", "ops_legacy", "ops_transformer"};
  require_pointer(Status::kInvalidParam, name, "pkgName", "a name such as \"CANN\"");
  std::string wanted = lower_case(name);
  std::ranges::replace(wanted, '-', '_');
  if (std::ranges::count(kPackages, wanted) > 0) return;
  fail(Status::kInvalidParam, "pkgName is {}; Foothill has no driver, and has a version for {}",
       quote(name), fmt::format("{}", fmt::join(kPackages, ", ")));
}

}  // namespace

aclError aclsysGetVersionStr(const char* pkgName, char* versionStr) {
  return guard(__func__, [&] {
    require_toolkit_package(pkgName);
    require_pointer(Status::kInvalidParam, versionStr, "versionStr", "a buffer for the version");
    std::memcpy(versionStr, FOOTHILL_CANN_VERSION, sizeof FOOTHILL_CANN_VERSION);
  });
}

aclError aclsysGetVersionNum(const char* pkgName, int32_t* versionNum) {
  return guard(__func__, [&] {
    require_toolkit_package(pkgName);
    require_variable(versionNum, "versionNum");
    *versionNum = FOOTHILL_CANN_VERSION_NUM;
  });
}

// torch_npu asks for the driver's version as it starts, and goes on without one. A message would
// only turn up in some later exception.
aclError aclsysGetCANNVersion(aclCANNPackageName name, aclCANNPackageVersion* version) {
  const int package = name;
  const aclError status = guard(__func__, [&] {
    require_enumerator(package, ACL_PKG_NAME_DRIVER, "name", "aclCANNPackageName");
    require_variable(version, "version");
    if (package != ACL_PKG_NAME_DRIVER)
      std::memcpy(version->version, FOOTHILL_CANN_VERSION, sizeof FOOTHILL_CANN_VERSION);
  });
  return status == ACL_SUCCESS && package == ACL_PKG_NAME_DRIVER ? ACL_ERROR_INVALID_FILE : status;
}
