/* `foothill ops aclnnDot` lists the dtypes. The vendor's name for this header is unconfirmed.
 * Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_DOT_H_
#define FOOTHILL_ACLNNOP_ACLNN_DOT_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = the sum of self * tensor, both vectors. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnDotGetWorkspaceSize(
    const aclTensor* self, const aclTensor* tensor, aclTensor* out, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnDot(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
