/* `foothill ops aclnnSign` lists the dtypes. Written by `make operator-files` from the rows in
 * src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_SIGN_H_
#define FOOTHILL_ACLNNOP_ACLNN_SIGN_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = the sign of self: -1, 0 or 1, and 0 for NaN; self / abs(self) if it is complex. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnSignGetWorkspaceSize(
    const aclTensor* self, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnSign(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
