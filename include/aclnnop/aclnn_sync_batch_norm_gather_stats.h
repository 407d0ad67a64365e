/* `foothill ops aclnnSyncBatchNormGatherStats` lists the dtypes. The vendor's name for this header
 * is unconfirmed. Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_SYNC_BATCH_NORM_GATHER_STATS_H_
#define FOOTHILL_ACLNNOP_ACLNN_SYNC_BATCH_NORM_GATHER_STATS_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* mean = what BatchNormStats would give for all batches together, from a row of BatchNormReduce's
 * results and a count for each; mean and variance are running statistics, which move as in
 * BatchNorm. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnSyncBatchNormGatherStatsGetWorkspaceSize(
    const aclTensor* totalSum, const aclTensor* totalSquareSum, const aclTensor* sampleCount,
    aclTensor* mean, aclTensor* variance, float momentum, float eps, aclTensor* batchMeanOut,
    aclTensor* batchInvstdOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnSyncBatchNormGatherStats(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
