// An order of accesses in which those that overlap a range of addresses are quickly found.
#pragma once

#include <algorithm>
#include <bit>
#include <compare>
#include <cstdint>
#include <utility>

#include "plan/region.h"

namespace foothill::observe {

// Spans of about one length are kept together, so that a search knows how far back to start.
struct SpanKey {
  static SpanKey of(bool writes, Region region) {
    const auto span_bits = static_cast<int>(std::bit_width(region.end() - region.begin()));
    return {writes, span_bits, std::move(region)};
  }

  auto operator<=>(const SpanKey&) const = default;  // NOLINT(modernize-use-nullptr)

  bool writes;
  int span_bits;
  Region region;
};

// Calls visit(iterator) for the map's entries that may share a byte with the range, until that
// returns true.
template <class Map, class Visit>
void search_spans(Map& map, bool writes, uintptr_t begin, uintptr_t end, Visit visit) {
  for (int span_bits = 0;; ++span_bits) {
    auto entry = map.lower_bound({writes, span_bits, Region(0, 1)});
    if (entry == map.end() || entry->first.writes != writes) return;
    span_bits = entry->first.span_bits;
    const uintptr_t earliest = begin - std::min(begin, uintptr_t{1} << span_bits);
    for (entry = map.lower_bound({writes, span_bits, Region(earliest, 1)}); entry != map.end();
         ++entry) {
      const SpanKey& key = entry->first;
      if (key.writes != writes || key.span_bits != span_bits || key.region.begin() >= end) break;
      if (key.region.end() > begin && visit(entry)) return;
    }
  }
}

}  // namespace foothill::observe
