/* `foothill ops aclnnMv` lists the dtypes. Written by `make operator-files` from the rows in
 * src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_MV_H_
#define FOOTHILL_ACLNNOP_ACLNN_MV_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = the matrix self times the vector vec. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnMvGetWorkspaceSize(
    const aclTensor* self, const aclTensor* vec, aclTensor* out, int8_t cubeMathType,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnMv(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
