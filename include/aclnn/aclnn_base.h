/* What every operator header builds on.
 *
 * An operator is two calls. aclnnXGetWorkspaceSize checks the arguments and makes an executor;
 * aclnnX launches that executor on a stream. The workspace size is 0, so workspace may be null.
 * Tensors have rank 0 to 8 and may be any strided view. */
#ifndef FOOTHILL_ACLNN_ACLNN_BASE_H_
#define FOOTHILL_ACLNN_ACLNN_BASE_H_

#include "acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Both are optional. configPath is as for aclInit. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnInit(const char* configPath);
ACL_FUNC_VISIBILITY aclnnStatus aclnnFinalize(void);

#ifdef __cplusplus
}
#endif

#endif
