// The allocations that CUDA has given, by address.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <shared_mutex>

#include "plan/backend.h"

namespace foothill::cuda {

class Blocks {
 public:
  void add(const std::byte* address, size_t size, Owner owner);
  // Returns its size. Its owner stays known until it is removed.
  size_t retire(const std::byte* address);
  Owner remove(const std::byte* address);

  [[nodiscard]] Location locate(const void* address) const;
  // As that, but retired memory counts, and anything unknown is the host's.
  [[nodiscard]] Location holder_of(const void* address) const;

 private:
  struct Block {
    size_t size;
    Owner owner;
    bool is_retired = false;
  };

  [[nodiscard]] Location look_up(const void* address, bool with_retired) const;

  mutable std::shared_mutex mutex_;
  std::map<uintptr_t, Block> blocks_;
};

}  // namespace foothill::cuda
