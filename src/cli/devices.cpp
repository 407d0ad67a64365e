#include "devices.h"

#include <acl/acl.h>

#include "failure.h"

namespace foothill::cli {

Devices Devices::query() {
  check(aclInit(nullptr));
  Devices devices = {.chip = aclrtGetSocName()};
  check(aclrtGetDeviceCount(&devices.count));
  if (devices.count > 0) {
    size_t available = 0;
    check(aclrtSetDevice(0));
    check(aclrtGetMemInfo(ACL_HBM_MEM, &available, &devices.memory));
  }
  return devices;
}

}  // namespace foothill::cli
