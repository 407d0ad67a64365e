#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <map>

namespace foothill {

// A set of addresses, as ranges.
class ByteSet {
 public:
  using Ranges = std::map<uintptr_t, uintptr_t>;  // the end of each, by its beginning

  [[nodiscard]] const Ranges& ranges() const { return ranges_; }

  // The first range that ends after the address.
  [[nodiscard]] Ranges::const_iterator from(uintptr_t address) const {
    const auto after = ranges_.upper_bound(address);
    return after != ranges_.begin() && std::prev(after)->second > address ? std::prev(after)
                                                                          : after;
  }

  [[nodiscard]] bool has_any(uintptr_t begin, uintptr_t end) const {
    const auto range = from(begin);
    return range != ranges_.end() && range->first < end;
  }

  void add(uintptr_t begin, uintptr_t end) {
    remove(begin, end);
    ranges_.emplace(begin, end);
  }

  void remove(uintptr_t begin, uintptr_t end) {
    for (auto range = from(begin); range != ranges_.end() && range->first < end;) {
      const auto [first, last] = *range;
      range = ranges_.erase(range);
      if (first < begin) ranges_.emplace_hint(range, first, begin);
      if (last > end) ranges_.emplace_hint(range, end, last);
    }
  }

 private:
  Ranges ranges_;
};

}  // namespace foothill
