#include "comm/joining.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <set>

#include "comm/watch.h"
#include "core/error.h"
#include "core/quote.h"

namespace foothill::comm {
namespace {

Clock::duration ticks(Seconds time) { return std::chrono::duration_cast<Clock::duration>(time); }

Roster first_roster(const Application& application) {
  Roster roster = {application.rank, {}, application.name};
  for (int rank = 0; rank < application.size; ++rank)
    roster.names.push_back(fmt::format("rank {}", rank));
  // In a group of some of the job's processes, the user knows a process by its other number.
  const std::optional<int64_t> job_rank = application.variables.job_rank;
  if (job_rank && job_rank != application.rank)
    roster.names[application.rank] += fmt::format(" (rank {} of the job)", *job_rank);
  if (roster.communicator.empty())
    roster.communicator =
        fmt::format("{}_{}", application.root.address.data(), application.root.port);
  return roster;
}

class Joining {
 public:
  explicit Joining(const Application& application)
      : application_(application),
        timeout_(application.variables.connect_timeout),
        roster_(first_roster(application)),
        link_(application.root.connect(ticks(std::min<Seconds>(timeout_, 2 * kLostAfter)))) {}

  Membership run(OpenTransport open) {
    const Variables& variables = application_.variables;
    link_.send({Member{roster_.rank, roster_.size(), roster_.own_name(), host_identity(), getpid(),
                       is_loopback(variables.address), application_.dry_run_limit}});
    await(members_, "join");
    start_ = Clock::now();
    std::unique_ptr<Transport> transport;
    attempt("listen on " + variables.address, [&] {
      // Every rank is there, so a connection that takes long will never be made.
      transport.reset(open({roster_.rank, roster_.size(), variables.address, 2 * kLostAfter}));
      for (int peer = 0; peer < roster_.size(); ++peer) {
        if (peer != roster_.rank) link_.send({Invitation{peer, transport->address_for(peer)}});
      }
    });
    addresses_[roster_.rank] = {};
    await(addresses_, "give an address");
    for (const auto& entry : addresses_) {
      if (entry.first == roster_.rank) continue;
      attempt("connect to " + roster_.names[entry.first],
              [&] { transport->connect(entry.first, entry.second); });
    }
    link_.send({Connected{}});
    start_ = Clock::now();
    await(connected_, "connect");
    return {std::move(roster_), std::move(link_), std::move(transport)};
  }

 private:
  template <class Action>
  void attempt(const std::string& what, Action action) {
    try {
      action();
    } catch (const std::exception& error) {
      give_up(Status::kRankLost,
              fmt::format("{} cannot {}: {}", roster_.own_name(), what, quote(error.what())));
    }
  }

  // Until `heard` has every rank.
  template <class ByRank>
  void await(const ByRank& heard, const char* deed) {
    bool has_complained = !application_.variables.logs;
    while (std::ssize(heard) < roster_.size()) {
      if (std::optional<Notice> notice = link_.receive()) {
        hear(*notice);
        continue;
      }
      if (link_.ending()) lose_rendezvous();
      const Seconds waited = Clock::now() - start_;
      const auto lateness = [&](Seconds time) {
        std::vector<int> missing;
        for (int rank = 0; rank < roster_.size(); ++rank) {
          if (!heard.contains(rank)) missing.push_back(rank);
        }
        return fmt::format("{} has waited {:g} s in HcclCommInitRootInfo for {} to {}, of {} ranks",
                           roster_.own_name(), time.count(), roster_.names_of(missing), deed,
                           roster_.size());
      };
      if (waited >= timeout_) {
        give_up(Status::kCollectiveTimeout,
                lateness(timeout_) + "\n  To wait longer, raise HCCL_CONNECT_TIMEOUT.");
      }
      if (waited >= late_after(timeout_) && !std::exchange(has_complained, true))
        std::fprintf(stderr, "foothill: %s\n", lateness(late_after(timeout_)).c_str());
      static_cast<void>(link_.socket().wait_for(link_.events(), kWatchInterval));
    }
  }

