/* Where InfiniCore looks for aclnnGemm. Written by `make operator-files` from the rows in src/ops.
 * */
#ifndef FOOTHILL_ACLNNOP_LEVEL2_ACLNN_GEMM_H_
#define FOOTHILL_ACLNNOP_LEVEL2_ACLNN_GEMM_H_

#include "../aclnn_gemm.h"

#endif
