/* `foothill ops aclnnFusedAdam` lists the dtypes. The vendor's name for this header is unconfirmed.
 * Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_FUSED_ADAM_H_
#define FOOTHILL_ACLNNOP_ACLNN_FUSED_ADAM_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* params = itself after a step of Adam, member by member, which updates the averages too; grads are
 * first divided by gradScale; steps count this one; nothing changes if foundInf is 1. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnFusedAdamGetWorkspaceSize(
    const aclTensorList* params, const aclTensorList* grads, const aclTensorList* expAvgs,
    const aclTensorList* expAvgSqs, const aclTensorList* maxExpAvgSqs, const aclTensorList* steps,
    const aclTensor* gradScale, const aclTensor* foundInf, double lr, double beta1, double beta2,
    double weightDecay, double eps, bool amsgrad, bool maximize, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnFusedAdam(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
