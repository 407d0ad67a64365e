// What the runtime needs from the machine that computes. A back end knows no operator.
#pragma once

#include <cstddef>
#include <cstdint>

#include "plan/plan.h"

namespace foothill {

// What an address points into.
struct Location {
  enum class Kind : uint8_t {
    kHost,
    kAllocation,
    kUnallocated,  // device memory that was freed or never handed out
  };

  Kind kind;
  size_t before = 0;  // bytes of the allocation before the address
  size_t after = 0;   // and from the address on
};

// Every function may be called from any thread.
class Backend {
 public:
  virtual ~Backend() = default;

  // Fails with kOutOfDeviceMemory.
  virtual std::byte* allocate(size_t size) = 0;
  // False if no live allocation starts there.
  virtual bool release(std::byte* address) = 0;
  [[nodiscard]] virtual Location locate(const void* address) const = 0;

  // Either range may be host or device memory, and they may overlap.
  virtual void copy(void* destination, const void* source, size_t size) = 0;
  virtual void run(const Plan& plan, const Addresses& addresses) = 0;
};

}  // namespace foothill
