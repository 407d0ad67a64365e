/* `foothill ops aclnnInplaceMaskedFillTensor` lists the dtypes. Written by `make operator-files`
 * from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_MASKED_FILL_TENSOR_H_
#define FOOTHILL_ACLNNOP_ACLNN_MASKED_FILL_TENSOR_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* selfRef = mask ? value : selfRef; value has one element. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceMaskedFillTensorGetWorkspaceSize(
    aclTensor* selfRef, const aclTensor* mask, const aclTensor* value, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnInplaceMaskedFillTensor(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
