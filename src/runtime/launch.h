// Phase two: a plan, bound to addresses.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "core/error.h"
#include "plan/plan.h"
#include "runtime/device.h"
#include "runtime/hazards.h"
#include "runtime/observer.h"

namespace foothill {

// Where a plan's data extents go, once the steps have run.
struct ExtentReceiver {
  struct Target {
    const void* descriptor;
    uint64_t version;  // of the descriptor, at the launch
  };

  void (*receive)(const Target& target, size_t axis, int64_t extent) = nullptr;
  InlineVector<Target, kMaxDataExtents> targets;  // in the order of the plan's
};

// What an executor asks a stream to run.
struct LaunchRequest {
  const Plan& plan;
  const SharedPlan& shared;  // the same plan, or null if the executor will write over it
  Addresses addresses;
  ExtentReceiver receiver;
};

// The calling thread must be the one that runs the stream's commands now. `description` is null
// unless the run is observed. For `origins`, see Run.
void run_plan(Stream& stream, const LaunchRequest& request, const Description* description,
              std::span<const SlotId> origins = {});

// What the next wait on the stream reports.
Error failure_of(const Plan& plan, const Error& cause);

// A launch that can run later.
class Launch {
 public:
  Launch(Device& device, const LaunchRequest& request, const Hazards& hazards,
         SharedDescription description);

  // Calls visit(address, size) for the program's bytes that it may touch when it runs.
  template <class Visit>
  void for_each_range(Visit visit) const {
    for (size_t i = 0; i < plan_->slots.size() && !plan_->steps.empty(); ++i) {
      if (plan_->slots[i].end > 0) visit(addresses_[i], static_cast<size_t>(plan_->slots[i].end));
    }
  }

  // Null unless the run is observed.
  [[nodiscard]] const SharedDescription& description() const { return description_; }

  void run(Stream& stream) const;

 private:
  struct Release {
    void operator()(std::byte* address) const {
      device->backend().reclaim(address, device->retire(address));
    }
    Device* device;
  };

  // A plan that reads copies of those inputs.
  Plan without_hazards(Device& device, const Plan& original, const Hazards& hazards);
  std::byte* copy_from_host(Device& device, const Slot& slot, const std::byte* address);

  SharedPlan plan_;
  std::vector<std::byte*> addresses_;  // of the arguments, and then of the copies from the host
  std::vector<std::unique_ptr<std::byte, Release>> host_copies_;
  ExtentReceiver receiver_;
  SharedDescription description_;
  std::vector<SlotId> origins_;  // see Run
};

}  // namespace foothill
