#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <utility>

#include "plan/backend.h"

namespace foothill::cpu {

inline constexpr size_t kHugePage = size_t{2} << 20;

// Hands out runs of equal granules from a reserved address range. A table with an entry for each
// granule leads from any address to its allocation, with no lock.
class Arena {
 public:
  // Neither range is accessible yet. `table` has room for table_size(size, granule_bits) bytes.
  Arena(std::byte* base, size_t size, int granule_bits, std::byte* table);

  static size_t table_size(size_t size, int granule_bits) {
    return (size >> granule_bits) * sizeof(Entry);
  }

  [[nodiscard]] Location locate(size_t offset) const {
    if (offset >= committed_.load(std::memory_order_acquire)) return {Location::Kind::kUnallocated};
    const size_t granule = offset >> granule_bits_;
    const uint64_t entry = table_[granule].load(std::memory_order_relaxed);
    const size_t size = entry >> kSizeShift;
    const size_t before = offset - ((granule - (entry & kDistanceMask)) << granule_bits_);
    // One past the end still belongs to the allocation, as pointers do.
    if (size == 0 || before > size) return {Location::Kind::kUnallocated};
    const auto owner = static_cast<Owner>((entry >> kDistanceBits) & kOwnerMask);
    return {Location::Kind::kAllocation, owner, before, size - before};
  }

  // The caller serialises these two. Null if there is no room.
  std::byte* allocate(size_t size, Owner owner);
  void reclaim(size_t offset, size_t size) noexcept;

  size_t retire(size_t offset);

  // The largest allocation that an entry can describe, with huge pages as granules.
  static constexpr size_t kMaxAllocation = kHugePage << 19;

 private:
  // The allocation's size in bytes, its owner, and how many granules back it starts. 0 for a free
  // granule.
  using Entry = std::atomic<uint64_t>;
  static constexpr int kDistanceBits = 19;
  static constexpr int kSizeShift = kDistanceBits + 5;
  static constexpr uint64_t kOwnerMask = 31;
  static constexpr uint64_t kDistanceMask = (uint64_t{1} << kDistanceBits) - 1;

  [[nodiscard]] size_t padded(size_t size) const;
  bool commit(size_t end);
  bool make_writable(size_t begin, size_t end);
  void give_back(size_t gap_begin, size_t gap_end, size_t begin, size_t end);
  using GapNodes = std::pair<std::map<size_t, size_t>::node_type,
                             std::set<std::pair<size_t, size_t>>::node_type>;
  void add_gap(size_t offset, size_t length, GapNodes nodes = {});
  GapNodes remove_gap(size_t offset, size_t length);

  std::byte* base_;
  int granule_bits_;
  Entry* table_;
  std::atomic<size_t> committed_ = 0;  // it only grows, so a stale address never faults
  size_t first_read_only_ = SIZE_MAX;  // no committed page before it has lost its write access
  std::map<size_t, size_t> gaps_by_offset_;
  std::set<std::pair<size_t, size_t>> gaps_by_length_;
};

}  // namespace foothill::cpu
