#include "observe/guarded_pinned_memory.h"

#include <sys/mman.h>

#include <algorithm>

namespace foothill::observe {

// Opens the blocks of some addresses for as long as it lives.
class GuardedPinnedMemory::Opening {
 public:
  template <class Pointers>
  Opening(const GuardedPinnedMemory& memory, const Pointers& addresses) : memory_(memory) {
    const auto is_pinned = [&](const void* address) {
      return memory.real_.locate(address).owner == kPinnedHost;
    };
    if (std::ranges::none_of(addresses, is_pinned)) return;
    opened_.reserve(std::size(addresses));
    const std::lock_guard lock(memory.mutex_);
    for (const void* address : addresses) {
      Block* block = memory.block_at(reinterpret_cast<uintptr_t>(address));
      if (block == nullptr) continue;
      opened_.push_back(block->begin);
      if (block->users++ == 0 && !block->guards.empty()) memory.protect(*block);
    }
  }
  Opening(const Opening&) = delete;
  Opening& operator=(const Opening&) = delete;

  ~Opening() {
    if (opened_.empty()) return;
    const std::lock_guard lock(memory_.mutex_);
    for (const uintptr_t begin : opened_) {
      Block* block = memory_.block_at(begin);
      if (block != nullptr && --block->users == 0 && !block->guards.empty())
        memory_.protect(*block);
    }
  }

