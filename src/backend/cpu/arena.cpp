#include "backend/cpu/arena.h"

#include <sanitizer/asan_interface.h>
#include <sys/mman.h>

#include <algorithm>
#include <iterator>
#include <new>

namespace foothill::cpu {
namespace {

// The vendor adds this to every allocation. Here it keeps one's end from being the next one's
// start.
constexpr size_t kPadding = 32;

// Freed pages this near the start of an arena are kept, since programs soon ask for them again.
constexpr size_t kRetained = size_t{64} << 20;

size_t round_down(size_t value, size_t unit) { return value / unit * unit; }
size_t round_up(size_t value, size_t unit) { return round_down(value + unit - 1, unit); }

}  // namespace

Arena::Arena(std::byte* base, size_t size, int granule_bits, std::byte* table)
    : base_(base), granule_bits_(granule_bits), table_(reinterpret_cast<Entry*>(table)) {
  madvise(base, size, MADV_HUGEPAGE);  // only a hint
  add_gap(0, size);
}

std::byte* Arena::allocate(size_t size, Owner owner) {
  const size_t length = padded(size);
  const auto best_fit = gaps_by_length_.lower_bound({length, 0});
  if (best_fit == gaps_by_length_.end()) return nullptr;
  const auto [gap_length, offset] = *best_fit;
  if (!commit(offset + length)) return nullptr;
  if (gap_length > length) add_gap(offset + length, gap_length - length);
  remove_gap(offset, gap_length);

  Entry* entries = table_ + (offset >> granule_bits_);
  for (size_t distance = 0; distance < length >> granule_bits_; ++distance) {
    entries[distance].store((size << kSizeShift) | (uint64_t{owner} << kDistanceBits) | distance,
                            std::memory_order_relaxed);
  }
  ASAN_UNPOISON_MEMORY_REGION(base_ + offset, size);
  return base_ + offset;
}

size_t Arena::retire(size_t offset) {
  const size_t size = locate(offset).after;
  Entry* entries = table_ + (offset >> granule_bits_);
  for (size_t i = 0; i < padded(size) >> granule_bits_; ++i) {
    entries[i].store(0, std::memory_order_relaxed);
  }
  return size;
}

void Arena::reclaim(size_t offset, size_t size) noexcept {
  const size_t length = padded(size);
  ASAN_POISON_MEMORY_REGION(base_ + offset, length);

  size_t begin = offset;
  size_t end = offset + length;
  const auto after = gaps_by_offset_.lower_bound(offset);
  if (after != gaps_by_offset_.begin()) {
    const auto [gap_offset, gap_length] = *std::prev(after);
    if (gap_offset + gap_length == begin) {
      remove_gap(gap_offset, gap_length);
      begin = gap_offset;
    }
  }
  if (after != gaps_by_offset_.end() && after->first == end) {
    end += after->second;
    remove_gap(after->first, after->second);
  }
  try {
    add_gap(begin, end - begin);
  } catch (const std::bad_alloc&) {
    // The addresses are lost, but a free must not fail, least of all when memory is short.
  }

  // Give back the huge pages that this release has emptied.
  const size_t first =
      std::max({round_up(begin, kHugePage), round_down(offset, kHugePage), kRetained});
  const size_t last = std::min(round_down(end, kHugePage), round_up(offset + length, kHugePage));
  if (first < last) madvise(base_ + first, last - first, MADV_DONTNEED);
}

size_t Arena::padded(size_t size) const {
  return round_up(size + kPadding, size_t{1} << granule_bits_);
}

bool Arena::commit(size_t end) {
  const size_t old_end = committed_.load(std::memory_order_relaxed);
  if (end <= old_end) return true;
  end = round_up(end, kHugePage);
  constexpr int kReadWrite = PROT_READ | PROT_WRITE;
  if (mprotect(table_, table_size(end, granule_bits_), kReadWrite) != 0 ||
      mprotect(base_ + old_end, end - old_end, kReadWrite) != 0) {
    return false;
  }
  ASAN_POISON_MEMORY_REGION(base_ + old_end, end - old_end);
  committed_.store(end, std::memory_order_release);
  return true;
}

void Arena::add_gap(size_t offset, size_t length) {
  // The first node waits outside its index until the second exists, so that both change or neither.
  std::map<size_t, size_t> pending = {{offset, length}};
  gaps_by_length_.emplace(length, offset);
  gaps_by_offset_.merge(pending);
}

void Arena::remove_gap(size_t offset, size_t length) {
  gaps_by_offset_.erase(offset);
  gaps_by_length_.erase({length, offset});
}

}  // namespace foothill::cpu
