#pragma once

#include <acl/acl.h>
#include <aclnnop/aclnn_ceil.h>

#include <memory>
#include <vector>

#include "support/descriptors.h"
#include "support/device_buffer.h"

namespace foothill::test {

using Floats = std::vector<float>;

inline constexpr aclrtMemMallocPolicy kPolicy = ACL_MEM_MALLOC_HUGE_FIRST;

// Some work for the runtime, whose output shows whether it has run.
struct CeilJob {
  // The input is first - 0.5, first + 0.5, and so on.
  explicit CeilJob(int64_t count = 8, float first = 1);

  // Both throw std::runtime_error if the runtime refuses.
  aclOpExecutor* plan() const;
  aclOpExecutor* plan_repeatable() const;

  // Both phases.
  aclnnStatus launch(aclrtStream stream) const { return aclnnCeil(nullptr, 0, plan(), stream); }

  // Neither waits for a stream.
  bool is_done() const { return out_buffer.read<float>() == result; }
  bool is_untouched() const;

  void clear_output() const;

  Floats result;
  DeviceBuffer self_buffer;
  DeviceBuffer out_buffer;
  Tensor self;
  Tensor out;
};

// An address inside the device's range that is no longer allocated.
void* freed_address();

aclrtStream make_stream();
aclrtEvent make_event();

// Of the thread's device, in bytes.
size_t free_memory();
size_t total_memory();

// Pinned host memory, filled with one value.
class Pinned {
 public:
  Pinned(size_t count, float value);

  float* data() const { return data_.get(); }
  size_t size() const { return count_ * sizeof(float); }
  Floats read() const { return {data(), data() + count_}; }

 private:
  std::unique_ptr<float, decltype(&aclrtFreeHost)> data_{nullptr, aclrtFreeHost};
  size_t count_;
};

}  // namespace foothill::test
