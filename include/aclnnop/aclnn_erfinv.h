/* `foothill ops aclnnErfinv` lists the dtypes. The vendor's name for this header is unconfirmed.
 * Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_ERFINV_H_
#define FOOTHILL_ACLNNOP_ACLNN_ERFINV_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = the inverse of erf, at self. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnErfinvGetWorkspaceSize(
    const aclTensor* self, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnErfinv(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

/* selfRef = the inverse of erf, at selfRef. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceErfinvGetWorkspaceSize(
    aclTensor* selfRef, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceErfinv(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
