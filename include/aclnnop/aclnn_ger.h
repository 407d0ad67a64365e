/* Programs include this header, but Foothill has none of its operators. Written by `make operator-
 * files` from the rows in src/ops. */
#ifndef FOOTHILL_ACLNNOP_ACLNN_GER_H_
#define FOOTHILL_ACLNNOP_ACLNN_GER_H_

#include "../aclnn/aclnn_base.h"

#endif
