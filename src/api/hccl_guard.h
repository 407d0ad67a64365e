// What HCCL's entry points share.
#pragma once

#include <memory>

#include "api/runtime_handles.h"
#include "comm/communicator.h"
#include "hccl/hccl.h"

namespace foothill::api {

HcclResult hccl_result_of(Status status);

template <class Body>
HcclResult guard_hccl(const char* function, Body body) {
  const int status = guard(function, body);
  return status == 0 ? HCCL_SUCCESS : hccl_result_of(Status{status});
}

using SharedCommunicator = std::shared_ptr<comm::Communicator>;

inline SharedCommunicator communicator_of(HcclComm handle) {
  return share<comm::Communicator>(handle, "comm", Status::kInvalidArgument);
}

}  // namespace foothill::api
