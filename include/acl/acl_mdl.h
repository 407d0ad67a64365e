/* Foothill runs no offline models. The aclmdlRI calls for graph capture are in acl_rt.h. */
#ifndef FOOTHILL_ACL_ACL_MDL_H_
#define FOOTHILL_ACL_ACL_MDL_H_

#include "acl_rt.h"

#endif
