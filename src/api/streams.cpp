#include "acl/acl_rt.h"
#include "api/guard.h"
#include "api/handles.h"

using namespace foothill;
using namespace foothill::api;

aclError aclrtCreateStream(aclrtStream* stream) {
  return guard(__func__, [&] {
    require_pointer(Status::kInvalidParam, stream, "stream", "a variable for the new stream");
    Device& device = runtime.current_device();
    auto claim = Table<Stream>::create();
    device.attach(*claim);
    *stream = claim.publish();
    claim->open(*stream);
  });
}

aclError aclrtDestroyStream(aclrtStream stream) {
  return guard(__func__, [&] {
    if (stream == nullptr) {
      fail(Status::kInvalidParam,
           "stream is null, which is the default stream; only one from aclrtCreateStream can be "
           "destroyed");
    }
    auto claim = Table<Stream>::claim(stream);
    if (!claim) refuse_handle(static_cast<Stream*>(stream), "stream", Status::kInvalidStream);
    claim->close();
    runtime.any_device().detach(*claim);
    claim.destroy();
  });
}

aclError aclrtSynchronizeStream(aclrtStream stream) {
  return guard(__func__, [&] {
    resolve_stream(stream, runtime.current_device().default_stream()).synchronize();
  });
}
