// Phase two: a plan, bound to addresses.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "plan/plan.h"
#include "runtime/device.h"
#include "runtime/hazards.h"
#include "runtime/observer.h"

namespace foothill {

// Runs the steps, and announces them.
void run_observed(Backend& backend, const Run& run);

// A launch that can run later. It owns its steps, their temporaries, and the copies that remove its
// hazards.
class Launch {
 public:
  Launch(Device& device, const Plan& plan, Addresses addresses, const Hazards& hazards,
         SharedDescription description);

  // Calls visit(address, size) for the program's bytes that it may touch when it runs.
  template <class Visit>
  void for_each_range(Visit visit) const {
    for (size_t i = 0; i < slots_.size() && !steps_.empty(); ++i) {
      if (slots_[i].end > 0) visit(addresses_[i], static_cast<size_t>(slots_[i].end));
    }
  }

  // Null unless the run is observed.
  [[nodiscard]] const SharedDescription& description() const { return description_; }

  void run(Worker& worker, StreamId stream) const;

 private:
  struct Release {
    void operator()(std::byte* address) const {
      device->backend().reclaim(address, device->retire(address));
    }
    Device* device;
  };

  // Returns the new slot.
  SlotId add_temporary(int64_t size, std::string_view need);
  SlotId add_copy_of(SlotId original, int64_t size);
  void copy_from_host(const Slot& source, View& input);
  void copy_before(const Axes& shape, View& input);

  Device* device_;
  const char* name_;
  std::vector<Slot> slots_;
  std::vector<Step> steps_;
  std::vector<std::byte*> addresses_;
  std::vector<std::unique_ptr<std::byte, Release>> temporaries_;
  SharedDescription description_;
  std::vector<SlotId> origins_;  // see Run
};

}  // namespace foothill
