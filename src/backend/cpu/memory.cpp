#include "backend/cpu/memory.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <system_error>

#include "core/error.h"

namespace foothill::cpu {
namespace {

struct SizeClass {
  int granule_bits;
  size_t below;
};

// Blocks of a page or more start on a page: with other offsets, a load from one tensor can be held
// up by a store to another whose address ends alike.
constexpr std::array<SizeClass, 3> kSizeClasses = {
    {{8, 4096}, {12, 4 * kHugePage}, {21, SIZE_MAX}}};

size_t device_capacity() {
  const auto physical = static_cast<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  // The arenas reserve up to 12 times the capacity, which has to fit under `ulimit -v`.
  rlimit address_space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &address_space);
  return std::max(kHugePage, std::min<size_t>({physical, address_space.rlim_cur / 16,
                                               Arena::kMaxAllocation / 2}));
}

std::byte* reserve(size_t size) {
  void* range = mmap(nullptr, size + kHugePage, PROT_NONE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (range == MAP_FAILED) {  // NOLINT(performance-no-int-to-ptr): the system's own constant
    fail(Status::kOutOfHostMemory, "cannot reserve {} bytes of addresses for device memory: {}",
         size, std::generic_category().message(errno));
  }
  return static_cast<std::byte*>(range) + -reinterpret_cast<uintptr_t>(range) % kHugePage;
}

}  // namespace

Memory::Memory()
    : capacity_(device_capacity()),
      arena_bits_(static_cast<int>(std::bit_width(2 * capacity_ - 1))),  // room for fragmentation
      base_(reserve(kArenaCount << arena_bits_)),
      arenas_{make_arena(0), make_arena(1), make_arena(2)} {}

Arena Memory::make_arena(size_t index) const {
  const int granule_bits = kSizeClasses[index].granule_bits;
  return {base_ + index * arena_size(), arena_size(), granule_bits,
          reserve(Arena::table_size(arena_size(), granule_bits))};
}

std::byte* Memory::allocate(size_t size) {
  const std::lock_guard lock(mutex_);
  if (size > capacity_ - used_) {
    fail(Status::kOutOfDeviceMemory, "size is {} bytes, but the device has {} bytes free, of {}",
         size, capacity_ - used_, capacity_);
  }
  size_t index = 0;
  while (size >= kSizeClasses[index].below) ++index;
  std::byte* address = arenas_[index].allocate(size);
  if (address == nullptr) {
    fail(
        Status::kOutOfDeviceMemory,
        "size is {} bytes, and the host cannot supply such a block; the device has {} bytes in use",
        size, used_);
  }
  used_ += size;
  return address;
}

bool Memory::release(std::byte* address) {
  const std::lock_guard lock(mutex_);
  const Location location = locate(address);
  if (location.kind != Location::Kind::kAllocation || location.before != 0) return false;
  used_ -= location.after;
  const size_t offset = offset_of(address);
  arenas_[offset >> arena_bits_].release(offset & (arena_size() - 1), location.after);
  return true;
}

}  // namespace foothill::cpu
