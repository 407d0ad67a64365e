#include "backend/cpu/memory/arena.h"

#include <sanitizer/asan_interface.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <algorithm>
#include <iterator>
#include <new>

namespace foothill::cpu {
namespace {

// The vendor adds this to every allocation. Here it keeps one's end from being the next one's
// start.
constexpr size_t kPadding = 32;

// Freed pages this near the start of an arena are kept, since programs soon ask for them again.
// Under `ulimit -d` it is fewer.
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
  if (!make_writable(offset, offset + length) || !commit(offset + length)) {
    give_back(offset, offset + gap_length, offset, offset + length);
    return nullptr;
  }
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
  GapNodes neighbour;
  const auto after = gaps_by_offset_.lower_bound(offset);
  if (after != gaps_by_offset_.begin()) {
    const auto [gap_offset, gap_length] = *std::prev(after);
    if (gap_offset + gap_length == begin) {
      neighbour = remove_gap(gap_offset, gap_length);
      begin = gap_offset;
    }
  }
  if (after != gaps_by_offset_.end() && after->first == end) {
    end += after->second;
    neighbour = remove_gap(after->first, after->second);
  }
  try {
    add_gap(begin, end - begin, std::move(neighbour));
  } catch (const std::bad_alloc&) {
    // This block's addresses are lost, but a free must not fail, least of all when memory is short.
  }
  give_back(begin, end, offset, offset + length);
}

// Gives the system those huge pages of a range that lie wholly in the gap around it.
void Arena::give_back(size_t gap_begin, size_t gap_end, size_t begin, size_t end) {
  size_t first = std::max(round_up(gap_begin, kHugePage), round_down(begin, kHugePage));
  const size_t last = std::min({round_down(gap_end, kHugePage), round_up(end, kHugePage),
                                committed_.load(std::memory_order_relaxed)});
  if (last <= std::max(first, kHugePage)) return;
  rlimit data_limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_DATA, &data_limit);
  const size_t retained =
      std::clamp(round_down(data_limit.rlim_cur / 64, kHugePage), kHugePage, kRetained);
  first = std::max(first, retained);
  if (first >= last) return;
  madvise(base_ + first, last - first, MADV_DONTNEED);
  if (data_limit.rlim_cur == RLIM_INFINITY) return;
  // `ulimit -d` counts every writable page, whether or not it holds memory.
  mprotect(base_ + first, last - first, PROT_READ);
  first_read_only_ = std::min(first_read_only_, first);
}

bool Arena::make_writable(size_t begin, size_t end) {
  const size_t first = std::max(round_down(begin, kHugePage), first_read_only_);
  const size_t last =
      std::min(round_up(end, kHugePage), committed_.load(std::memory_order_relaxed));
  return first >= last || mprotect(base_ + first, last - first, PROT_READ | PROT_WRITE) == 0;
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

// With the nodes of a gap that was removed, it needs no memory and cannot fail.
void Arena::add_gap(size_t offset, size_t length, GapNodes nodes) {
  if (auto& [by_offset, by_length] = nodes; by_offset) {
    by_offset.key() = offset;
    by_offset.mapped() = length;
    by_length.value() = {length, offset};
    gaps_by_offset_.insert(std::move(by_offset));
    gaps_by_length_.insert(std::move(by_length));
    return;
  }
  // The first node waits outside its index until the second exists, so that both change or neither.
  std::map<size_t, size_t> pending = {{offset, length}};
  gaps_by_length_.emplace(length, offset);
  gaps_by_offset_.merge(pending);
}

Arena::GapNodes Arena::remove_gap(size_t offset, size_t length) {
  return {gaps_by_offset_.extract(offset), gaps_by_length_.extract({length, offset})};
}

}  // namespace foothill::cpu
