#pragma once

#include "plan/backend.h"

namespace foothill::observe {

// The base of a back end that changes a few things that another does. It has no queues, since
// observers read a command's results as soon as it has run.
class ForwardingBackend : public Backend {
 public:
  explicit ForwardingBackend(Backend& real) : real_(real) {}

  [[nodiscard]] Traits traits() const override { return real_.traits(); }
  [[nodiscard]] bool supports(const Step& step) const override { return real_.supports(step); }
  [[nodiscard]] const char* description() const override { return real_.description(); }
  [[nodiscard]] size_t memory_size() const override { return real_.memory_size(); }
  [[nodiscard]] size_t free_memory(Owner device) const override {
    return real_.free_memory(device);
  }
  std::byte* allocate(size_t size, Owner owner) override { return real_.allocate(size, owner); }
  size_t retire(std::byte* address) override { return real_.retire(address); }
  void reclaim(std::byte* address, size_t size) override { real_.reclaim(address, size); }
  [[nodiscard]] Location locate(const void* address) const override {
    return real_.locate(address);
  }
  [[nodiscard]] std::byte* host_address(std::byte* address) const override {
    return real_.host_address(address);
  }
  VirtualMemory& virtual_memory() override { return real_.virtual_memory(); }
  [[nodiscard]] bool may_hold_zero(const std::byte* data, int64_t count,
                                   int64_t size) const override {
    return real_.may_hold_zero(data, count, size);
  }
  [[nodiscard]] bool can_connect(Owner device, Owner peer) const override {
    return real_.can_connect(device, peer);
  }
  void connect(Owner device, Owner peer) override { real_.connect(device, peer); }

  void copy(void* destination, const void* source, size_t size) override {
    real_.copy(destination, source, size);
  }
  void fill(void* destination, uint8_t value, size_t size) override {
    real_.fill(destination, value, size);
  }
  void run(std::span<const Step> steps, Addresses addresses) override {
    real_.run(steps, addresses);
  }

 protected:
  Backend& real_;
};

}  // namespace foothill::observe
