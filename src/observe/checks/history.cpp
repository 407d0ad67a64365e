#include "observe/checks/history.h"

#include <utility>
#include <vector>

namespace foothill::observe {
namespace {

constexpr size_t kMostEntries = 1 << 14;
constexpr int kMostCompared = 1 << 10;

}  // namespace

void History::add(Entry entry) {
  SpanKey key = SpanKey::of(entry.touch->writes, entry.touch->region);
  const auto place = index_.lower_bound(key);
  if (place != index_.end() && place->first == key) {
    static_cast<Entry&>(*place->second) = std::move(entry);
    return by_age_.splice(by_age_.end(), by_age_, place->second);
  }
  std::list<Aged> fresh;  // apart, so that both change or neither
  fresh.push_back({std::move(entry), {}});
  fresh.front().indexed = index_.emplace_hint(place, std::move(key), fresh.begin());
  by_age_.splice(by_age_.end(), fresh);
  if (by_age_.size() > kMostEntries) forget(by_age_.begin());
}

void History::forget(std::list<Aged>::iterator entry) {
  index_.erase(entry->indexed);
  by_age_.erase(entry);
}

void History::forget_until(Tick tick) {
  while (reaches_back_to(tick)) forget(by_age_.begin());
}

void History::forget_inside(uintptr_t begin, uintptr_t end) {
  std::vector<std::list<Aged>::iterator> inside;
  for (const bool writes : {false, true}) {
    search_spans(index_, writes, begin, end, [&](auto place) {
      inside.push_back(place->second);
      return false;
    });
  }
  for (const auto entry : inside) forget(entry);
}

const History::Entry* History::find_conflict(const Touch& touch, Tick after, Tick before) const {
  if (by_age_.empty() || by_age_.back().tick <= after) return nullptr;
  const Entry* found = nullptr;
  for (const bool writes : {true, false}) {
    if (found != nullptr || (!writes && !touch.writes)) break;
    int left = kMostCompared;
    search_spans(index_, writes, touch.region.begin(), touch.region.end(), [&](auto place) {
      const auto entry = place->second;
      if (entry->tick > after && entry->tick < before &&
          entry->touch->region.certainly_meets(touch.region)) {
        found = &*entry;
      }
      return found != nullptr || --left == 0;
    });
  }
  return found;
}

}  // namespace foothill::observe
