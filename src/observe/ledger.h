// Who made and who ended each allocation and handle. Of those that have ended, it keeps the latest.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <unordered_map>
#include <vector>

#include "observe/finding.h"

namespace foothill::observe {

struct MemoryHistory : Allocation {
  // "64 bytes of device memory"
  [[nodiscard]] std::string name() const;
  [[nodiscard]] Party maker() const;
  void add_parties(std::vector<Party>& parties) const;

  Site made;
  std::optional<Site> ended = std::nullopt;
};

struct HandleHistory {
  [[nodiscard]] bool is_executor() const { return type == std::string_view("aclOpExecutor"); }
  [[nodiscard]] std::string maker_name() const;
  [[nodiscard]] Party maker() const { return {maker_name() + " made it", made}; }

  const char* type;
  Site made;
};

class Ledger final : public Observer {
 public:
  struct EndedHandle : HandleHistory {
    const void* handle;
    Site ended;
  };

  using Blocks = std::map<uintptr_t, MemoryHistory>;

  [[nodiscard]] const Blocks& live_memory() const { return live_; }
  [[nodiscard]] const auto& live_handles() const { return handles_; }

  // Each is null if there is none.
  [[nodiscard]] const MemoryHistory* live_nearest(uintptr_t address) const;
  [[nodiscard]] const MemoryHistory* freed_at(uintptr_t address) const;
  [[nodiscard]] const EndedHandle* ended(const void* handle) const;

  // Adds the allocation that holds the address, or is nearest to it.
  void add_parties(uintptr_t address, std::vector<Party>& parties) const;

  void allocated(const Allocation& allocation) override;
  void freed(const Allocation& allocation) override;
  void created(const void* handle, const char* type) override;
  void destroyed(const void* handle) override;

 private:
  static constexpr size_t kRemembered = 1 << 14;

  Blocks live_;
  Blocks freed_;
  std::deque<uintptr_t> freed_order_;
  std::unordered_map<const void*, HandleHistory> handles_;
  std::vector<EndedHandle> ended_;  // a ring
  size_t ended_count_ = 0;
};

}  // namespace foothill::observe
