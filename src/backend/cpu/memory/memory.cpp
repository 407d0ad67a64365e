#include "backend/cpu/memory/memory.h"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <system_error>

#include "core/container.h"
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

size_t physical_memory() {
  return static_cast<size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
}

size_t allowed_capacity(size_t wanted) {
  // The reservation is up to 13 times the capacity, and must leave the program some of `ulimit -v`.
  rlimit address_space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &address_space);
  return std::max(kHugePage, std::min<size_t>(
                                 {wanted, address_space.rlim_cur / 16, Arena::kMaxAllocation / 2}));
}

// The arenas come first, then their tables.
size_t table_offset(size_t index, size_t arena_size) {
  size_t offset = kSizeClasses.size() * arena_size;
  for (size_t i = 0; i < index; ++i) {
    offset += std::max(kHugePage, Arena::table_size(arena_size, kSizeClasses[i].granule_bits));
  }
  return offset;
}

}  // namespace

// Valgrind, and Arm kernels with 39-bit addresses, grant less than a large machine would ask for.
Memory::Reservation Memory::reserve(size_t wanted) {
  for (size_t capacity = allowed_capacity(std::max(wanted, physical_memory()));; capacity /= 2) {
    // Twice the capacity leaves room for fragmentation.
    const auto arena_bits = static_cast<int>(std::bit_width(2 * capacity - 1));
    const size_t size = table_offset(kArenaCount, size_t{1} << arena_bits) + kHugePage;
    void* range =
        mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (range != MAP_FAILED) {
      const size_t to_huge_page = -reinterpret_cast<uintptr_t>(range) % kHugePage;
      return {static_cast<std::byte*>(range) + to_huge_page, capacity, arena_bits};
    }
    if (capacity < 2 * kHugePage) {
      fail(Status::kOutOfHostMemory, "cannot reserve {} bytes of addresses for device memory: {}",
           size, std::generic_category().message(errno));
    }
  }
}

Memory::Memory(Reservation reservation)
    : capacity_(reservation.capacity),
      arena_bits_(reservation.arena_bits),
      base_(reservation.base),
      arenas_{make_arena(0), make_arena(1), make_arena(2)} {}

Arena Memory::make_arena(size_t index) const {
  return {base_ + index * arena_size(), arena_size(), kSizeClasses[index].granule_bits,
          base_ + table_offset(index, arena_size())};
}

size_t Memory::natural_size() const {
  return std::min(
      {capacity_, physical_memory(), static_cast<size_t>(ContainerLimits::read().memory)});
}

std::byte* Memory::allocate(size_t size, Owner owner) {
  if (size > capacity_) return nullptr;
  size_t index = 0;
  while (size >= kSizeClasses[index].below) ++index;
  const std::lock_guard lock(mutex_);
  return arenas_[index].allocate(size, owner);
}

size_t Memory::retire(std::byte* address) {
  const size_t offset = offset_of(address);
  return arenas_[offset >> arena_bits_].retire(offset & (arena_size() - 1));
}

void Memory::reclaim(std::byte* address, size_t size) {
  const size_t offset = offset_of(address);
  const std::lock_guard lock(mutex_);
  arenas_[offset >> arena_bits_].reclaim(offset & (arena_size() - 1), size);
}

}  // namespace foothill::cpu
