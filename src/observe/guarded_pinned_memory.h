// Pinned memory whose pages fault while the host must keep off them.
#pragma once

#include <unistd.h>

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "observe/forwarding_backend.h"
#include "plan/region.h"

namespace foothill::observe {

// Each allocation has pages of its own. The back end's own work passes the guards.
class GuardedPinnedMemory final : public ForwardingBackend {
 public:
  struct Guard {
    uintptr_t begin;  // of its pages
    uintptr_t end;
    bool stops_reads;
    uint64_t id = 0;
  };

  using ForwardingBackend::ForwardingBackend;

  // For bytes that a command writes or reads. Nothing if they have no page that is safe to guard.
  // `is_rounded_up` says that the client allocates the next power of two for what it needs.
  std::optional<Guard> guard(const Region& region, bool is_written, bool is_rounded_up);
  // It may be gone already.
  void lift(const Guard& guard);

  // For the handler of faults. Nothing if the address is not pinned memory; and otherwise whether
  // its page may be read, so that a fault there was a write.
  [[nodiscard]] std::optional<bool> is_readable(uintptr_t address);
  // Lifts the guards on that page, so that the instruction can go on.
  void let_pass(uintptr_t address);

  std::byte* allocate(size_t size, Owner owner) override;
  size_t retire(std::byte* address) override;
  void reclaim(std::byte* address, size_t size) override;
  [[nodiscard]] Location locate(const void* address) const override;
  [[nodiscard]] bool may_hold_zero(const std::byte* data, int64_t count,
                                   int64_t size) const override;
  void copy(void* destination, const void* source, size_t size) override;
  void copy_rows(std::byte* destination, size_t destination_pitch, const std::byte* source,
                 size_t source_pitch, size_t width, size_t height) override;
  void fill(void* destination, uint8_t value, size_t size) override;
  void run(std::span<const Step> steps, Addresses addresses) override;

 private:
  struct Block {
    uintptr_t begin;
    size_t size;
    std::byte* real;  // the allocation that holds its pages
    int users = 0;    // of the back end's
    std::vector<Guard> guards = {};
  };

  class Opening;

  [[nodiscard]] size_t whole_pages(size_t size) const { return (size + page_ - 1) / page_ * page_; }
  // Null unless the address is in a block's pages. These two need the lock.
  Block* block_at(uintptr_t address) const;
  void protect(const Block& block) const;

  const size_t page_ = static_cast<size_t>(getpagesize());
  const pid_t process_ = getpid();
  mutable std::mutex mutex_;
  mutable std::map<uintptr_t, Block> blocks_;
  uint64_t last_id_ = 0;
};

}  // namespace foothill::observe
