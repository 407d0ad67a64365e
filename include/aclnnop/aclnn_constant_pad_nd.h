/* `foothill ops aclnnConstantPadNd` lists the dtypes. Written by `make operator-files` from the
 * rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_CONSTANT_PAD_ND_H_
#define FOOTHILL_ACLNNOP_ACLNN_CONSTANT_PAD_ND_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = self, padded with value; pad has a pair for each axis from the last, and a negative entry
 * crops. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnConstantPadNdGetWorkspaceSize(
    const aclTensor* self, const aclIntArray* pad, const aclScalar* value, aclTensor* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnConstantPadNd(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
