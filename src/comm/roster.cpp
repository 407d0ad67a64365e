#include "comm/roster.h"

#include <fmt/format.h>

#include <algorithm>

#include "comm/socket.h"
#include "core/quote.h"

namespace foothill::comm {

std::string Roster::names_of(const std::vector<int>& ranks) const {
  constexpr size_t kMostNamed = 16;
  std::string text;
  for (size_t i = 0; i < std::min(ranks.size(), kMostNamed); ++i)
    text += (i == 0 ? "" : i + 1 == ranks.size() ? " and " : ", ") + names[ranks[i]];
  if (ranks.size() > kMostNamed) text += fmt::format(" and {} more", ranks.size() - kMostNamed);
  return text;
}

std::string Roster::departure_of(const std::vector<int>& ranks, Departure how) const {
  const std::string who = ranks.empty() ? "the process that made the root info" : names_of(ranks);
  const char* has = ranks.size() > 1 ? "have" : "has";
  switch (how) {
    case Departure::kLeft:
      return fmt::format("{} {} called HcclCommDestroy", who, has);
    case Departure::kEnded:
      return fmt::format("{} {} ended (the process exited, crashed or was killed)", who, has);
    case Departure::kCutOff:
      return fmt::format("{} {} not answered for {} s (the host is down, or the link is cut)", who,
                         has, kLostAfter.count());
    default:
      return fmt::format("{} {} sent a malformed message", who, has);
  }
}

std::string Roster::whereabouts(int of, std::string_view place) const {
  return place.empty() ? "" : fmt::format("\n  {} is at {}", names[of], for_terminal(place));
}

}  // namespace foothill::comm
