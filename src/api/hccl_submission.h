// From a call to a command on a stream, at once or at the end of the thread's group.
#pragma once

#include "api/hccl_guard.h"
#include "comm/call.h"

namespace foothill::api {

// Checks the stream and the buffers first.
void submit_call(const SharedCommunicator& communicator, aclrtStream stream, comm::Call call);

void start_group();
void end_group();

}  // namespace foothill::api
