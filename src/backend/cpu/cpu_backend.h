#pragma once

#include <atomic>
#include <deque>

#include "backend/cpu/machine.h"
#include "backend/cpu/memory/mapped_file.h"
#include "backend/cpu/memory/memory.h"
#include "core/settings.h"
#include "plan/backend.h"

namespace foothill::cpu {

class CpuBackend final : public Backend {
 public:
  // There is one, which the first call to `configured` makes. Calls to that must not overlap.
  static CpuBackend& instance() { return *only; }
  static CpuBackend& configured(const Settings& settings);

  [[nodiscard]] const char* simd_target() const { return name_of(machine().target); }
  [[nodiscard]] int thread_count() const { return machine().threads; }

  [[nodiscard]] Traits traits() const override { return {"cpu", true}; }
  [[nodiscard]] bool supports(const Step& /*step*/) const override { return true; }
  [[nodiscard]] const char* description() const override { return "cpu"; }
  [[nodiscard]] size_t memory_size() const override { return memory_.natural_size(); }
  std::byte* allocate(size_t size, Owner owner) override { return memory_.allocate(size, owner); }
  size_t retire(std::byte* address) override { return memory_.retire(address); }
  void reclaim(std::byte* address, size_t size) override { memory_.reclaim(address, size); }
  [[nodiscard]] Location locate(const void* address) const override {
    return memory_.contains(address) ? memory_.locate(address) : virtual_memory_.locate(address);
  }
  [[nodiscard]] std::byte* host_address(std::byte* address) const override { return address; }
  VirtualMemory& virtual_memory() override { return virtual_memory_; }
  [[nodiscard]] bool may_hold_zero(const std::byte* data, int64_t count,
                                   int64_t size) const override;

  void copy(void* destination, const void* source, size_t size) override;
  void fill(void* destination, uint8_t value, size_t size) override;
  void run(std::span<const Step> steps, Addresses addresses) override;
  // On this thread only, so that it needs no team and leaves the cores to the operators.
  static void run_alone(const MapStep& step, Addresses addresses);

 private:
  explicit CpuBackend(size_t memory) : memory_(memory) {}

  [[nodiscard]] const Machine& machine() const { return *machine_.load(std::memory_order_acquire); }

  static inline constinit CpuBackend* only = nullptr;

  Memory memory_;
  MappedFile virtual_memory_;
  std::atomic<const Machine*> machine_ = nullptr;
  std::deque<Machine> machines_;  // earlier ones stay, since another thread may be using one
};

}  // namespace foothill::cpu
