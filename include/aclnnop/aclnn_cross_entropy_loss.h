/* `foothill ops aclnnCrossEntropyLoss` lists the dtypes. The vendor's name for this header is
 * unconfirmed. Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_CROSS_ENTROPY_LOSS_H_
#define FOOTHILL_ACLNNOP_ACLNN_CROSS_ENTROPY_LOSS_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* lossOut = NLLLoss of logProbOut, which is LogSoftmax of each row of x; the part labelSmoothing of
 * each label is spread over all classes; reductionOptional is none, mean or sum. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnCrossEntropyLossGetWorkspaceSize(
    const aclTensor* x, const aclTensor* target, const aclTensor* weightOptional,
    char* reductionOptional, int64_t ignoreIndex, double labelSmoothing,
    double lseSquareScaleForZloss, bool returnZloss, aclTensor* lossOut, aclTensor* logProbOut,
    aclTensor* zlossOut, aclTensor* lseForZlossOut, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnCrossEntropyLoss(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
