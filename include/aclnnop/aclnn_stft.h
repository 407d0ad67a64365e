/* `foothill ops aclStft` lists the dtypes. The vendor's name for this header is unconfirmed.
 * Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_STFT_H_
#define FOOTHILL_ACLNNOP_ACLNN_STFT_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = the Fourier transform of each frame of self, times the window, as [batch, frequencies,
 * frames]; unless returnComplex is set, a last axis holds the two parts. */
ACL_FUNC_VISIBILITY aclnnStatus aclStftGetWorkspaceSize(
    const aclTensor* self, const aclTensor* windowOptional, aclTensor* out, int64_t nFft,
    int64_t hopLength, int winLength, bool normalized, bool onesided, bool returnComplex,
    uint64_t* workspaceSize, aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclStft(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
