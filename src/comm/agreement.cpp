#include "comm/agreement.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>
#include <utility>
#include <vector>

#include "core/quote.h"

namespace foothill::comm {
namespace {

struct Side {
  int rank;
  const Header* header;
};

std::vector<const char*> differences(const Signature& a, const Signature& b) {
  const bool is_pair = is_pairwise(a.operation);
  if (!is_pair && a.operation != b.operation) return {"the collective"};
  std::vector<const char*> found;
  if (a.count != b.count) found.push_back("the count");
  if (a.type != b.type) found.push_back("the dtype");
  if (a.reduction != b.reduction) found.push_back("the operation");
  if (!is_pair && a.root != b.root) found.push_back("the root");
  return found;
}

}  // namespace

Header::Header(const Signature& of, const Call& call) : signature(of) {
  // A place that is cut short must still end with a whole character.
  const std::string& text = *call.place;
  size_t size = std::min(text.size(), place.size());
  while (size < text.size() && (text[size] & 0xC0) == 0x80) --size;
  text.copy(place.data(), size);
}

std::optional<std::string> disagreement(const Roster& roster, const Header& own, int peer,
                                        const Header& other, uint64_t number) {
  const std::vector<const char*> found = differences(own.signature, other.signature);
  if (found.empty() && own.sent == other.received && own.received == other.sent)
    return std::nullopt;

  Side a = {roster.rank, &own};
  Side b = {peer, &other};
  if (a.rank > b.rank) std::swap(a, b);
  std::string text;
  if (found.empty()) {
    if (a.header->sent == b.header->received) std::swap(a, b);
    text = fmt::format(
        "the ranks differ in the counts of {0}: {1} sends {2} elements to {3}, but {3} expects {4}",
        to_string(own.signature), roster.names[a.rank], a.header->sent, roster.names[b.rank],
        b.header->received);
  } else {
    text =
        fmt::format("the ranks differ in {}: {} calls {}, but {} calls {}",
                    fmt::join(found, " and "), roster.names[a.rank], to_string(a.header->signature),
                    roster.names[b.rank], to_string(b.header->signature));
  }
  for (const auto& [rank, header] : {a, b}) {
    const auto& place = header->place;
    text += roster.whereabouts(rank, {place.data(), strnlen(place.data(), place.size())});
  }
  if (is_pairwise(own.signature.operation)) {
    return text +
           "\n  What to do: give a receive the count and dtype of its send; those between "
           "two ranks meet in the order of their calls";
  }
  return fmt::format(
      "{}\n  What to do: have every rank make the same calls in the same order; this is "
      "collective {} on communicator {}",
      text, number, quote(roster.communicator));
}

}  // namespace foothill::comm
