/* `foothill ops aclnnSinh` lists the dtypes. The vendor's name for this header is unconfirmed.
 * Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_SINH_H_
#define FOOTHILL_ACLNNOP_ACLNN_SINH_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = sinh(self). */
ACL_FUNC_VISIBILITY aclnnStatus aclnnSinhGetWorkspaceSize(
    const aclTensor* self, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnSinh(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

/* selfRef = sinh(selfRef). */
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceSinhGetWorkspaceSize(
    aclTensor* selfRef, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceSinh(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
