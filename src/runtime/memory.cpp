#include "runtime/memory.h"

#include <memory>

#include "runtime/capture.h"
#include "runtime/faults.h"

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

Location check_free(const Backend& backend, Heap heap, const void* address) {
  const Location location = backend.locate(address);
  if (location.kind == Location::Kind::kUnallocated) {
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
  return location;
}

// Its bytes are used again once its last holder lets go.
struct RetiredBlock {
  RetiredBlock(Backend& owner, std::byte* start) : backend(owner), address(start) {}
  RetiredBlock(const RetiredBlock&) = delete;
  RetiredBlock& operator=(const RetiredBlock&) = delete;
  ~RetiredBlock() {
    if (size > 0) backend.reclaim(address, size);
  }

  Backend& backend;
  std::byte* address;
  size_t size = 0;  // until it is retired
};

void free_in(Heap heap, Runtime& runtime, void* address) {
  Backend& backend = runtime.backend();
  announce<&Observer::asked_to_free>(reinterpret_cast<uintptr_t>(address));
  check_free(backend, heap, address);
  const auto block = std::make_shared<RetiredBlock>(backend, static_cast<std::byte*>(address));
  const Schedule schedule;
  schedule->advance_unheld();
  const Location location = check_free(backend, heap, address);  // another thread may be first
  schedule->keep_for_queued_work(block);
  keep_for_graphs(schedule, block->address, location.after, block);
  block->size = runtime.owning_device(location.owner).retire(block->address);
  announce<&Observer::freed>(
      Allocation{reinterpret_cast<uintptr_t>(address), block->size, location.owner});
}

}  // namespace

void* allocate_on(Device& device, size_t size) {
  Faults::count_allocation(size);
  std::byte* address = making_room([&] { return device.allocate(size); });
  announce<&Observer::allocated>(
      Allocation{reinterpret_cast<uintptr_t>(address), size, device.id()});
  return address;
}

void free_on_device(Runtime& runtime, void* address) { free_in(kDeviceHeap, runtime, address); }

void free_pinned(Runtime& runtime, void* address) { free_in(kPinnedHeap, runtime, address); }

void unmap(Backend& backend, void* address) {
  const auto begin = reinterpret_cast<uintptr_t>(address);
  announce<&Observer::asked_to_free>(begin);
  const Location location = backend.locate(address);
  if (location.kind == Location::Kind::kMapping) Schedule()->advance_all(nullptr);
  const size_t size = backend.virtual_memory().unmap(static_cast<std::byte*>(address));
  announce<&Observer::freed>(Allocation{begin, size, location.owner});
}

}  // namespace foothill
