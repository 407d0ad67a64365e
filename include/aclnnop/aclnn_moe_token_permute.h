/* `foothill ops aclnnMoeTokenPermute` lists the dtypes. The vendor's name for this header is
 * unconfirmed. Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_MOE_TOKEN_PERMUTE_H_
#define FOOTHILL_ACLNNOP_ACLNN_MOE_TOKEN_PERMUTE_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* permuteTokensOut = a row of tokens for each of its indices, in their stable order, up to
 * numOutTokens, which counts from the end unless it is positive; sortedIndicesOut has the place of
 * each index in that order. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnMoeTokenPermuteGetWorkspaceSize(
    const aclTensor* tokens, const aclTensor* indices, int64_t numOutTokens, bool paddedMode,
    aclTensor* permuteTokensOut, aclTensor* sortedIndicesOut, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnMoeTokenPermute(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
