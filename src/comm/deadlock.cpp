#include "comm/deadlock.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <deque>

#include "comm/call.h"
#include "core/quote.h"

namespace foothill::comm {
namespace {

uint64_t count_for(const std::map<int, uint64_t>& counts, int peer) {
  const auto found = counts.find(peer);
  return found != counts.end() ? found->second : 0;
}

}  // namespace

std::vector<int> awaited_by(int rank, std::span<const Progress> progress) {
  const Progress& own = progress[rank];
  std::vector<int> awaited;
  for (int peer = 0; peer < std::ssize(progress); ++peer) {
    const Progress& other = progress[peer];
    if (other.collectives < own.collectives ||
        count_for(other.receives, rank) < count_for(own.sends, peer) ||
        count_for(other.sends, rank) < count_for(own.receives, peer)) {
      awaited.push_back(peer);
    }
  }
  return awaited;
}

std::vector<int> deadlock_around(int rank, std::span<const Progress> progress) {
  std::vector<int> reached_from(progress.size(), -1);
  for (std::deque<int> queue = {rank}; !queue.empty(); queue.pop_front()) {
    for (const int peer : awaited_by(queue.front(), progress)) {
      if (peer == rank) {
        std::vector<int> cycle = {queue.front()};
        while (cycle.back() != rank) cycle.push_back(reached_from[cycle.back()]);
        std::ranges::reverse(cycle);
        return cycle;
      }
      if (reached_from[peer] >= 0) continue;
      reached_from[peer] = queue.front();
      queue.push_back(peer);
    }
  }
  return {};
}

std::string explain_deadlock(std::vector<int> cycle, std::span<const Progress> progress,
                             const Roster& roster) {
  constexpr size_t kMostShown = 8;
  std::rotate(cycle.begin(), std::ranges::min_element(cycle), cycle.end());
  const auto all_are = [&](Operation operation) {
    return std::ranges::all_of(
        cycle, [&](int rank) { return progress[rank].operation == static_cast<int>(operation); });
  };
  const bool is_pair = cycle.size() == 2;
  const char* whom = is_pair ? "each other" : "one another in a ring";
  const char* none = is_pair ? "neither" : "none";
  const bool sends = all_are(Operation::kSend);
  const bool receives = all_are(Operation::kReceive);
  const std::string verdict = sends      ? fmt::format("send to {}, and {} receives", whom, none)
                              : receives ? fmt::format("receive from {}, and {} sends", whom, none)
                                         : fmt::format("wait for {}", whom);
  std::vector<std::string> calls;
  std::string places;
  for (const int rank : std::span(cycle).first(std::min(cycle.size(), kMostShown))) {
    calls.push_back(
        fmt::format("{} calls {}", roster.names[rank], for_terminal(progress[rank].call)));
    places += roster.whereabouts(rank, progress[rank].place);
  }
  return fmt::format(
      "{} {}: {}{}\n  What to do: {}", roster.names_of(cycle), verdict, fmt::join(calls, "; "),
      places,
      sends || receives
          ? "a send ends only once its receive has begun, so have one rank do them in the other "
            "order, or put both in one batch (HcclBatchSendRecv, or batch_isend_irecv)"
          : "have the ranks of a communicator make their calls in the same order");
}

}  // namespace foothill::comm
