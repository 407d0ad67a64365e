#pragma once

#include <sys/types.h>

#include <atomic>
#include <cstddef>
#include <map>
#include <memory>
#include <set>
#include <shared_mutex>
#include <tuple>

#include "plan/backend.h"

namespace foothill::cpu {

// Virtual memory on the CPU: physical blocks are parts of one file in memory.
class MappedFile final : public VirtualMemory {
 public:
  std::byte* reserve(size_t size, size_t alignment) override;
  void release(std::byte* address) override;
  std::unique_ptr<PhysicalMemory> allocate_physical(size_t size, Owner device) override;
  void map(std::byte* address, size_t size, std::shared_ptr<const PhysicalMemory> memory,
           size_t offset) override;
  size_t unmap(std::byte* address) override;

  [[nodiscard]] Location locate(const void* address) const {
    return in_use_.load(std::memory_order_acquire) ? look_up(address)
                                                   : Location{Location::Kind::kHost};
  }

 private:
  // A released range is kept for a later one, so that a stale address is never taken for the
  // host's.
  struct Range {
    size_t size;
    size_t reserved;  // 0 once released
  };

  struct Mapping {
    size_t size;
    std::shared_ptr<const PhysicalMemory> memory;
  };

  // Adjacent mappings of one device, which count as one allocation.
  struct Run {
    size_t size;
    Owner owner;
  };

  using Runs = std::map<std::byte*, Run, std::less<>>;

  [[nodiscard]] Location look_up(const void* address) const;
  void join_with_next(Runs::iterator run);

  mutable std::shared_mutex mutex_;
  std::atomic<bool> in_use_ = false;
  int file_ = -1;
  off_t file_size_ = 0;  // it only grows; a freed block becomes a hole
  std::map<std::byte*, Range, std::less<>> ranges_;
  // Each released range's size, the zero bits that its address ends in, and that address.
  std::set<std::tuple<size_t, int, std::byte*>> released_;
  std::map<std::byte*, Mapping, std::less<>> mappings_;
  Runs runs_;
};

}  // namespace foothill::cpu
