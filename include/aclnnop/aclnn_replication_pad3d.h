/* `foothill ops aclnnReplicationPad3d` lists the dtypes. The vendor's name for this header is
 * unconfirmed. Written by `make operator-files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_REPLICATION_PAD3D_H_
#define FOOTHILL_ACLNNOP_ACLNN_REPLICATION_PAD3D_H_

#include "../aclnn/aclnn_base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* out = self, with the ends of its last three axes repeated by padding; a negative side crops. */
ACL_FUNC_VISIBILITY aclnnStatus aclnnReplicationPad3dGetWorkspaceSize(
    const aclTensor* self, const aclIntArray* padding, aclTensor* out, uint64_t* workspaceSize,
    aclOpExecutor** executor);
ACL_FUNC_VISIBILITY aclnnStatus aclnnReplicationPad3d(
    void* workspace, uint64_t workspaceSize, aclOpExecutor* executor, aclrtStream stream);

#ifdef __cplusplus
}
#endif

#endif
