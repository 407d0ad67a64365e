#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "plan/backend.h"

namespace foothill {

// A device's share of the memory, and whose memory it can reach. Pinned memory has one too.
class Device {
 public:
  Device(Backend& backend, Owner id) : backend_(backend), id_(id) {}

  // What is allocated stays so.
  void set_capacity(size_t capacity) { capacity_ = capacity; }

  [[nodiscard]] Backend& backend() const { return backend_; }
  [[nodiscard]] Owner id() const { return id_; }

  [[nodiscard]] size_t capacity() const { return capacity_; }
  [[nodiscard]] size_t available() const;

  // Both fail with kOutOfDeviceMemory.
  std::byte* allocate(size_t size);
  std::shared_ptr<const PhysicalMemory> allocate_physical(size_t size);
  // See Backend::retire. The device has the memory back at once.
  size_t retire(std::byte* address);

  [[nodiscard]] bool reaches(Owner owner) const {
    return ((reachable_.load(std::memory_order_relaxed) >> owner) & 1) != 0;
  }
  void set_peer_access(Owner peer, bool enabled);
  void forget_peers() { reachable_ = (1U << id_) | (1U << kPinnedHost); }

 private:
  template <class Allocate>
  auto charging(size_t size, Allocate allocate);

  Backend& backend_;
  Owner id_;
  std::atomic<size_t> capacity_ = 0;
  std::atomic<size_t> used_ = 0;
  std::atomic<uint32_t> reachable_ = 0;  // a bit for each owner
};

}  // namespace foothill
