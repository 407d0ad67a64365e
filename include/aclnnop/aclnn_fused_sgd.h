/* `foothill ops aclnnFusedSgd` lists the dtypes. The vendor's name for this header is unconfirmed.
 * Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_FUSED_SGD_H_
#define FOOTHILL_ACLNNOP_ACLNN_FUSED_SGD_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* params = itself after a step of SGD, member by member, which updates momentumBuffers too; grads
 * are first divided by gradScale. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnFusedSgdGetWorkspaceSize(
    const aclTensorList* params, const aclTensorList* grads, const aclTensorList* momentumBuffers,
    const aclTensor* gradScale, float weightDecay, float momentum, float lr, float dampening,
    bool nesterov, bool maximize, bool isFirstStep, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnFusedSgd(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
