/* The AscendCL runtime: include this one header for all of it. */
#ifndef FOOTHILL_ACL_ACL_H_
#define FOOTHILL_ACL_ACL_H_

#include "acl_op.h"
#include "acl_rt.h"

#define ACL_MAJOR_VERSION 1
#define ACL_MINOR_VERSION 10
#define ACL_PATCH_VERSION 0

#ifdef __cplusplus
extern "C" {
#endif

/* Reads the FOOTHILL_* settings and starts the runtime. configPath is null, empty or a JSON file.
 * With {"defaultDevice": {"default_device": "0"}} in it, a thread that needs a device gets that
 * one. A second call returns ACL_ERROR_REPEAT_INITIALIZE and does no harm. */
ACL_FUNC_VISIBILITY aclError aclInit(const char* configPath);

/* Finishes all work. Optional; aclInit may follow, and reads the settings again. */
ACL_FUNC_VISIBILITY aclError aclFinalize(void);

/* The version of the API, as in the macros above. */
ACL_FUNC_VISIBILITY aclError aclrtGetVersion(int32_t* majorVersion, int32_t* minorVersion,
                                             int32_t* patchVersion);

/* The calling thread's unread error messages, one a line, newest first; null if there are none.
 * Reading clears them. The text lasts until the thread calls this function again. */
ACL_FUNC_VISIBILITY const char* aclGetRecentErrMsg(void);

#ifdef __cplusplus
}
#endif

#endif
