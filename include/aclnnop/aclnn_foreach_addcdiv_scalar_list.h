/* `foothill ops aclnnForeachAddcdivScalarList` lists the dtypes. The vendor's name for this header
 * is unconfirmed. Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_FOREACH_ADDCDIV_SCALAR_LIST_H_
#define FOOTHILL_ACLNNOP_ACLNN_FOREACH_ADDCDIV_SCALAR_LIST_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = x1 + scalars * x2 / x3, member by member. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnForeachAddcdivScalarListGetWorkspaceSize(
    const aclTensorList* x1, const aclTensorList* x2, const aclTensorList* x3,
    const aclTensor* scalars, const aclTensorList* out, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnForeachAddcdivScalarList(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
