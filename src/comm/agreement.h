// Before a call's data counts, the ranks compare what each has asked for.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "comm/call.h"
#include "comm/roster.h"

namespace foothill::comm {

// What one rank tells another of its call, or of one item of a batch.
struct Header {
  Header() = default;
  Header(const Signature& of, const Call& call);

  Signature signature = {};
  // In a collective, the counts that go to the other rank and come from it.
  uint64_t sent = 0;
  uint64_t received = 0;
  uint64_t has_guess = 0;  // in a dry run
  std::array<char, 352> place = {};
};

// The message, if the two calls do not fit together. `number` counts the collectives.
std::optional<std::string> disagreement(const Roster& roster, const Header& own, int peer,
                                        const Header& other, uint64_t number);

}  // namespace foothill::comm
