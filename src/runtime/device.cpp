#include "runtime/device.h"

#include <cstdint>

#include "core/error.h"

namespace foothill {
namespace {

void check_range(const Backend& backend, const char* name, const void* address, size_t size) {
  const Location location = backend.locate(address);
  if (location.kind == Location::Kind::kUnallocated) {
    fail(Status::kInvalidParam,
         "{} is {}, which is in no live allocation: that device memory was freed, or never "
         "allocated",
         name, address);
  }
  if (location.kind == Location::Kind::kAllocation && size > location.after) {
    fail(Status::kInvalidParam,
         "count is {}, but {} has only {} bytes left in its allocation of {} bytes", size, name,
         location.after, location.before + location.after);
  }
  if (size > PTRDIFF_MAX) {
    fail(Status::kInvalidParam, "count is {}; it must be under 2^63", size);
  }
}

[[noreturn]] void refuse_free(const void* address, const Location& location) {
  if (location.kind == Location::Kind::kHost) {
    fail(Status::kInvalidParam, "devPtr is {}, which is host memory; it must come from aclrtMalloc",
         address);
  }
  if (location.before != 0) {
    fail(Status::kInvalidParam,
         "devPtr is {}, {} bytes into an allocation; it must be the address that aclrtMalloc gave",
         address, location.before);
  }
  fail(Status::kInvalidParam,
       "devPtr is {}, which is not a live allocation: it was already freed, or did not come from "
       "aclrtMalloc",
       address);
}

}  // namespace

void Device::attach(Stream& stream) {
  const std::lock_guard lock(mutex_);
  streams_.insert(&stream);
}

void Device::detach(Stream& stream) {
  const std::lock_guard lock(mutex_);
  streams_.erase(&stream);
}

void Device::synchronize() {
  default_stream_.synchronize();
  const std::lock_guard lock(mutex_);
  for (Stream* stream : streams_) stream->synchronize();
}

void Device::free(void* address) {
  const Location location = backend_.locate(address);
  if (location.kind != Location::Kind::kAllocation || location.before != 0) {
    refuse_free(address, location);
  }
  synchronize();  // clients free memory that queued work still uses
  if (!backend_.release(static_cast<std::byte*>(address))) refuse_free(address, location);
}

void Device::copy(void* destination, const void* source, size_t size) {
  check_range(backend_, "dst", destination, size);
  check_range(backend_, "src", source, size);
  backend_.copy(destination, source, size);
}

}  // namespace foothill
