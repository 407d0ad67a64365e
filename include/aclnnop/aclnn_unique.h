/* `foothill ops aclnnUnique` lists the dtypes. The vendor's name for this header is unconfirmed.
 * Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_UNIQUE_H_
#define FOOTHILL_ACLNNOP_ACLNN_UNIQUE_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* valueOut = the different elements of self, always sorted; once the launch has run, the descriptor
 * of valueOut has that many; with returnInverse, inverseOut has the place there of each element. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnUniqueGetWorkspaceSize(
    const aclTensor* self, bool sorted, bool returnInverse, aclTensor* valueOut,
    aclTensor* inverseOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnUnique(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
