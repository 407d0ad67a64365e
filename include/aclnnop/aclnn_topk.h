/* `foothill ops aclnnTopk` lists the dtypes. Written by `make operator-files` from the rows in
 * src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_TOPK_H_
#define FOOTHILL_ACLNNOP_ACLNN_TOPK_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* valuesOut = the k largest or smallest elements of self along dim, in order; indicesOut says where
 * they were. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnTopkGetWorkspaceSize(
    const aclTensor* self, int64_t k, int64_t dim, bool largest, bool sorted, aclTensor* valuesOut,
    aclTensor* indicesOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnTopk(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
