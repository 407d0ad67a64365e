/* `foothill ops aclnnOneHot` lists the dtypes. The vendor's name for this header is unconfirmed.
 * Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_ONE_HOT_H_
#define FOOTHILL_ACLNNOP_ACLNN_ONE_HOT_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = along a new axis of numClasses, onValue at the place that each element of self names and
 * offValue elsewhere; a class out of range has no such place. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnOneHotGetWorkspaceSize(
    const aclTensor* self, int64_t numClasses, const aclTensor* onValue, const aclTensor* offValue,
    int64_t axis, aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnOneHot(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
