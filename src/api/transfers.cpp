// Copies and fills, at once or on a stream.
#include "api/transfers.h"

#include <optional>

#include "api/objections.h"
#include "api/runtime_handles.h"
#include "runtime/work.h"

using namespace foothill;
using namespace foothill::api;

namespace {

// Each of these gives nothing if there are no bytes to write.
using Request = std::optional<Transfer>;
using OnStream = std::optional<aclrtStream>;  // nothing for a call that works at once

std::optional<Description::Direction> direction_of(int kind) {
  if (kind == ACL_MEMCPY_DEFAULT) return std::nullopt;
  return {{.to_host = kind == ACL_MEMCPY_HOST_TO_HOST || kind == ACL_MEMCPY_DEVICE_TO_HOST,
           .from_host = kind == ACL_MEMCPY_HOST_TO_HOST || kind == ACL_MEMCPY_HOST_TO_DEVICE}};
}

// Before the sizes are checked, so that the checker sees the copies that are refused too.
void show_observers(Request& request, OnStream stream, int kind = ACL_MEMCPY_DEFAULT) {
  if (!request || !Observers::any()) return;
  request->describe(direction_of(kind));
  StreamId id;
  if (stream) {
    const Stream* found = *stream != nullptr ? Table<Stream>::find(*stream)
                                             : &runtime.current_context().default_stream;
    if (found != nullptr) id = found->id();
  }
  announce<&Observer::requested>(*request->description, id);
}

// Foothill goes by the pointers, but a chip goes by the kind.
void seek_objection_to_kind(const Request& request, int kind) {
  if (!request || !runtime.plan_settings().seeks_objections || kind == ACL_MEMCPY_DEFAULT) return;
  const Location to = request->backend->locate(request->to);
  const Location from = request->backend->locate(request->from);
  const auto [to_host, from_host] = *direction_of(kind);
  if (to.kind == Location::Kind::kUnallocated || from.kind == Location::Kind::kUnallocated ||
      (to.on_host() == to_host && from.on_host() == from_host)) {
    return;
  }
  const auto name = [](bool source, bool target) {
    return fmt::format("ACL_MEMCPY_{}_TO_{}", source ? "HOST" : "DEVICE",
                       target ? "HOST" : "DEVICE");
  };
  raise_objection({Status::kInvalidRuntimeParam, "kind",
                   fmt::format("kind is {}; for these pointers, a chip takes only {}",
                               name(from_host, to_host), name(from.on_host(), to.on_host())),
                   "vllm-project/vllm-ascend#1007"});
}

void check_count(size_t count, size_t most, const char* name) {
  if (count > most) {
    fail(Status::kInvalidParam, "count is {}; it may not exceed {}, which is {}", count, name,
         most);
  }
}

Request copy_of(void* dst, const void* src, size_t width, size_t height, int kind) {
  Backend& backend = runtime.current_device().backend();
  require_enumerator(kind, ACL_MEMCPY_DEFAULT, "kind", "aclrtMemcpyKind");
  if (width == 0 || height == 0) return std::nullopt;
  require_pointer(Status::kInvalidParam, dst, "dst", "host or device memory");
  require_pointer(Status::kInvalidParam, src, "src", "host or device memory");
  return Transfer{.backend = &backend,
                  .to = static_cast<std::byte*>(dst),
                  .from = static_cast<const std::byte*>(src),
                  .width = width,
                  .height = height};
}

Request flat_copy(void* dst, size_t dest_max, const void* src, size_t count, int kind,
                  OnStream stream = std::nullopt) {
  Request copy = copy_of(dst, src, count, 1, kind);
  show_observers(copy, stream, kind);
  seek_objection_to_kind(copy, kind);
  check_count(count, dest_max, "destMax");
  return copy;
}

Request pitched_copy(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                     size_t height, int kind, OnStream stream = std::nullopt) {
  Request copy = copy_of(dst, src, width, height, kind);
  if (!copy) return copy;
  if (width > dpitch || width > spitch) {
    fail(Status::kInvalidParam, "width is {}; it may exceed neither dpitch ({}) nor spitch ({})",
         width, dpitch, spitch);
  }
  copy->to_pitch = dpitch;
  copy->from_pitch = spitch;
  show_observers(copy, stream, kind);
  seek_objection_to_kind(copy, kind);
  return copy;
}

Request fill_of(void* address, size_t max_count, int32_t value, size_t count,
                OnStream stream = std::nullopt) {
  Backend& backend = runtime.current_device().backend();
  if (count == 0) return std::nullopt;
  require_pointer(Status::kInvalidParam, address, "devPtr", "host or device memory");
  Request fill = Transfer{.backend = &backend,
                          .to = static_cast<std::byte*>(address),
                          .width = count,
                          .value = static_cast<uint8_t>(value)};
  show_observers(fill, stream);
  check_count(count, max_count, "maxCount");
  return fill;
}

Transfer::Ends checked(const Transfer& transfer) {
  const Transfer::Ends ends = transfer.check();
  const Owner to = ends.to.owner;
  const Owner from = ends.from.owner;
  if (!ends.to.on_host() && !ends.from.on_host() && !runtime.owning_device(to).reaches(from) &&
      !runtime.owning_device(from).reaches(to)) {
    fail(Status::kInvalidParam,
         "src is on device {} and dst on device {}; call aclrtDeviceEnablePeerAccess first", from,
         to);
  }
  return ends;
}

void run_now(const Request& request) {
  check_immediate_transfer_allowed();
  if (!request) return;
  checked(*request);
  if (request->description != nullptr)
    announce<&Observer::submitted>(request->description, StreamId());
  request->run(*request->backend);
}

void run_on(aclrtStream stream, const Request& request) {
  const StreamUse use = stream_for_work(stream);
  if (!request) return;
  const Transfer::Ends ends = checked(*request);
  if (request->from != nullptr && ends.to.on_host() && ends.from.on_host()) {
    fail(Status::kNotSupported,
         "dst ({}) and src ({}) are both host memory; a stream copies only to or from a device, so "
         "use aclrtMemcpy",
         static_cast<const void*>(request->to), static_cast<const void*>(request->from));
  }
  submit(use, *request, ends);
}

}  // namespace

