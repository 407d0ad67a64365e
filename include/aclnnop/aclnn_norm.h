/* `foothill ops aclnnNorm` lists the dtypes. Written by `make operator-files` from the rows in
 * src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_NORM_H_
#define FOOTHILL_ACLNNOP_ACLNN_NORM_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = the p-norm of self over the axes in dim, or over all if it is empty. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnNormGetWorkspaceSize(
    const aclTensor* self, const aclScalar* p, const aclIntArray* dim, bool keepDim, aclTensor* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnNorm(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
