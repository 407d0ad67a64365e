/* `foothill ops aclnnExpm1` lists the dtypes. The vendor's name for this header is unconfirmed.
 * Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_EXPM1_H_
#define FOOTHILL_ACLNNOP_ACLNN_EXPM1_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = exp(self) - 1. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnExpm1GetWorkspaceSize(
    const aclTensor* self, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnExpm1(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

/* selfRef = exp(selfRef) - 1. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceExpm1GetWorkspaceSize(
    aclTensor* selfRef, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceExpm1(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
