#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "plan/plan.h"
#include "runtime/device.h"

namespace foothill {

// Where the temporaries of a stream's launches lie. A stream runs one command at a time, so they
// all use the same bytes, and a launch that is only queued or captured holds none.
class StreamScratch {
 public:
  // Whether the device has room for a plan's temporaries now. A card would not have Foothill's own,
  // so a dry run does not count them.
  static bool has_room(const Device& device, const Plan& plan) {
    return static_cast<size_t>(plan.scratch_size) <= device.available() ||
           device.backend().dry_run() != nullptr;
  }
  static void require_room(const Device& device, const Plan& plan);

  // The scratch, for as long as one launch runs.
  class Loan {
   public:
    // `addresses` has the arguments' and then any more, which come after the temporaries'.
    Loan(StreamScratch& scratch, const Device& device, const Plan& plan, Addresses addresses);
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan();

    [[nodiscard]] Addresses addresses() const { return scratch_.addresses_; }

   private:
    StreamScratch& scratch_;
  };

  void release() { *this = {}; }

 private:
  struct Reclaim {
    void operator()(std::byte* address) const;

    Backend* backend;
    int64_t large;  // the size, if it counts against the limit for large blocks
  };

  std::unique_ptr<std::byte, Reclaim> memory_;
  int64_t size_ = 0;
  std::vector<std::byte*> addresses_;
};

}  // namespace foothill
