/* `foothill ops aclnnIndexSelect` lists the dtypes. Written by `make operator-files` from the rows
 * in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_INDEX_SELECT_H_
#define FOOTHILL_ACLNNOP_ACLNN_INDEX_SELECT_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = the slices of self that the vector index names along dim. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnIndexSelectGetWorkspaceSize(
    const aclTensor* self, int64_t dim, const aclTensor* index, aclTensor* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnIndexSelect(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
