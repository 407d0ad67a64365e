#pragma once

#include <atomic>
#include <deque>

#include "backend/cpu/machine.h"
#include "backend/cpu/memory.h"
#include "core/settings.h"
#include "plan/backend.h"

namespace foothill::cpu {

class CpuBackend final : public Backend {
 public:
  // There is one, and it is never destroyed. Calls to `configured` must not overlap.
  static CpuBackend& instance();
  static CpuBackend& configured(const Settings& settings);

  [[nodiscard]] const char* simd_target() const { return name_of(machine().target); }
  [[nodiscard]] int thread_count() const { return machine().threads; }

  std::byte* allocate(size_t size) override { return memory_.allocate(size); }
  bool release(std::byte* address) override { return memory_.release(address); }
  [[nodiscard]] Location locate(const void* address) const override {
    return memory_.locate(address);
  }
  void copy(void* destination, const void* source, size_t size) override;
  void run(const Plan& plan, const Addresses& addresses) override;

 private:
  [[nodiscard]] const Machine& machine() const { return *machine_.load(std::memory_order_acquire); }

  Memory memory_;
  std::atomic<const Machine*> machine_ = nullptr;
  std::deque<Machine> machines_;  // earlier ones stay, since another thread may be using one
};

}  // namespace foothill::cpu
