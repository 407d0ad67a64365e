// Phase two: binds a plan to addresses, and settles what only the addresses can tell.
#pragma once

#include <bitset>
#include <cstddef>
#include <memory>
#include <vector>

#include "plan/plan.h"
#include "runtime/device.h"

namespace foothill {

// The inputs that a launch cannot read where they are, by slot.
struct Hazards {
  [[nodiscard]] bool any() const { return on_host.any() || under_output.any(); }

  std::bitset<kMaxTensorArguments>
      on_host;  // the caller may reuse that memory once the launch returns
  std::bitset<kMaxTensorArguments> under_output;  // the output would overwrite it before it is read
};

// Fails if an address is null, a view leaves its allocation, or the device cannot reach it.
Hazards inspect_addresses(const Device& device, const Plan& plan, const Addresses& addresses);

// A launch that can run later. It owns its plan, and the copies that remove its hazards.
class Launch {
 public:
  Launch(Device& device, const Plan& plan, const Addresses& addresses, Hazards hazards);

  // Calls visit(address, size) for the bytes that it may touch when it runs.
  template <class Visit>
  void for_each_range(Visit visit) const {
    for (size_t i = 0; i < slots_.size() && !steps_.empty(); ++i) {
      const bool copied = i < kMaxTensorArguments && hazards_.on_host[i];
      if (!copied && slots_[i].end > 0) visit(addresses_[i], static_cast<size_t>(slots_[i].end));
    }
  }

  void run() const { device_->backend().run(steps_, addresses_); }

 private:
  struct Release {
    void operator()(std::byte* address) const {
      device->backend().reclaim(address, device->retire(address));
    }
    Device* device;
  };

  // Returns the new slot.
  uint8_t add_temporary(const char* name, int64_t size);
  void copy_from_host(View& input);
  void copy_before(const MapStep& step, View& input);

  Device* device_;
  Hazards hazards_;
  InlineVector<Slot, kMaxSlots> slots_;
  std::vector<MapStep> steps_;
  Addresses addresses_;
  std::vector<std::unique_ptr<std::byte, Release>> temporaries_;
};

}  // namespace foothill
