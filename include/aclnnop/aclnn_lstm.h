/* `foothill ops aclnnLSTM` lists the dtypes. The vendor's name for this header is unconfirmed.
 * Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_LSTM_H_
#define FOOTHILL_ACLNNOP_ACLNN_LSTM_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* output = PyTorch's LSTM, with its last states; in training the lists get the activations of each
 * layer and direction; dropout is not applied. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnLSTMGetWorkspaceSize(
    const aclTensor* input, const aclTensorList* params, const aclTensorList* hx,
    const aclTensor* batchSizesOptional, bool hasBiases, int64_t numLayers, double dropout,
    bool train, bool bidirectional, bool batchFirst, aclTensor* output, aclTensor* hy,
    aclTensor* cy, const aclTensorList* iOut, const aclTensorList* jOut, const aclTensorList* fOut,
    const aclTensorList* oOut, const aclTensorList* hOut, const aclTensorList* cOut,
    const aclTensorList* tanhCOut, uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnLSTM(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
