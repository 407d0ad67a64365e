#include "observe/checks/access_index.h"

#include <algorithm>

namespace foothill::observe {
namespace {

constexpr size_t kLeastGroup = 4;

SpanKey span_between(bool writes, uintptr_t begin, uintptr_t end) {
  return SpanKey::of(writes, {begin, static_cast<int64_t>(end - begin)});
}

}  // namespace

void AccessIndex::add(const Touch& touch, Epoch epoch) {
  accesses_.emplace(span_between(touch.writes, touch.region.begin(), touch.region.end()),
                    Access{epoch});
  ++additions_;
}

bool AccessIndex::find(const Touch& touch, const Search& search, std::vector<Actor>& actors) {
  return find_among(true, touch.region, search, actors) &&
         (!touch.writes || find_among(false, touch.region, search, actors));
}

bool AccessIndex::find_among(bool writes, const Region& region, const Search& search,
                             std::vector<Actor>& actors) {
  Places found;
  search_spans(accesses_, writes, region.begin(), region.end(), [&](auto entry) {
    found.push_back(entry);
    return found.size() > search.most_visits;
  });
  Places own;
  Places awaited;
  for (size_t i = 0; i < std::min(found.size(), search.most_visits); ++i) {
    const auto entry = found[i];
    const auto [epoch, group] = entry->second;
    const bool matters = group || !search.is_forgotten(epoch);
    if (matters && search.clock.knows(epoch)) {
      awaited.push_back(entry);
    } else if (matters && epoch.actor == search.now.actor && epoch.tick >= search.first) {
      own.push_back(entry);
    } else if (matters && !group) {
      actors.push_back(epoch.actor);
    } else {
      dissolve(entry, region.begin(), region.end(), found);
    }
  }
  if (own.size() >= kLeastGroup) gather(own, search.now);
  if (awaited.size() >= kLeastGroup) gather(awaited, search.clock.origin());
  return found.size() <= search.most_visits;
}

std::vector<Actor> AccessIndex::remove(uintptr_t begin, uintptr_t end) {
  Places found;
  for (const bool writes : {false, true}) {
    search_spans(accesses_, writes, begin, end, [&](auto entry) {
      found.push_back(entry);
      return false;
    });
  }
  std::vector<Actor> actors;
  while (!found.empty()) {
    const auto entry = found.back();
    found.pop_back();
    if (!entry->second.group) actors.push_back(entry->second.epoch.actor);
    dissolve(entry, begin, end, found);
  }
  return actors;
}

void AccessIndex::gather(const Places& members, Epoch epoch) {
  uintptr_t begin = UINTPTR_MAX;
  uintptr_t end = 0;
  for (const auto member : members) {
    begin = std::min(begin, member->first.region.begin());
    end = std::max(end, member->first.region.end());
  }
  Accesses& group = groups_.emplace_back();
  accesses_.emplace(span_between(members.front()->first.writes, begin, end),
                    Access{epoch, groups_.size() - 1});
  for (const auto member : members) group.insert(accesses_.extract(member));
  ++additions_;
}

void AccessIndex::dissolve(Accesses::iterator entry, uintptr_t begin, uintptr_t end,
                           Places& found) {
  if (const std::optional<size_t> group = entry->second.group) {
    for (Accesses& members = groups_[*group]; !members.empty();) {
      const auto member = accesses_.insert(members.extract(members.begin()));
      const Region& span = member->first.region;
      if (span.begin() < end && span.end() > begin) found.push_back(member);
    }
  }
  accesses_.erase(entry);
}

}  // namespace foothill::observe
