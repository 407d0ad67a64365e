/* `foothill ops aclnnLinalgCholesky` lists the dtypes. The vendor's name for this header is
 * unconfirmed. Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_LINALG_CHOLESKY_H_
#define FOOTHILL_ACLNNOP_ACLNN_LINALG_CHOLESKY_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = the lower triangular L with self = L @ adjoint(L), from the lower triangle of self; with
 * upper, the adjoint of L, from the upper triangle; NaN for a matrix that is not positive-definite.
 * */
ACL_FUNC_VISIBILITY aclnnStatus aclnnLinalgCholeskyGetWorkspaceSize(
    const aclTensor* self, bool upper, aclTensor* out, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnLinalgCholesky(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
