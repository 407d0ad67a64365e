#include "runtime/stream_scratch.h"

#include <atomic>
#include <bit>

#include "core/error.h"

namespace foothill {
namespace {

// A stream keeps this much for its next launch. The device's free memory does not count it.
constexpr int64_t kMostKeptScratch = 4 << 20;
// It keeps more while all such blocks together are within this, since new pages are slow to get.
constexpr int64_t kMostLargeScratch = 64 << 20;

constinit std::atomic<int64_t> large_scratch = 0;

}  // namespace

void StreamScratch::require_room(const Device& device, const Plan& plan) {
  if (has_room(device, plan)) return;
  fail(Status::kOutOfDeviceMemory,
       "the launch needs {} bytes for temporaries, but device {} has {} bytes free, of {} (see "
       "FOOTHILL_MEMORY)",
       plan.scratch_size, device.id(), device.available(), device.capacity());
}

StreamScratch::Loan::Loan(StreamScratch& scratch, const Device& device, const Plan& plan,
                          Addresses addresses)
    : scratch_(scratch) {
  if (scratch.size_ < plan.scratch_size) {
    scratch.release();
    auto size = static_cast<size_t>(plan.scratch_size);
    if (plan.scratch_size < kMostKeptScratch) size = std::bit_ceil(size);
    const int64_t large = plan.scratch_size > kMostKeptScratch ? plan.scratch_size : 0;
    scratch.memory_ = {device.backend().allocate(size, device.id()), {&device.backend(), large}};
    if (scratch.memory_ == nullptr) {
      fail(Status::kOutOfDeviceMemory,
           "the launch needs {} bytes for temporaries, and the host cannot supply such a block",
           size);
    }
    scratch.size_ = static_cast<int64_t>(size);
    large_scratch += large;
  }
  std::vector<std::byte*>& all = scratch.addresses_;
  const auto more = addresses.begin() + std::ssize(plan.slots);
  all.assign(addresses.begin(), more);
  for (const Temporary& temporary : plan.temporaries) {
    all.push_back(scratch.memory_.get() + temporary.offset);
  }
  all.insert(all.end(), more, addresses.end());
}

StreamScratch::Loan::~Loan() {
  if (scratch_.size_ > kMostKeptScratch && large_scratch > kMostLargeScratch) scratch_.release();
}

void StreamScratch::Reclaim::operator()(std::byte* address) const {
  backend->reclaim(address, backend->retire(address));
  large_scratch -= large;
}

}  // namespace foothill
