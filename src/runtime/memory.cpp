#include "runtime/memory.h"

namespace foothill {
namespace {

struct Heap {
  bool pinned;
  const char* argument;
  const char* source;
};

constexpr Heap kDeviceHeap = {false, "devPtr", "aclrtMalloc"};
constexpr Heap kPinnedHeap = {true, "hostPtr", "aclrtMallocHost"};

const char* kind_of(const Location& location) {
  if (location.kind == Location::Kind::kHost) return "host memory of the program's own";
  if (location.kind == Location::Kind::kMapping) return "mapped memory, for aclrtUnmapMem";
  return location.on_host() ? "pinned host memory, for aclrtFreeHost"
                            : "device memory, for aclrtFree";
}

Owner check_free(const Schedule& schedule, const Backend& backend, Heap heap, const void* address) {
  const Location location = backend.locate(address);
  if (location.kind == Location::Kind::kUnallocated || schedule->is_deferred(address)) {
    fail(Status::kInvalidParam,
         "{} is {}, which is not a live allocation: it was already freed, or did not come from {}",
         heap.argument, address, heap.source);
  }
  if (location.kind != Location::Kind::kAllocation || location.on_host() != heap.pinned) {
    fail(Status::kInvalidParam, "{} is {}, which is {}; it must come from {}", heap.argument,
         address, kind_of(location), heap.source);
  }
  if (location.before != 0) {
    fail(Status::kInvalidParam,
         "{} is {}, {} bytes into an allocation; it must be the address that {} gave",
         heap.argument, address, location.before, heap.source);
  }
  return location.owner;
}

void free_in(Heap heap, Runtime& runtime, void* address) {
  Backend& backend = runtime.backend();
  const Schedule schedule;
  check_free(schedule, backend, heap, address);
  const bool finished = schedule->advance_all(nullptr, Patience::for_work());
  const Owner owner = check_free(schedule, backend, heap, address);  // another thread may be first
  Device* device = heap.pinned ? nullptr : &runtime.owning_device(owner);
  const auto release = [&backend, device, start = static_cast<std::byte*>(address)] {
    if (device != nullptr) {
      device->release(start);
    } else {
      backend.release(start);
    }
  };
  if (finished) return release();
  schedule->defer(address, release);
}

}  // namespace

std::byte* allocate_pinned(Backend& backend, size_t size) {
  std::byte* address = backend.allocate(size, kPinnedHost);
  if (address == nullptr) {
    fail(Status::kOutOfDeviceMemory, "size is {} bytes, and the host cannot supply such a block",
         size);
  }
  return address;
}

void free_on_device(Runtime& runtime, void* address) { free_in(kDeviceHeap, runtime, address); }

void free_pinned(Runtime& runtime, void* address) { free_in(kPinnedHeap, runtime, address); }

void unmap(Backend& backend, void* address) {
  if (backend.locate(address).kind == Location::Kind::kMapping) Schedule()->advance_all(nullptr);
  backend.virtual_memory().unmap(static_cast<std::byte*>(address));
}

}  // namespace foothill
