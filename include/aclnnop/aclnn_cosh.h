/* `foothill ops aclnnCosh` lists the dtypes. The vendor's name for this header is unconfirmed.
 * Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_COSH_H_
#define FOOTHILL_ACLNNOP_ACLNN_COSH_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = cosh(self). */
ACL_FUNC_VISIBILITY aclnnStatus aclnnCoshGetWorkspaceSize(
    const aclTensor* self, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnCosh(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

/* selfRef = cosh(selfRef). */
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceCoshGetWorkspaceSize(
    aclTensor* selfRef, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceCosh(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
