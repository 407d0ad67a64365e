/* `foothill ops aclnnGlu` lists the dtypes. The vendor's name for this header is unconfirmed.
 * Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_GLU_H_
#define FOOTHILL_ACLNNOP_ACLNN_GLU_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = a * sigmoid(b), where a and b are the halves of self along dim. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnGluGetWorkspaceSize(
    const aclTensor* self, int64_t dim, const aclTensor* out, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnGlu(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
