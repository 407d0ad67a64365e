/* `foothill ops aclnnLogitGrad` lists the dtypes. The vendor's name for this header is unconfirmed.
 * Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_LOGIT_GRAD_H_
#define FOOTHILL_ACLNNOP_ACLNN_LOGIT_GRAD_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = dy / (x * (1 - x)); 0 outside [eps, 1 - eps], or NaN outside [0, 1] if eps is negative. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnLogitGradGetWorkspaceSize(
    const aclTensor* x, const aclTensor* dy, double eps, const aclTensor* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnLogitGrad(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
