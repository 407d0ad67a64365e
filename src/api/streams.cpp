// Streams and their callbacks.
#include "api/runtime_handles.h"
#include "runtime/callbacks.h"
#include "runtime/work.h"

using namespace foothill;
using namespace foothill::api;

namespace {

void create_stream(aclrtStream* stream) {
  require_pointer(Status::kInvalidParam, stream, "stream", "a variable for the new stream");
  Device& device = runtime.current_device();
  auto claim = Table<Stream>::create();
  *stream = claim.publish();
  open_stream(*claim, *stream, device, StreamKind::kCreated);
}

void destroy_stream(aclrtStream stream, Closing closing) {
  if (stream == nullptr) {
    fail(Status::kInvalidParam,
         "stream is null, which is the default stream; only one from aclrtCreateStream can be "
         "destroyed");
  }
  if (!close_stream(created_stream(stream), closing)) {
    refuse_runtime_handle<Stream>(stream, "stream", Status::kInvalidStream);
  }
  try_destroy(static_cast<Stream*>(stream));
}

// A callback thread has no device, unless the default stream is meant.
StreamUse stream_for_subscribing(aclrtStream stream) {
  return stream != nullptr ? created_stream(stream) : any_stream(nullptr);
}

}  // namespace

aclError aclrtCreateStream(aclrtStream* stream) {
  return guard(__func__, [&] { create_stream(stream); });
}

// Both settings are hints to a scheduler that Foothill does not have.
aclError aclrtCreateStreamWithConfig(aclrtStream* stream, uint32_t priority, uint32_t flag) {
  return guard(__func__, [&] {
    if (priority > 7)
      fail(Status::kInvalidParam, "priority is {}; it must be from 0 to 7", priority);
    if ((flag & ~(ACL_STREAM_FAST_LAUNCH | ACL_STREAM_FAST_SYNC)) != 0) {
      fail(Status::kInvalidParam,
           "flag is {:#x}; it may hold ACL_STREAM_FAST_LAUNCH and ACL_STREAM_FAST_SYNC", flag);
    }
    create_stream(stream);
  });
}

aclError aclrtDestroyStream(aclrtStream stream) {
  return guard(__func__, [&] { destroy_stream(stream, Closing::kFinishWork); });
}

aclError aclrtDestroyStreamForce(aclrtStream stream) {
  return guard(__func__, [&] { destroy_stream(stream, Closing::kDropWork); });
}

aclError aclrtSynchronizeStream(aclrtStream stream) {
  return guard(__func__, [&] { synchronize(stream_for_waiting(stream)); });
}

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t timeout) {
  return guard(__func__, [&] { synchronize(stream_for_waiting(stream), {deadline_for(timeout)}); });
}

aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus* status) {
  return guard(__func__, [&] {
    require_variable(status, "status");
    *status = is_complete(stream_for_waiting(stream)) ? ACL_STREAM_STATUS_COMPLETE
                                                      : ACL_STREAM_STATUS_NOT_READY;
  });
}

aclError aclrtSetStreamFailureMode(aclrtStream stream, uint64_t mode) {
  return guard(__func__, [&] {
    if (mode > ACL_STOP_ON_FAILURE) {
      fail(Status::kInvalidParam,
           "mode is {}; it must be ACL_CONTINUE_ON_FAILURE (0) or ACL_STOP_ON_FAILURE (1)", mode);
    }
    set_stops_on_failure(any_stream(stream), mode == ACL_STOP_ON_FAILURE);
  });
}

aclError aclrtSubscribeReport(uint64_t threadId, aclrtStream stream) {
  return guard(__func__, [&] { subscribe(threadId, stream_for_subscribing(stream)); });
}

aclError aclrtUnSubscribeReport(uint64_t threadId, aclrtStream stream) {
  return guard(__func__, [&] { unsubscribe(threadId, stream_for_subscribing(stream)); });
}

aclError aclrtLaunchCallback(aclrtCallback fn, void* userData, aclrtCallbackBlockType blockType,
                             aclrtStream stream) {
  return guard(__func__, [&, type = static_cast<int>(blockType)] {
    if (fn == nullptr) fail(Status::kInvalidParam, "fn is null; it must be a function");
    require_enumerator(type, ACL_CALLBACK_BLOCK, "blockType", "aclrtCallbackBlockType");
    launch_callback(stream_for_work(stream), fn, userData, type == ACL_CALLBACK_BLOCK);
  });
}

aclError aclrtLaunchHostFunc(aclrtStream stream, aclrtHostFunc fn, void* args) {
  return guard(__func__, [&] {
    if (fn == nullptr) fail(Status::kInvalidParam, "fn is null; it must be a function");
    launch_host_function(stream_for_work(stream), fn, args);
  });
}

aclError aclrtProcessReport(int32_t timeout) {
  return guard(__func__, [&] { process_report(deadline_for(timeout)); });
}
