/* `foothill ops aclnnMoeInitRoutingV3` lists the dtypes. The vendor's name for this header is
 * unconfirmed. Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_MOE_INIT_ROUTING_V3_H_
#define FOOTHILL_ACLNNOP_ACLNN_MOE_INIT_ROUTING_V3_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* expandedXOut = a row of x for each of its expertIdx, in their stable order, or with dropPadMode 1
 * expertCapacity rows for each expert; the other outputs map the rows, count each expert's, and
 * hold scaleOptional in their order. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnMoeInitRoutingV3GetWorkspaceSize(
    const aclTensor* x, const aclTensor* expertIdx, const aclTensor* scaleOptional,
    const aclTensor* offsetOptional, int64_t activeNum, int64_t expertCapacity, int64_t expertNum,
    int64_t dropPadMode, int64_t expertTokensNumType, bool expertTokensNumFlag, int64_t quantMode,
    const aclIntArray* activeExpertRangeOptional, int64_t rowIdxType, aclTensor* expandedXOut,
    aclTensor* expandedRowIdxOut, aclTensor* expertTokensCountOrCumsumOut,
    aclTensor* expandedScaleOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnMoeInitRoutingV3(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
