#pragma once

#include <atomic>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "comm/exchange.h"
#include "comm/joining.h"
#include "comm/watch.h"
#include "runtime/collective.h"
#include "runtime/device.h"

namespace foothill::comm {

// How often the program has been given the failure of a collective.
inline constinit std::atomic<uint64_t> failures_told = 0;

// One rank. Its thread joins the others, and then performs its calls in the order of their
// submission. It must be destroyed with `destroy`, whether or not it has joined.
class Communicator final : public CollectiveQueue {
 public:
  Communicator(Device& device, Application application, RunOnHost run);

  // Fails if the ranks could not join.
  void await_joining();
  // Waits for the calls that are queued, though not long for another rank.
  void finish();
  // Returns the failure of a call, if it is news to the program.
  std::optional<Error> destroy();

  // The rest is for a communicator that has joined.
  [[nodiscard]] Device& device() const { return device_; }
  [[nodiscard]] int rank() const { return roster_.rank; }
  [[nodiscard]] int size() const { return roster_.size(); }
  [[nodiscard]] const std::string& name() const { return roster_.communicator; }
  [[nodiscard]] std::optional<Error> failure() const;

 private:
  bool try_to_join(const Application& application, OpenTransport open, RunOnHost run) noexcept;
  std::optional<Error> perform(const Call& call) noexcept override;
  void abandon(const Call& call) noexcept override;

  Device& device_;
  Roster roster_ = {};
  // Made beforehand, since there may be no memory for a message when it is needed.
  std::optional<Error> out_of_memory_;
  std::optional<Exchange> exchange_;
  bool has_failed_call_ = false;
  uint64_t told_before_ = failures_told;  // when this communicator was last known to be sound

  // For the watch's start and end. It is taken after the scheduler's lock.
  mutable std::mutex mutex_;
  std::condition_variable has_joined_;
  std::optional<Watch> watch_;
  std::exception_ptr refusal_;  // if it could not join

  std::thread thread_;
};

}  // namespace foothill::comm
