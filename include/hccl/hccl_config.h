/* The one HCCL call that Foothill has, which torch_npu makes even in a program with one device.
 * There is no hccl.h, since builds take that header to mean that the collectives exist. */
#ifndef FOOTHILL_HCCL_HCCL_CONFIG_H_
#define FOOTHILL_HCCL_HCCL_CONFIG_H_

#include "../acl/acl_base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum { HCCL_SUCCESS = 0, HCCL_E_PARA = 1 } HcclResult;

typedef enum { HCCL_DETERMINISTIC = 0 } HcclConfig;

typedef union {
  int32_t value;
} HcclConfigValue;

/* The value is 0 or 1, and changes nothing. */
ACL_FUNC_VISIBILITY HcclResult HcclSetConfig(HcclConfig config, HcclConfigValue configValue);

#ifdef __cplusplus
}
#endif

#endif
