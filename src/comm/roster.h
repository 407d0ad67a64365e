#pragma once

#include <string>
#include <vector>

#include "comm/notice.h"

namespace foothill::comm {

// Who is in a communicator, in the words of its messages.
struct Roster {
  [[nodiscard]] int size() const { return static_cast<int>(names.size()); }
  [[nodiscard]] const std::string& own_name() const { return names[rank]; }
  // "rank 1, rank 2 and rank 5"; a long list is cut short.
  [[nodiscard]] std::string names_of(const std::vector<int>& ranks) const;
  // "rank 1 has ended", with the likely causes.
  [[nodiscard]] std::string departure_of(const std::vector<int>& ranks, Departure how) const;
  // "\n  rank 1 is at main.cpp:12", or nothing if the place is not known.
  [[nodiscard]] std::string whereabouts(int of, std::string_view place) const;

  int rank;
  std::vector<std::string> names;
  std::string communicator;          // its name
  std::vector<int> root_ranks = {};  // those in the process that has the rendezvous
};

}  // namespace foothill::comm