void foothill::api::copy_on_stream(aclrtStream stream, void* dst, const void* src, size_t count) {
  run_on(stream, flat_copy(dst, count, src, count, ACL_MEMCPY_DEFAULT, stream));
}

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count,
                     aclrtMemcpyKind kind) {
  const int way = kind;
  return guard(__func__, [&] { run_now(flat_copy(dst, destMax, src, count, way)); });
}

aclError aclrtMemcpyAsync(void* dst, size_t destMax, const void* src, size_t count,
                          aclrtMemcpyKind kind, aclrtStream stream) {
  const int way = kind;
  return guard(__func__, [&] { run_on(stream, flat_copy(dst, destMax, src, count, way, stream)); });
}

aclError aclrtMemcpy2d(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                       size_t height, aclrtMemcpyKind kind) {
  const int way = kind;
  return guard(__func__,
               [&] { run_now(pitched_copy(dst, dpitch, src, spitch, width, height, way)); });
}

aclError aclrtMemcpy2dAsync(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                            size_t height, aclrtMemcpyKind kind, aclrtStream stream) {
  const int way = kind;
  return guard(__func__, [&] {
    run_on(stream, pitched_copy(dst, dpitch, src, spitch, width, height, way, stream));
  });
}

aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count) {
  return guard(__func__, [&] { run_now(fill_of(devPtr, maxCount, value, count)); });
}

aclError aclrtMemsetAsync(void* devPtr, size_t maxCount, int32_t value, size_t count,
                          aclrtStream stream) {
  return guard(__func__, [&] { run_on(stream, fill_of(devPtr, maxCount, value, count, stream)); });
}
