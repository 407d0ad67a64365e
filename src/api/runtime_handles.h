// How an entry point gets from the runtime's void* handles to their objects.
#pragma once

#include <cstdint>
#include <optional>

#include "acl/acl_rt.h"
#include "api/guard.h"
#include "api/handles.h"
#include "runtime/capture.h"

namespace foothill::api {

template <class Object>
[[noreturn]] void refuse_runtime_handle(const void* handle, const char* name, Status status) {
  refuse_handle(static_cast<const Object*>(handle), name, status);
}

template <class Object>
auto share(const void* handle, const char* name, Status status = Status::kInvalidHandle) {
  const auto claim = Table<Object>::claim(handle);
  if (!claim) refuse_runtime_handle<Object>(handle, name, status);
  return *claim;
}

template <class Object>
void destroy_shared(const void* handle, const char* name, Status status = Status::kInvalidHandle) {
  auto claim = Table<Object>::claim(handle);
  if (!claim) refuse_runtime_handle<Object>(handle, name, status);
  *claim = nullptr;
  claim.destroy();
}

// A stream that was created, on any device.
inline StreamUse created_stream(aclrtStream handle) {
  Stream* stream = Table<Stream>::find(handle);
  if (stream == nullptr) refuse_runtime_handle<Stream>(handle, "stream", Status::kInvalidStream);
  return {*stream, handle};
}

// The same or, for null, the thread's default stream.
inline StreamUse any_stream(aclrtStream handle) {
  Stream& default_stream = runtime.current_context().default_stream;
  return handle != nullptr ? created_stream(handle)
                           : StreamUse{default_stream, default_stream.handle()};
}

// For waits and events, which need not be on the thread's device.
inline StreamUse stream_for_waiting(aclrtStream handle) {
  if (handle == nullptr) check_default_stream_allowed();
  return any_stream(handle);
}

inline StreamUse stream_for_work(aclrtStream handle) {
  const Device& device = runtime.current_device();
  const StreamUse use = stream_for_waiting(handle);
  if (&use.stream.device() != &device) {
    fail(
        Status::kInvalidStream,
        "stream is on device {0}, but this thread is on device {1}; call aclrtSetDevice({0}) first",
        use.stream.device().id(), device.id());
  }
  return use;
}

// From a timeout in milliseconds.
inline std::optional<Clock::time_point> deadline_for(int32_t timeout) {
  if (timeout < -1) {
    fail(Status::kInvalidParam, "timeout is {}; it must be milliseconds, or -1 for none", timeout);
  }
  if (timeout == -1) return std::nullopt;
  return Clock::now() + std::chrono::milliseconds(timeout);
}

}  // namespace foothill::api
