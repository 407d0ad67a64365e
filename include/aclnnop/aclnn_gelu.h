/* `foothill ops aclnnGelu` lists the dtypes. Written by `make operator-files` from the rows in
 * src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_GELU_H_
#define FOOTHILL_ACLNNOP_ACLNN_GELU_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = self * (1 + tanh(sqrt(2 / pi) * (self + 0.044715 * self^3))) / 2. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnGeluGetWorkspaceSize(
    const aclTensor* self, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnGelu(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
