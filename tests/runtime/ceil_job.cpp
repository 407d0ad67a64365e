#include "runtime/ceil_job.h"

#include <acl/acl.h>

#include <numeric>

#include "support/recent_error.h"

namespace foothill::test {
namespace {

// No ceiling has a fraction.
constexpr float kUntouched = -0.25F;

Floats counting(int64_t count, float first) {
  Floats values(count);
  std::iota(values.begin(), values.end(), first);
  return values;
}

}  // namespace

CeilJob::CeilJob(int64_t count, float first)
    : result(counting(count, first)),
      self_buffer(counting(count, first - 0.5F)),
      out_buffer(Floats(count, kUntouched)),
      self(make_tensor(self_buffer.data(), ACL_FLOAT, {count})),
      out(make_tensor(out_buffer.data(), ACL_FLOAT, {count})) {}

aclOpExecutor* CeilJob::plan() const {
  uint64_t workspace_size = 0;
  aclOpExecutor* executor = nullptr;
  require_success(aclnnCeilGetWorkspaceSize(self.get(), out.get(), &workspace_size, &executor),
                  "aclnnCeilGetWorkspaceSize");
  return executor;
}

aclOpExecutor* CeilJob::plan_repeatable() const {
  aclOpExecutor* executor = plan();
  require_success(aclSetAclOpExecutorRepeatable(executor), "aclSetAclOpExecutorRepeatable");
  return executor;
}

bool CeilJob::is_untouched() const {
  return out_buffer.read<float>() == Floats(result.size(), kUntouched);
}

void CeilJob::clear_output() const {
  out_buffer.write(Floats(result.size(), kUntouched).data(), out_buffer.size());
}

void* freed_address() {
  const DeviceBuffer buffer(1024);
  return buffer.data();
}

aclrtStream make_stream() {
  aclrtStream stream = nullptr;
  require_success(aclrtCreateStream(&stream), "aclrtCreateStream");
  return stream;
}

aclrtEvent make_event() {
  aclrtEvent event = nullptr;
  require_success(aclrtCreateEvent(&event), "aclrtCreateEvent");
  return event;
}

size_t free_memory() {
  size_t available = 0;
  size_t total = 0;
  require_success(aclrtGetMemInfo(ACL_HBM_MEM, &available, &total), "aclrtGetMemInfo");
  return available;
}

size_t total_memory() {
  size_t available = 0;
  size_t total = 0;
  require_success(aclrtGetMemInfo(ACL_HBM_MEM, &available, &total), "aclrtGetMemInfo");
  return total;
}

Pinned::Pinned(size_t count, float value) : count_(count) {
  void* address = nullptr;
  require_success(aclrtMallocHost(&address, size()), "aclrtMallocHost");
  data_.reset(static_cast<float*>(address));
  std::fill_n(data(), count, value);
}

}  // namespace foothill::test
