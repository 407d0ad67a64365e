/* `foothill ops aclnnSvd` lists the dtypes. The vendor's name for this header is unconfirmed.
 * Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_SVD_H_
#define FOOTHILL_ACLNNOP_ACLNN_SVD_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* sigma = the singular values of each matrix of input, from the largest; with computeUV, input = u
 * @ diag(sigma) @ transpose(v), where fullMatrices makes u and v square. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnSvdGetWorkspaceSize(
    const aclTensor* input, bool fullMatrices, bool computeUV, aclTensor* sigma, aclTensor* u,
    aclTensor* v, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnSvd(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
