// Device memory that the host cannot touch, as on an NPU.
#pragma once

#include <cstdint>
#include <map>
#include <shared_mutex>

#include "observe/guarded_pinned_memory.h"

namespace foothill::observe {

// The program is given aliases, in a range where every access faults, and the back end the real
// addresses. Aliases lie apart and are not soon used again, so stale and stray ones are caught too.
// Such a fault is announced, and ends the process. There is one of these at most.
class HiddenMemory final : public ForwardingBackend, VirtualMemory {
 public:
  // `pinned` is null, or is the real back end, whose faults the same handler takes.
  HiddenMemory(Backend& real, GuardedPinnedMemory* pinned);

  std::byte* allocate(size_t size, Owner owner) override;
  size_t retire(std::byte* address) override { return real_.retire(revealed(address)); }
  void reclaim(std::byte* address, size_t size) override;
  [[nodiscard]] Location locate(const void* address) const override;
  [[nodiscard]] std::byte* host_address(std::byte* address) const override {
    return real_.host_address(revealed(address));
  }
  VirtualMemory& virtual_memory() override {
    real_.virtual_memory();  // which may be refused
    return *this;
  }
  [[nodiscard]] bool may_hold_zero(const std::byte* data, int64_t count,
                                   int64_t size) const override {
    return real_.may_hold_zero(revealed(data), count, size);
  }

  void copy(void* destination, const void* source, size_t size) override {
    real_.copy(revealed(destination), revealed(source), size);
  }
  void fill(void* destination, uint8_t value, size_t size) override {
    real_.fill(revealed(destination), value, size);
  }
  void run(std::span<const Step> steps, Addresses addresses) override;

 private:
  struct Alias {
    size_t size;
    std::byte* real;
  };

  std::byte* reserve(size_t size, size_t alignment) override;
  void release(std::byte* address) override;
  std::unique_ptr<PhysicalMemory> allocate_physical(size_t size, Owner device) override {
    return real_.virtual_memory().allocate_physical(size, device);
  }
  void map(std::byte* address, size_t size, std::shared_ptr<const PhysicalMemory> memory,
           size_t offset) override;
  size_t unmap(std::byte* address) override;

  // Null if there is no room.
  std::byte* hide(std::byte* real, size_t size, size_t alignment) noexcept;
  void forget(const std::byte* alias);
  // Any address that is no live alias stays as it is.
  [[nodiscard]] std::byte* revealed(const void* address) const;
  // Calls action(real address), and puts the alias in the message of its failure.
  template <class Action>
  auto with_revealed(std::byte* address, Action action);

  mutable std::shared_mutex mutex_;
  uintptr_t next_;
  std::map<uintptr_t, Alias> aliases_;
};

}  // namespace foothill::observe
