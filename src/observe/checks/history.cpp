#include "observe/checks/history.h"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

namespace foothill::observe {
namespace {

constexpr size_t kMostEntries = 1 << 14;
constexpr int kMostCompared = 1 << 10;

}  // namespace

void History::add(Entry entry) {
  const Region& region = entry.touch->region;
  const auto span_bits = static_cast<int>(std::bit_width(region.end() - region.begin()));
  Key key = {entry.touch->writes, span_bits, region};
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
  while (!by_age_.empty() && by_age_.front().tick <= tick) forget(by_age_.begin());
}

template <class Visit>
void History::search(bool writes, uintptr_t begin, uintptr_t end, Visit visit) const {
  for (int span_bits = 0;; ++span_bits) {
    auto entry = index_.lower_bound({writes, span_bits, Region(0, 1)});
    if (entry == index_.end() || entry->first.writes != writes) return;
    span_bits = entry->first.span_bits;
    const uintptr_t earliest = begin - std::min(begin, uintptr_t{1} << span_bits);
    for (entry = index_.lower_bound({writes, span_bits, Region(earliest, 1)});
         entry != index_.end(); ++entry) {
      const Key& key = entry->first;
      if (key.writes != writes || key.span_bits != span_bits || key.region.begin() >= end) break;
      if (key.region.end() > begin && visit(entry->second)) return;
    }
  }
}

void History::forget_inside(uintptr_t begin, uintptr_t end) {
  std::vector<std::list<Aged>::iterator> inside;
  for (const bool writes : {false, true}) {
    search(writes, begin, end, [&](auto entry) {
      inside.push_back(entry);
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
    search(writes, touch.region.begin(), touch.region.end(), [&](auto entry) {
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
