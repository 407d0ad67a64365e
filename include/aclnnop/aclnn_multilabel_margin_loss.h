/* `foothill ops aclnnMultilabelMarginLoss` lists the dtypes. The vendor's name for this header is
 * unconfirmed. Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_MULTILABEL_MARGIN_LOSS_H_
#define FOOTHILL_ACLNNOP_ACLNN_MULTILABEL_MARGIN_LOSS_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = for each row, the sum of max(0, 1 - self[t] + self[c]) / classes over its targets t before
 * the first -1 and the other classes c, with the reductions of MseLoss; isTarget is 1 for the
 * classes that are targets. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnMultilabelMarginLossGetWorkspaceSize(
    const aclTensor* self, const aclTensor* target, int64_t reduction, aclTensor* out,
    aclTensor* isTarget, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnMultilabelMarginLoss(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
