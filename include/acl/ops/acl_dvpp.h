/* Foothill has the memory calls of DVPP, and none of its image or video processing. */
#ifndef FOOTHILL_ACL_OPS_ACL_DVPP_H_
#define FOOTHILL_ACL_OPS_ACL_DVPP_H_

#include "../acl.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Ordinary device memory, as from aclrtMalloc. Link libacl_dvpp.so. */
ACL_FUNC_VISIBILITY aclError acldvppMalloc(void** devPtr, size_t size);
ACL_FUNC_VISIBILITY aclError acldvppFree(void* devPtr);

#ifdef __cplusplus
}
#endif

#endif
