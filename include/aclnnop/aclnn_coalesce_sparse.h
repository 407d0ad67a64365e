/* `foothill ops aclnnCoalesceSparse` lists the dtypes. The vendor's name for this header is
 * unconfirmed. Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_COALESCE_SPARSE_H_
#define FOOTHILL_ACLNNOP_ACLNN_COALESCE_SPARSE_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* newIndicesOut = the entries of a sparse tensor, with each moved to the place that uniqueIndices
 * names, where their values add up; uniqueLen has an element for each place. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnCoalesceSparseGetWorkspaceSize(
    const aclTensor* uniqueLen, const aclTensor* uniqueIndices, const aclTensor* indices,
    const aclTensor* values, aclTensor* newIndicesOut, aclTensor* newValuesOut,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnCoalesceSparse(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