 private:
  const GuardedPinnedMemory& memory_;
  std::vector<uintptr_t> opened_;
};

// A system call fails on a guarded page, and raises no signal. So a page that holds other bytes too
// is left open: they may be another slot of a staging buffer, which is being filled from a file.
std::optional<GuardedPinnedMemory::Guard> GuardedPinnedMemory::guard(const Region& region,
                                                                     bool is_written,
                                                                     bool is_rounded_up) {
  constexpr size_t kMostGuards = 16;
  const std::lock_guard lock(mutex_);
  Block* block = block_at(region.begin());
  if (block == nullptr || region.run_count() > 1 || block->guards.size() == kMostGuards)
    return std::nullopt;
  const bool is_rest_padding = is_rounded_up && region.begin() == block->begin &&
                               region.end() - region.begin() > block->size / 2;
  const bool has_last_page = is_rest_padding || region.end() == block->begin + block->size;
  const Guard guard = {whole_pages(region.begin()),
                       has_last_page ? whole_pages(region.end()) : region.end() / page_ * page_,
                       is_written, ++last_id_};
  if (guard.begin >= guard.end) return std::nullopt;
  block->guards.push_back(guard);
  protect(*block);
  return guard;
}

void GuardedPinnedMemory::lift(const Guard& guard) {
  const std::lock_guard lock(mutex_);
  Block* block = block_at(guard.begin);
  const auto is_it = [&](const Guard& other) { return other.id == guard.id; };
  if (block != nullptr && std::erase_if(block->guards, is_it) > 0) protect(*block);
}

// A child of fork has one thread, and may have been left the lock by another.
std::optional<bool> GuardedPinnedMemory::is_readable(uintptr_t address) {
  std::unique_lock lock(mutex_, std::defer_lock);
  if (getpid() == process_) lock.lock();
  const Block* block = block_at(address);
  if (block == nullptr) return std::nullopt;
  return std::ranges::none_of(block->guards, [&](const Guard& guard) {
    return guard.stops_reads && address >= guard.begin && address < guard.end;
  });
}

void GuardedPinnedMemory::let_pass(uintptr_t address) {
  std::unique_lock lock(mutex_, std::defer_lock);
  if (getpid() == process_) lock.lock();
  Block* block = block_at(address);
  if (block == nullptr) return;
  std::erase_if(block->guards,
                [&](const Guard& guard) { return address >= guard.begin && address < guard.end; });
  protect(*block);
}

std::byte* GuardedPinnedMemory::allocate(size_t size, Owner owner) {
  if (owner != kPinnedHost) return real_.allocate(size, owner);
  std::byte* real = real_.allocate(whole_pages(size) + page_, owner);
  if (real == nullptr) return nullptr;
  const uintptr_t begin = whole_pages(reinterpret_cast<uintptr_t>(real));
  try {
    const std::lock_guard lock(mutex_);
    blocks_.emplace(begin, Block{begin, size, real});
  } catch (const std::bad_alloc&) {
    real_.reclaim(real, real_.retire(real));
    return nullptr;
  }
  return reinterpret_cast<std::byte*>(begin);
}

size_t GuardedPinnedMemory::retire(std::byte* address) {
  const std::lock_guard lock(mutex_);
  Block* block = block_at(reinterpret_cast<uintptr_t>(address));
  if (block == nullptr) return real_.retire(address);
  if (!std::exchange(block->guards, {}).empty()) protect(*block);
  real_.retire(block->real);
  return block->size;
}

void GuardedPinnedMemory::reclaim(std::byte* address, size_t size) {
  std::unique_lock lock(mutex_);
  if (const auto block = blocks_.extract(reinterpret_cast<uintptr_t>(address))) {
    address = block.mapped().real;
    size = whole_pages(size) + page_;
  }
  lock.unlock();
  real_.reclaim(address, size);
}

Location GuardedPinnedMemory::locate(const void* address) const {
  const Location location = real_.locate(address);
  if (location.owner != kPinnedHost) return location;
  const auto at = reinterpret_cast<uintptr_t>(address);
  const std::lock_guard lock(mutex_);
  const auto found = blocks_.find(whole_pages(at - location.before));
  if (found == blocks_.end() || at - found->first > found->second.size)
    return {Location::Kind::kUnallocated};
  return {location.kind, kPinnedHost, at - found->first, found->first + found->second.size - at};
}

bool GuardedPinnedMemory::may_hold_zero(const std::byte* data, int64_t count, int64_t size) const {
  const Opening opening(*this, std::array{data});
  return real_.may_hold_zero(data, count, size);
}

void GuardedPinnedMemory::copy(void* destination, const void* source, size_t size) {
  const Opening opening(*this, std::array<const void*, 2>{destination, source});
  real_.copy(destination, source, size);
}

void GuardedPinnedMemory::copy_rows(std::byte* destination, size_t destination_pitch,
                                    const std::byte* source, size_t source_pitch, size_t width,
                                    size_t height) {
  const Opening opening(*this, std::array<const void*, 2>{destination, source});
  real_.copy_rows(destination, destination_pitch, source, source_pitch, width, height);
}

void GuardedPinnedMemory::fill(void* destination, uint8_t value, size_t size) {
  const Opening opening(*this, std::array{destination});
  real_.fill(destination, value, size);
}

void GuardedPinnedMemory::run(std::span<const Step> steps, Addresses addresses) {
  const Opening opening(*this, addresses);
  real_.run(steps, addresses);
}

GuardedPinnedMemory::Block* GuardedPinnedMemory::block_at(uintptr_t address) const {
  const auto after = blocks_.upper_bound(address);
  if (after == blocks_.begin()) return nullptr;
  Block& block = std::prev(after)->second;
  return address - block.begin < whole_pages(block.size) ? &block : nullptr;
}

// If the system refuses a guard, a mistake goes unseen, and that is all.
void GuardedPinnedMemory::protect(const Block& block) const {
  const auto set = [](uintptr_t begin, size_t size, int access) {
    mprotect(reinterpret_cast<void*>(begin), size, access);
  };
  set(block.begin, whole_pages(block.size), PROT_READ | PROT_WRITE);
  if (block.users > 0) return;
  for (const bool stops_reads : {false, true}) {
    for (const Guard& guard : block.guards) {
      if (guard.stops_reads == stops_reads)
        set(guard.begin, guard.end - guard.begin, stops_reads ? PROT_NONE : PROT_READ);
    }
  }
}

}  // namespace foothill::observe
