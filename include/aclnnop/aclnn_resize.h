/* `foothill ops aclnnResize` lists the dtypes. Written by `make operator-files` from the rows in
 * src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_RESIZE_H_
#define FOOTHILL_ACLNNOP_ACLNN_RESIZE_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = self [N, C, H, W] with each extent multiplied by its scale and rounded down; mode is
 * nearest or bilinear. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnResizeGetWorkspaceSize(
    const aclTensor* self, const aclFloatArray* scales, const char* mode, aclTensor* out,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnResize(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
