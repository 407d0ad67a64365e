/* Foothill's own queries. The vendor's toolkit has none of them. */
#ifndef FOOTHILL_FOOTHILL_FOOTHILL_H_
#define FOOTHILL_FOOTHILL_FOOTHILL_H_

#include "../acl/acl_base.h"

/* The CANN release that Foothill stands in for. */
#define FOOTHILL_CANN_VERSION "9.1.0"
#define FOOTHILL_CANN_VERSION_NUM 90100000

#ifdef __cplusplus
extern "C" {
#endif

/* Foothill's version, such as "0.1.0". */
ACL_FUNC_VISIBILITY const char* foothillGetVersion(void);

/* The back end in use: "cpu", or "cuda" and then the GPU's name in brackets. Null if it cannot
 * start. */
ACL_FUNC_VISIBILITY const char* foothillGetBackend(void);

/* The SIMD target in use: "avx512", "avx2", "neon" or "scalar". Null if a setting is invalid. */
ACL_FUNC_VISIBILITY const char* foothillGetSimdTarget(void);

/* The targets that FOOTHILL_SIMD may name on this machine, best first; null past the last. */
ACL_FUNC_VISIBILITY const char* foothillGetAvailableSimdTarget(size_t index);

/* The most threads that one operator uses. 0 if a setting is invalid. */
ACL_FUNC_VISIBILITY int32_t foothillGetThreadCount(void);

/* The operators in this build, such as "aclnnSigmoid"; null past the last. */
ACL_FUNC_VISIBILITY const char* foothillGetOperatorName(size_t index);

/* JSON with the chips, and each operator's signature and dtypes on each; `foothill ops --json`
 * prints the same. Later versions may add keys. The text lasts as long as the process. */
ACL_FUNC_VISIBILITY const char* foothillDescribeOperators(void);

/* For a caching allocator: tells the checker that a block has been handed out again, so that a read
 * before its next write is reported. Without the checker it does nothing. */
ACL_FUNC_VISIBILITY aclError foothillMarkUninitialized(const void* devPtr, size_t size);

/* The opposite: these bytes may be read though nothing has written them. */
ACL_FUNC_VISIBILITY aclError foothillMarkInitialized(const void* devPtr, size_t size);

/* For a test runner: the checker reports now what it has held back, and will report a finding again
 * if a later test repeats it. Without the checker it does nothing. */
ACL_FUNC_VISIBILITY aclError foothillEndTest(void);

/* Leaves a message that Foothill lacks the operator, and returns 161002. It stays for programs
 * built against older headers, which called it in place of a few operators. */
ACL_FUNC_VISIBILITY aclError foothillRefuseOperator(const char* name);

/* Leaves a message that Foothill lacks the feature, and returns 200006. libge_runner.so calls it
 * for the functions that exist only so that torch_npu loads. */
ACL_FUNC_VISIBILITY aclError foothillRefuseFunction(const char* function, const char* feature);

#ifdef __cplusplus
}
#endif

#endif
