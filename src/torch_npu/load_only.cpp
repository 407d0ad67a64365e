// Functions that torch_npu links, and so needs in order to load, but that Foothill lacks. Each
// refuses. They are in libge_runner.so and in no header, so that other programs still find them
// absent and can fall back. None reads its arguments, so none declares them.
#include <cstdint>

#include "foothill/foothill.h"

#define FOOTHILL_REFUSE(name, feature) \
  extern "C" ACL_FUNC_VISIBILITY int name() { return foothillRefuseFunction(#name, feature); }

// For one whose result is no status.
#define FOOTHILL_REFUSE_WITH_ZERO(name, feature)   \
  extern "C" ACL_FUNC_VISIBILITY uint64_t name() { \
    foothillRefuseFunction(#name, feature);        \
    return 0;                                      \
  }

// NOLINTBEGIN(readability-identifier-naming): the names are the vendor's
FOOTHILL_REFUSE(aclmdlInitDump, "dumps of tensors")
FOOTHILL_REFUSE(aclmdlSetDump, "dumps of tensors")
FOOTHILL_REFUSE(aclmdlFinalizeDump, "dumps of tensors")

FOOTHILL_REFUSE(aclrtDeviceGetBareTgid, "sharing of memory between processes")
FOOTHILL_REFUSE(aclrtMemExportToShareableHandle, "sharing of memory between processes")
FOOTHILL_REFUSE(aclrtMemImportFromShareableHandle, "sharing of memory between processes")
FOOTHILL_REFUSE(aclrtMemSetPidToShareableHandle, "sharing of memory between processes")

FOOTHILL_REFUSE(aclrtBinaryLoadFromData, "way to run compiled kernels")
FOOTHILL_REFUSE(aclrtBinaryGetFunction, "way to run compiled kernels")
FOOTHILL_REFUSE(aclrtGetFunctionAddr, "way to run compiled kernels")
FOOTHILL_REFUSE(rtDevBinaryRegister, "way to run compiled kernels")
FOOTHILL_REFUSE(rtFunctionRegister, "way to run compiled kernels")
FOOTHILL_REFUSE(rtKernelLaunch, "way to run compiled kernels")
FOOTHILL_REFUSE(rtGetC2cCtrlAddr, "way to run compiled kernels")

FOOTHILL_REFUSE(MsprofRegisterCallback, "profiler")
FOOTHILL_REFUSE(MsprofReportApi, "profiler")
FOOTHILL_REFUSE(MsprofReportCompactInfo, "profiler")
FOOTHILL_REFUSE(MsprofReportAdditionalInfo, "profiler")
FOOTHILL_REFUSE_WITH_ZERO(MsprofGetHashId, "profiler")
FOOTHILL_REFUSE_WITH_ZERO(MsprofSysCycleTime, "profiler")
// NOLINTEND(readability-identifier-naming)
