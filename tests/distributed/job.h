// Ranks in one process, each on a device of its own. No call waits for another rank, so one thread
// drives them all.
#pragma once

#include <hccl/hccl.h>

#include <deque>
#include <string>
#include <vector>

#include "runtime/refusal.h"
#include "support/device_buffer.h"
#include "support/recent_error.h"
#include "support/runtime_fixture.h"

namespace foothill::test {

struct Rank {
  // Makes its device the thread's.
  void enter() const;
  [[nodiscard]] aclError synchronize() const { return aclrtSynchronizeStream(stream); }
  [[nodiscard]] HcclResult all_reduce(const DeviceBuffer& buffer) const;
  [[nodiscard]] HcclResult send(const DeviceBuffer& buffer, int to) const;
  [[nodiscard]] HcclResult receive(const DeviceBuffer& buffer, int from) const;
  [[nodiscard]] HcclResult async_error() const;

  int id;
  HcclComm comm;
  aclrtStream stream;
};

class JobTest : public RuntimeTest {
 protected:
  void TearDown() override;

  // Ends the job before it, if there is one.
  void start_job(int size, Variables variables = {});
  void end_job();

  // It lasts as long as the job.
  template <class T>
  const DeviceBuffer& upload(const Rank& rank, const std::vector<T>& values) {
    rank.enter();
    return buffers_.emplace_back(values);
  }
  const DeviceBuffer& floats(const Rank& rank, size_t count, float value) {
    return upload(rank, std::vector<float>(count, value));
  }
  void free_buffers() { buffers_.clear(); }

  // Every rank gets a failure with these words, from its stream or else from its communicator.
  void expect_failure_on_all(HcclResult result, Words words);

  [[nodiscard]] const std::vector<Rank>& ranks() const { return ranks_; }
  [[nodiscard]] const Rank& rank(int id) const { return ranks_[id]; }

 private:
  std::vector<Rank> ranks_;
  std::deque<DeviceBuffer> buffers_;
};

}  // namespace foothill::test
