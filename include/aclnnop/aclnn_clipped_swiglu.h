/* `foothill ops aclnnClippedSwiglu` lists the dtypes. The vendor's name for this header is
 * unconfirmed. Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_CLIPPED_SWIGLU_H_
#define FOOTHILL_ACLNNOP_ACLNN_CLIPPED_SWIGLU_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = g * sigmoid(alpha * g) * (clamp(b, -limit, limit) + bias), where g = min(a, limit), and a
 * and b are the halves of x along dim, or its even and odd columns if interleaved;
 * groupIndexOptional must be null. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnClippedSwigluGetWorkspaceSize(
    const aclTensor* x, const aclTensor* groupIndexOptional, int64_t dim, double alpha,
    double limit, double bias, bool interleaved, aclTensor* out, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnClippedSwiglu(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
