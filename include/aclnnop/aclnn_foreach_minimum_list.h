/* `foothill ops aclnnForeachMinimumList` lists the dtypes. The vendor's name for this header is
 * unconfirmed. Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_FOREACH_MINIMUM_LIST_H_
#define FOOTHILL_ACLNNOP_ACLNN_FOREACH_MINIMUM_LIST_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = min(x1, x2), member by member. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnForeachMinimumListGetWorkspaceSize(
    const aclTensorList* x1, const aclTensorList* x2, const aclTensorList* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnForeachMinimumList(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