  void hear(const Notice& notice) {
    if (const auto* member = std::get_if<Member>(&notice.body)) return admit(*member);
    if (const auto* failure = std::get_if<Failure>(&notice.body))
      throw Error(Status{failure->status}, failure->text);
    if (notice.from >= roster_.size()) return;
    if (const auto* invitation = std::get_if<Invitation>(&notice.body))
      addresses_[notice.from] = invitation->address;
    if (std::holds_alternative<Connected>(notice.body)) connected_.insert(notice.from);
    if (const auto* departure = std::get_if<Departure>(&notice.body)) {
      fail(Status::kRankLost, "{} while the ranks were joining",
           roster_.departure_of({notice.from}, *departure));
    }
  }

  void admit(const Member& member) {
    const std::string name = for_terminal(member.name);
    if (member.size != roster_.size()) {
      give_up(Status::kRanksDiffer,
              fmt::format("the ranks differ in nRanks: {} gives {}, but {} gives {}", name,
                          member.size, roster_.own_name(), roster_.size()));
    }
    if (member.dry_run_limit != application_.dry_run_limit) {
      const auto mode = [](int64_t limit) {
        return limit < 0 ? "a real run" : fmt::format("a dry run with a limit of {} bytes", limit);
      };
      give_up(Status::kRanksDiffer,
              fmt::format("the ranks differ in FOOTHILL_DRY_RUN: {} is in {}, but {} is in {}",
                          name, mode(member.dry_run_limit), roster_.own_name(),
                          mode(application_.dry_run_limit)));
    }
    if (members_.contains(member.rank)) {
      give_up(Status::kRanksDiffer,
              fmt::format("two callers join as rank {}, in processes {} and {}; each of the {} "
                          "ranks must join once",
                          member.rank, members_[member.rank].process, member.process, member.size));
    }
    roster_.names[member.rank] = name;
    for (const auto& [rank, other] : members_) {
      if (other.host == member.host || !(other.is_on_loopback || member.is_on_loopback)) continue;
      const int hidden = member.is_on_loopback ? member.rank : rank;
      give_up(Status::kRanksDiffer,
              fmt::format("{} and {} are on different hosts, but {} listens only on its loopback; "
                          "set HCCL_IF_IP or HCCL_SOCKET_IFNAME on every host",
                          roster_.names[rank], name, roster_.names[hidden]));
    }
    const RootInfo& root = application_.root;
    if (member.process == root.process && member.host == root.host.data())
      roster_.root_ranks.push_back(member.rank);
    members_[member.rank] = member;
  }

  [[noreturn]] void lose_rendezvous() const {
    if (members_.empty()) {
      fail(Status::kNoConnection,
           "the rendezvous has turned {} away; rootInfo must be a whole copy of one that no "
           "communicator has used",
           roster_.own_name());
    }
    fail(Status::kRankLost, "{} while the ranks were joining",
         roster_.departure_of(roster_.root_ranks, *link_.ending()));
  }

  // Fails with the first failure that the rendezvous passes on, which may be another rank's.
  [[noreturn]] void give_up(Status status, const std::string& text) {
    link_.send({Failure{static_cast<int>(status), text}});
    for (const Clock::time_point end = Clock::now() + kTimeForNews;
         !link_.ending() && Clock::now() < end;) {
      const std::optional<Notice> notice = link_.receive();
      if (!notice) {
        static_cast<void>(link_.socket().wait_for(link_.events(), kWatchInterval));
      } else if (const auto* failure = std::get_if<Failure>(&notice->body)) {
        throw Error(Status{failure->status}, failure->text);
      }
    }
    throw Error(status, text);
  }

  const Application& application_;
  Seconds timeout_;
  Clock::time_point start_ = Clock::now();
  Roster roster_;
  Link link_;
  std::map<int, Member> members_;
  std::map<int, std::vector<char>> addresses_;
  std::set<int> connected_;
};

}  // namespace

Membership join(const Application& application, OpenTransport open) {
  try {
    return Joining(application).run(open);
  } catch (const Error& error) {
    if (is_collective_failure(error.status()) && application.variables.logs)
      std::fprintf(stderr, "foothill: %s\n", error.what());
    throw;
  }
}

}  // namespace foothill::comm
