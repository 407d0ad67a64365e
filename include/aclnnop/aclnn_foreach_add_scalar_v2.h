/* `foothill ops aclnnForeachAddScalarV2` lists the dtypes. The vendor's name for this header is
 * unconfirmed. Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_FOREACH_ADD_SCALAR_V2_H_
#define FOOTHILL_ACLNNOP_ACLNN_FOREACH_ADD_SCALAR_V2_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = x + scalar, member by member. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnForeachAddScalarV2GetWorkspaceSize(
    const aclTensorList* x, const aclScalar* scalar, const aclTensorList* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnForeachAddScalarV2(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
