#include "comm/watch.h"

#include <fmt/format.h>

#include <cstdio>
#include <utility>

#include "comm/deadlock.h"
#include "core/quote.h"
#include "core/threads.h"

namespace foothill::comm {
namespace {

// A call that has not moved for this long tells the others, who answer with their own progress.
constexpr auto kStalledAfter = std::chrono::milliseconds(500);
constexpr Seconds kPatienceAtDestroy(10);
constexpr Seconds kPatienceWithoutRoot(8);

}  // namespace

Watch::Watch(Roster roster, Link link, const Variables& variables)
    : roster_(std::move(roster)),
      timeout_(variables.timeout),
      logs_(variables.logs),
      link_(std::move(link)),
      progress_(roster_.names.size()),
      gone_(roster_.names.size()),
      thread_(start_thread("watches a communicator", [this] { run(); })) {}

// The thread stays until the notice has come back. The rendezvous may be in this process, which may
// end right after.
Watch::~Watch() {
  std::unique_lock lock(mutex_);
  leaves_by_ = Clock::now() + kTimeForNews;
  try {
    tell_progress();
    link_.send({Departure::kLeft});
  } catch (const std::bad_alloc&) {
    leaves_by_ = Clock::now();
  }
  lock.unlock();
  has_news_.notify_all();
  thread_.join();
}

std::optional<Error> Watch::failure() const {
  const std::lock_guard lock(mutex_);
  return failure_;
}

void Watch::propose(const Error& error) {
  const std::lock_guard lock(mutex_);
  propose_locked(error);
}

void Watch::hurry() {
  const std::lock_guard lock(mutex_);
  hurried_at_ = Clock::now();
}

uint64_t Watch::begin(const Call& call) {
  const std::lock_guard lock(mutex_);
  if (const auto& error = failure_ ? failure_ : proposed_) throw Error(*error);
  Progress& own = progress_[roster_.rank];
  awaits_all_ = !is_pairwise(call.signature.operation);
  if (awaits_all_) {
    ++own.collectives;
  } else {
    for (const Part& part : call.sends) ++own.sends[part.peer];
    for (const Part& part : call.receives) ++own.receives[part.peer];
  }
  call_ = &call;
  moved_at_ = Clock::now();
  has_told_progress_ = has_complained_ = false;
  may_be_deadlocked_ = true;
  return own.collectives;
}

void Watch::all_have_come() {
  const std::lock_guard lock(mutex_);
  awaits_all_ = false;
}

void Watch::await(Request& request, int peer) {
  std::unique_lock lock(mutex_);
  if (failure_) throw Error(*failure_);
  awaited_ = &request;
  awaited_peer_ = peer;
  lock.unlock();
  bool has_ended = false;
  try {
    has_ended = request.wait();
  } catch (const std::exception& error) {
    lose(peer, error.what());
  }
  lock.lock();
  awaited_ = nullptr;
  moved_at_ = Clock::now();
  if (!has_ended) throw Error(*failure_);
}

// The peer may only have closed its connections after a failure, so the news comes first.
void Watch::lose(int peer, const char* reason) {
  std::unique_lock lock(mutex_);
  awaited_ = nullptr;
  has_news_.wait_for(lock, kTimeForNews,
                     [&] { return failure_ || gone_[peer] || has_lost_rendezvous_; });
  if (failure_) throw Error(*failure_);
  if (gone_[peer]) throw loss(roster_.departure_of({peer}, gone_[peer]->how));
  if (has_lost_rendezvous_) {
    throw loss(fmt::format("{}, and {} has ended or failed since",
                           roster_.departure_of(roster_.root_ranks, Departure::kEnded),
                           roster_.names[peer]));
  }
  throw loss(fmt::format("the connection to {} is lost ({})", roster_.names[peer], quote(reason)));
}

std::optional<Error> Watch::end(const std::optional<Error>& error) {
  std::unique_lock lock(mutex_);
  call_ = nullptr;
  if (!error) return std::nullopt;
  propose_locked(*error);
  has_news_.wait(lock, [&] { return failure_.has_value(); });
  return failure_;
}

void Watch::run() noexcept {
  std::unique_lock lock(mutex_);
  while (!leaves_by_ || (Clock::now() < *leaves_by_ && !link_.ending())) {
    if (link_.ending()) {
      has_news_.wait_for(lock, kWatchInterval);
    } else {
      const int events = link_.events();
      lock.unlock();
      static_cast<void>(link_.socket().wait_for(events, kWatchInterval));
      lock.lock();
    }
    try {
      while (const std::optional<Notice> notice = link_.receive()) hear(*notice);
      if (leaves_by_) continue;
      if (link_.ending() && !std::exchange(has_lost_rendezvous_, true))
        note_departure(roster_.root_ranks, *link_.ending());
      const Clock::time_point now = Clock::now();
      if (proposed_ && (has_lost_rendezvous_ || now > proposed_at_ + kTimeForNews))
        adopt(*proposed_);
      if (awaited_ != nullptr && !proposed_ && !failure_) look_at_call(now);
    } catch (const std::exception&) {
      continue;  // the next round may find memory
    }
  }
}

void Watch::hear(const Notice& notice) {
  if (leaves_by_) return;
  if (const auto* failure = std::get_if<Failure>(&notice.body))
    return adopt({Status{failure->status}, failure->text});
  if (notice.from == roster_.rank || notice.from >= roster_.size()) return;
  if (const auto* progress = std::get_if<Progress>(&notice.body)) {
    progress_[notice.from] = *progress;
    may_be_deadlocked_ = true;
    tell_progress();
  } else if (const auto* departure = std::get_if<Departure>(&notice.body)) {
    note_departure({notice.from}, *departure);
  } else if (const auto* lateness = std::get_if<Lateness>(&notice.body)) {
    // Each of the ranks that wait sends one.
    if (std::ranges::count(lateness->ranks, roster_.rank) > 0 &&
        Clock::now() > logged_at_ + kTimeForNews) {
      logged_at_ = Clock::now();
      log(lateness->text);
    }
  }
}

// A rank that has ended may only have finished early, which is no failure until a call needs it.
void Watch::note_departure(const std::vector<int>& ranks, Departure how) {
  for (const int rank : ranks) {
    if (!gone_[rank]) gone_[rank] = {how, Clock::now()};
  }
  has_news_.notify_all();
  if (how == Departure::kCutOff || how == Departure::kRefused)
    propose_locked(loss(roster_.departure_of(ranks, how)));
}

void Watch::look_at_call(Clock::time_point now) {
  const Clock::duration waited = now - moved_at_;
  if (waited < kStalledAfter) return;
  tell_progress();
  for (int rank = 0; rank < roster_.size(); ++rank) {
    if (gone_[rank] && holds_up_call(rank) &&
        now > std::max(moved_at_, gone_[rank]->time) + kTimeForNews) {
      return propose_locked(loss(roster_.departure_of({rank}, gone_[rank]->how)));
    }
  }
  // Nobody brings news now, and the awaited rank has most likely failed for want of the root.
  if (waited >= kPatienceWithoutRoot && has_root_died())
    return propose_locked(loss(roster_.departure_of(roster_.root_ranks, Departure::kEnded)));
  if (std::exchange(may_be_deadlocked_, false)) {
    if (const std::vector<int> cycle = deadlock_around(roster_.rank, progress_); !cycle.empty())
      return propose_locked({Status::kRanksDiffer, explain_deadlock(cycle, progress_, roster_)});
  }
  // The others' answers must be in before anyone is called missing.
  if (waited < kStalledAfter + 2 * kWatchInterval) return;
  if (waited >= late_after(timeout_) && !std::exchange(has_complained_, true)) {
    const Lateness notice = {missing(), lateness(late_after(timeout_))};
    log(notice.text);
    link_.send({notice});
  }
  if (timeout_.count() > 0 && waited >= timeout_) {
    propose_locked({Status::kCollectiveTimeout,
                    lateness(timeout_) + "\n  To wait longer, raise HCCL_EXEC_TIMEOUT."});
  } else if (hurried_at_ && now > std::max(moved_at_, *hurried_at_) + kPatienceAtDestroy) {
    propose_locked({Status::kCollectiveTimeout,
                    lateness(kPatienceAtDestroy) +
                        "\n  HcclCommDestroy waits no longer; synchronise the stream before it."});
  }
}

void Watch::tell_progress() {
  if (has_told_progress_) return;
  Progress& own = progress_[roster_.rank];
  own.call = call_ != nullptr ? call_->text() : "";
  own.place = call_ != nullptr ? *call_->place : "";
  own.operation = call_ != nullptr ? static_cast<int>(call_->signature.operation) : 0;
  link_.send({own});
  has_told_progress_ = true;
}

void Watch::propose_locked(const Error& error) {
  if (proposed_ || failure_) return;
  proposed_ = error;
  proposed_at_ = Clock::now();
  try {
    link_.send({Failure{static_cast<int>(error.status()), error.what()}});
  } catch (const std::bad_alloc&) {
    return;  // the others will see this rank's connections close
  }
}

void Watch::adopt(const Error& error) {
  if (failure_) return;
  failure_ = error;
  log(error.what());
  if (awaited_ != nullptr) awaited_->interrupt();
  has_news_.notify_all();
}

// Once any rank has finished a collective, all have begun it, so one that left is not to blame.
bool Watch::holds_up_call(int rank) const {
  const auto has_begun = [&](int other) {
    return progress_[other].collectives >= progress_[roster_.rank].collectives;
  };
  return rank == awaited_peer_ || (awaits_all_ && !has_begun(rank) && !has_begun(awaited_peer_));
}

bool Watch::has_root_died() const {
  return has_lost_rendezvous_ && std::ranges::any_of(roster_.root_ranks, [&](int rank) {
           return gone_[rank] && gone_[rank]->how == Departure::kEnded;
         });
}

std::vector<int> Watch::missing() const {
  std::vector<int> ranks = awaited_by(roster_.rank, progress_);
  // With no news, or with every rank there, only the one that is awaited now is known to be late.
  if (ranks.empty() || has_lost_rendezvous_) ranks = {awaited_peer_};
  return ranks;
}

std::string Watch::lateness(Seconds waited) const {
  const Progress& own = progress_[roster_.rank];
  const std::string number = is_pairwise(call_->signature.operation)
                                 ? ""
                                 : fmt::format(", which is collective {}", own.collectives);
  return fmt::format("{} has waited {:g} s for {} in {}{} on communicator {}{}", roster_.own_name(),
                     waited.count(), roster_.names_of(missing()), call_->text(), number,
                     quote(roster_.communicator), roster_.whereabouts(roster_.rank, *call_->place));
}

Error Watch::loss(const std::string& cause) const {
  if (call_ == nullptr) return {Status::kRankLost, cause};
  return {Status::kRankLost,
          fmt::format("{}, so {} cannot finish {}{}", cause, roster_.own_name(), call_->text(),
                      roster_.whereabouts(roster_.rank, *call_->place))};
}

void Watch::log(const std::string& text) const {
  if (logs_) std::fprintf(stderr, "foothill: %s\n", text.c_str());
}

}  // namespace foothill::comm
