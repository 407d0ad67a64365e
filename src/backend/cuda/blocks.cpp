#include "backend/cuda/blocks.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <iterator>
#include <mutex>

namespace foothill::cuda {
namespace {

// CUDA cannot tell freed device memory from the program's own, but the host cannot read the first.
// The kernel reads a signal mask before it refuses an unknown action, so this call changes nothing.
// Containers often block process_vm_readv, but no program can do without this one.
bool faults_on_host(const void* address) {
  constexpr uintptr_t kMaskSize = 8;
  constexpr int kUnknownAction = -1;
  const uintptr_t mask =
      reinterpret_cast<uintptr_t>(address) / kMaskSize * kMaskSize;  // in one page
  return mask == 0 || (syscall(SYS_rt_sigprocmask, kUnknownAction, mask, nullptr, kMaskSize) != 0 &&
                       errno == EFAULT);
}

}  // namespace

void Blocks::add(const std::byte* address, size_t size, Owner owner) {
  const std::lock_guard lock(mutex_);
  blocks_.emplace(reinterpret_cast<uintptr_t>(address), Block{size, owner});
}

size_t Blocks::retire(const std::byte* address) {
  const std::lock_guard lock(mutex_);
  Block& block = blocks_.at(reinterpret_cast<uintptr_t>(address));
  block.is_retired = true;
  return block.size;
}

Owner Blocks::remove(const std::byte* address) {
  const std::lock_guard lock(mutex_);
  return blocks_.extract(reinterpret_cast<uintptr_t>(address)).mapped().owner;
}

Location Blocks::locate(const void* address) const {
  const Location location = look_up(address, false);
  const bool is_stale =
      location.kind == Location::Kind::kHost && address != nullptr && faults_on_host(address);
  return is_stale ? Location{Location::Kind::kUnallocated} : location;
}

Location Blocks::holder_of(const void* address) const { return look_up(address, true); }

Location Blocks::look_up(const void* address, bool with_retired) const {
  const auto at = reinterpret_cast<uintptr_t>(address);
  const std::shared_lock lock(mutex_);
  const auto after = blocks_.upper_bound(at);
  if (after == blocks_.begin()) return {Location::Kind::kHost};
  const auto& [begin, block] = *std::prev(after);
  // One past the end still belongs to the allocation, as pointers do.
  if (at - begin > block.size) return {Location::Kind::kHost};
  if (block.is_retired && !with_retired) return {Location::Kind::kUnallocated};
  return {Location::Kind::kAllocation, block.owner, at - begin, block.size - (at - begin)};
}

}  // namespace foothill::cuda
