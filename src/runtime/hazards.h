// What only the addresses can tell about a plan: whether it may run, and what it must copy first.
#pragma once

#include <vector>

#include "plan/plan.h"
#include "runtime/device.h"

namespace foothill {

// An input that a launch cannot read where it is.
struct Hazard {
  enum class Kind : uint8_t {
    kOnHost,       // the caller may reuse that memory once the launch returns
    kUnderOutput,  // an output would overwrite it before it is read
  };

  SlotId slot;
  Kind kind;
};

using Hazards = std::vector<Hazard>;

// Fails if an address is null, a view leaves its allocation, or the device cannot reach it.
Hazards inspect_addresses(const Device& device, const Plan& plan, Addresses addresses);

}  // namespace foothill
