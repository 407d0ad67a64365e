/* `foothill ops aclnnSlogdet` lists the dtypes. The vendor's name for this header is unconfirmed.
 * Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_SLOGDET_H_
#define FOOTHILL_ACLNNOP_ACLNN_SLOGDET_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* signOut = the sign of the determinant of each matrix of self, and the log of its magnitude; 0 and
 * -inf for a singular one. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnSlogdetGetWorkspaceSize(
    const aclTensor* self, aclTensor* signOut, aclTensor* logOut, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnSlogdet(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
