/* `foothill ops aclnnGRU` lists the dtypes. The vendor's name for this header is unconfirmed.
 * Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_GRU_H_
#define FOOTHILL_ACLNNOP_ACLNN_GRU_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* output = PyTorch's GRU, with its last states; in training the lists get the activations of each
 * layer and direction; dropout is not applied. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnGRUGetWorkspaceSize(
    const aclTensor* input, const aclTensorList* params, const aclTensor* hx,
    const aclTensor* batchSizesOptional, bool hasBiases, int64_t numLayers, double dropout,
    bool train, bool bidirectional, bool batchFirst, aclTensor* output, aclTensor* hy,
    const aclTensorList* rOut, const aclTensorList* zOut, const aclTensorList* nOut,
    const aclTensorList* hnOut, const aclTensorList* hOut, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnGRU(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
