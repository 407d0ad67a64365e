#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <mutex>

#include "backend/cpu/memory/arena.h"
#include "plan/backend.h"

namespace foothill::cpu {

// Device memory: one reserved address range, cut into arenas for small, medium and large blocks.
// The range is never given back.
class Memory {
 public:
  // It makes room for the machine's memory, or for `wanted` bytes if that is more.
  explicit Memory(size_t wanted) : Memory(reserve(wanted)) {}

  // The machine's memory, as far as a container and the reserved range allow.
  [[nodiscard]] size_t natural_size() const;

  std::byte* allocate(size_t size, Owner owner);
  size_t retire(std::byte* address);
  void reclaim(std::byte* address, size_t size);

  [[nodiscard]] bool contains(const void* address) const {
    return offset_of(address) >> arena_bits_ < kArenaCount;
  }
  [[nodiscard]] Location locate(const void* address) const {
    if (!contains(address)) return {Location::Kind::kHost};
    const size_t offset = offset_of(address);
    return arenas_[offset >> arena_bits_].locate(offset & (arena_size() - 1));
  }

 private:
  static constexpr size_t kArenaCount = 3;

  struct Reservation {
    std::byte* base;
    size_t capacity;
    int arena_bits;
  };

  static Reservation reserve(size_t wanted);
  explicit Memory(Reservation reservation);

  [[nodiscard]] size_t offset_of(const void* address) const {
    return reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(base_);
  }
  [[nodiscard]] size_t arena_size() const { return size_t{1} << arena_bits_; }
  [[nodiscard]] Arena make_arena(size_t index) const;

  size_t capacity_;
  int arena_bits_;
  std::byte* base_;
  std::array<Arena, kArenaCount> arenas_;
  std::mutex mutex_;
};

}  // namespace foothill::cpu
