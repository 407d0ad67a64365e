// What the runtime needs from the machine that computes. A back end knows no operator.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "core/settings.h"
#include "plan/plan.h"

namespace foothill {

// A device's id, or kPinnedHost.
using Owner = uint8_t;
inline constexpr Owner kPinnedHost = kMaxDevices;

// What an address points into.
struct Location {
  enum class Kind : uint8_t {
    kHost,  // the program's own memory, of which nothing is known
    kAllocation,
    kMapping,      // virtual memory; adjacent mappings count as one
    kUnallocated,  // memory that was freed, unmapped or never handed out
  };

  [[nodiscard]] bool on_host() const { return kind == Kind::kHost || owner == kPinnedHost; }

  Kind kind;
  Owner owner = 0;
  size_t before = 0;  // bytes of the allocation before the address
  size_t after = 0;   // and from the address on
};

// Memory with no address. Its mappings keep it alive.
struct PhysicalMemory {
  PhysicalMemory(size_t bytes, Owner device) : size(bytes), owner(device) {}
  virtual ~PhysicalMemory() = default;

  size_t size;
  Owner owner;
};

// Sizes and offsets are multiples of kGranularity. Each function fails with a message for the user.
class VirtualMemory {
 public:
  static constexpr size_t kGranularity = size_t{2} << 20;

  virtual ~VirtualMemory() = default;

  virtual std::byte* reserve(size_t size, size_t alignment) = 0;
  virtual void release(std::byte* address) = 0;
  virtual std::unique_ptr<PhysicalMemory> allocate_physical(size_t size, Owner device) = 0;
  virtual void map(std::byte* address, size_t size, std::shared_ptr<const PhysicalMemory> memory,
                   size_t offset) = 0;
  // Returns the mapping's size.
  virtual size_t unmap(std::byte* address) = 0;
};

// Every function may be called from any thread.
class Backend {
 public:
  virtual ~Backend() = default;

  // What there is for all devices to share.
  [[nodiscard]] virtual size_t memory_size() const = 0;
  // Null if there is no room.
  virtual std::byte* allocate(size_t size, Owner owner) = 0;
  // Freeing takes two steps. The first ends an allocation, and returns its size; its bytes stay as
  // they are, for work that was launched before. The second lets them be used again.
  virtual size_t retire(std::byte* address) = 0;
  virtual void reclaim(std::byte* address, size_t size) = 0;
  [[nodiscard]] virtual Location locate(const void* address) const = 0;
  virtual VirtualMemory& virtual_memory() = 0;
  // A quick look through adjacent integers of that size. It need not be sure of a yes.
  [[nodiscard]] virtual bool may_hold_zero(const std::byte* /*data*/, int64_t /*count*/,
                                           int64_t /*size*/) const {
    return true;
  }

  // Any range may be host or device memory, and two may overlap.
  virtual void copy(void* destination, const void* source, size_t size) = 0;
  virtual void fill(void* destination, uint8_t value, size_t size) = 0;
  // Fails with kDeviceFault on an index that is out of range.
  virtual void run(std::span<const Step> steps, Addresses addresses) = 0;
};

}  // namespace foothill
