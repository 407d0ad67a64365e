#include "comm/communicator.h"

#include <fmt/format.h>

#include "core/quote.h"
#include "core/threads.h"

namespace foothill::comm {

Communicator::Communicator(Device& device, Application application, RunOnHost run)
    : device_(device) {
  if (const DryRun* dry_run = device.backend().dry_run())
    application.dry_run_limit = static_cast<int64_t>(dry_run->limit());
  thread_ = start_thread("runs a communicator's calls", [this, application = std::move(application),
                                                         open = load_transport(), run] {
    if (try_to_join(application, open, run)) serve();
  });
}

bool Communicator::try_to_join(const Application& application, OpenTransport open,
                               RunOnHost run) noexcept {
  std::unique_lock lock(mutex_, std::defer_lock);
  try {
    Membership membership = join(application, open);
    lock.lock();
    roster_ = membership.roster;
    out_of_memory_.emplace(Status::kRankLost,
                           roster_.own_name() + " ran out of host memory in a collective");
    watch_.emplace(std::move(membership.roster), std::move(membership.link), application.variables);
    exchange_.emplace(std::move(membership.transport), *watch_, device_.backend(), run);
  } catch (...) {
    if (!lock) lock.lock();
    refusal_ = std::current_exception();
  }
  has_joined_.notify_all();
  return !refusal_;
}

void Communicator::await_joining() {
  std::unique_lock lock(mutex_);
  has_joined_.wait(lock, [&] { return exchange_ || refusal_; });
  if (refusal_) std::rethrow_exception(refusal_);
}

void Communicator::finish() {
  if (const std::lock_guard lock(mutex_); watch_) watch_->hurry();
  await_turns();
}

std::optional<Error> Communicator::destroy() {
  close();
  thread_.join();
  std::optional<Error> news =
      has_failed_call_ && told_before_ == failures_told ? failure() : std::nullopt;
  const std::lock_guard lock(mutex_);
  // The others hear that this rank has left before they see its connections close.
  watch_.reset();
  exchange_.reset();
  return news;
}

std::optional<Error> Communicator::failure() const {
  const std::lock_guard lock(mutex_);
  return watch_ ? watch_->failure() : std::nullopt;
}

std::optional<Error> Communicator::perform(const Call& call) noexcept {
  if (!failure()) told_before_ = failures_told;
  std::optional<Error> error;
  try {
    try {
      exchange_->perform(call);
    } catch (const Error& thrown) {
      error = is_collective_failure(thrown.status())
                  ? thrown
                  : Error(Status::kRankLost, fmt::format("{} failed in {}: {}", roster_.own_name(),
                                                         call.text(), thrown.what()));
    }
  } catch (const std::exception&) {
    error = out_of_memory_;
  }
  error = watch_->end(error);
  if (error) {
    has_failed_call_ = true;
    exchange_->stop();
  }
  return error;
}

void Communicator::abandon(const Call& call) noexcept {
  try {
    watch_->propose(
        {Status::kRankLost,
         fmt::format("{} has dropped {}, since its stream was destroyed or has failed{}",
                     roster_.own_name(), call.text(),
                     roster_.whereabouts(roster_.rank, *call.place))});
  } catch (const std::bad_alloc&) {
    watch_->propose(*out_of_memory_);
  }
}

}  // namespace foothill::comm
