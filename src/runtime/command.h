// Phase two: binds a plan to addresses, and settles what only the addresses can tell.
#pragma once

#include <bitset>
#include <cstddef>
#include <memory>
#include <vector>

#include "plan/backend.h"
#include "plan/plan.h"

namespace foothill {

// The inputs that a launch cannot read where they are, by slot.
struct Hazards {
  [[nodiscard]] bool any() const { return on_host.any() || under_output.any(); }

  std::bitset<kMaxSlots> on_host;       // the caller may reuse that memory once the launch returns
  std::bitset<kMaxSlots> under_output;  // the output would overwrite it before it is read
};

// Fails if an address is null, or a view leaves its allocation.
Hazards inspect_addresses(const Backend& backend, const Plan& plan, const Addresses& addresses);

// A launch that can run later. It owns its plan, and the copies that remove its hazards.
class Command {
 public:
  Command(Backend& backend, const Plan& plan, const Addresses& addresses, Hazards hazards);

  void run() const { backend_->run(plan_, addresses_); }

 private:
  struct Release {
    void operator()(std::byte* address) const { backend->release(address); }
    Backend* backend;
  };

  // Returns the new slot.
  uint8_t add_temporary(const char* name, int64_t size);
  void copy_from_host(View& input);
  void copy_before(const MapStep& step, View& input);

  Backend* backend_;
  Plan plan_;
  Addresses addresses_;
  std::vector<std::unique_ptr<std::byte, Release>> temporaries_;
};

}  // namespace foothill
