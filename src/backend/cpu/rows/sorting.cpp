// Sorting rows, and searching sorted ones.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

#include "backend/cpu/kernels/primitive_kernels.h"

namespace foothill::cpu {
namespace {

struct SortEntry {
  auto operator<=>(const SortEntry&) const = default;  // NOLINT(modernize-use-nullptr)

  uint64_t key;
  int64_t index;
};
static_assert(sizeof(SortEntry) == kSortScratch);

// A number in the order of the values, with one for both zeros and the largest for NaN.
template <class T>
uint64_t sort_key(T value) {
  constexpr uint64_t kSign = uint64_t{1} << 63;
  if constexpr (std::is_integral_v<T>) {
    return static_cast<uint64_t>(value) ^ kSign;
  } else {
    const auto bits = std::bit_cast<uint64_t>(double{value} + 0.0);
    return std::isnan(value) ? UINT64_MAX : (bits & kSign) != 0 ? ~bits : bits | kSign;
  }
}

// The order of a Sort, as keys that rise.
template <class T>
class SortOrder {
 public:
  explicit SortOrder(const Row& row)
      : x_(row.input<T>(0)),
        flip_(row.settings<Sort>().descending ? UINT64_MAX : 0),
        turn_(std::is_floating_point_v<T> && flip_ == 0 && row.settings<Sort>().puts_nan_first
                  ? 1
                  : 0) {}

  // No float has the largest key but NaN, so adding 1 wraps that alone to the front.
  [[nodiscard]] SortEntry entry_at(int64_t i) const {
    return {(sort_key(x_[i]) ^ flip_) + turn_, i};
  }

  // The same order in 32 bits, for FLOAT.
  [[nodiscard]] uint32_t short_key_at(int64_t i) const {
    constexpr uint32_t kSign = uint32_t{1} << 31;
    const auto bits = std::bit_cast<uint32_t>(x_[i] + 0.0F);
    const uint32_t key = std::isnan(x_[i]) ? UINT32_MAX : bits ^ (-(bits >> 31) | kSign);
    return static_cast<uint32_t>((key ^ flip_) + turn_);
  }

  // The first place from `i` on whose element may come before the one at `rival`.
  [[nodiscard]] int64_t next_contender(int64_t i, int64_t end, int64_t rival) const {
    const T bound = x_[rival];
    if (flip_ != 0) {
      while (i < end && x_[i] <= bound) ++i;
    } else {
      while (i < end && x_[i] >= bound) ++i;
    }
    return i;
  }

 private:
  const T* x_;
  uint64_t flip_;
  uint64_t turn_;
};

template <class T>
void select_with_heap(const SortOrder<T>& order, int64_t length, std::span<SortEntry> first) {
  for (int64_t i = 0; i < std::ssize(first); ++i) first[i] = order.entry_at(i);
  std::ranges::make_heap(first);
  for (int64_t i = std::ssize(first);
       (i = order.next_contender(i, length, first[0].index)) < length; ++i) {
    if (order.entry_at(i).key >= first[0].key) continue;
    std::ranges::pop_heap(first);
    first.back() = order.entry_at(i);
    std::ranges::push_heap(first);
  }
  std::ranges::sort_heap(first);
}

// A radix sort of words that have the key above the index. They fill each half of the entries in
// turn.
void sort_by_digits(const SortOrder<float>& order, std::span<SortEntry> entries) {
  auto* from = reinterpret_cast<std::byte*>(entries.data());
  std::byte* to = from + entries.size_bytes() / 2;
  std::array<std::array<uint32_t, 256>, 4> places{};
  for (size_t i = 0; i < entries.size(); ++i) {
    const uint32_t key = order.short_key_at(static_cast<int64_t>(i));
    store_element(from + i * sizeof(uint64_t), uint64_t{key} << 32 | i);
#pragma GCC unroll 4
    for (size_t digit = 0; digit < places.size(); ++digit) ++places[digit][key >> 8 * digit & 255];
  }
  for (int shift = 32; auto& place : places) {
    std::exclusive_scan(place.begin(), place.end(), place.begin(), uint32_t{0});
    for (size_t i = 0; i < entries.size(); ++i) {
      const auto word = load_element<uint64_t>(from + i * sizeof(uint64_t));
      store_element(to + place[word >> shift & 255]++ * sizeof word, word);
    }
    std::swap(from, to);
    shift += 8;
  }
  for (size_t i = entries.size(); i-- > 0;)
    entries[i].index = static_cast<uint32_t>(load_element<uint64_t>(from + i * sizeof(uint64_t)));
}

// Gives the first `count` entries their indices.
template <class T>
void sort_first(const SortOrder<T>& order, int64_t length, SortEntry* entries, int64_t count) {
  constexpr int64_t kFewEnoughForHeap = 64;
  constexpr int64_t kWorthDigits = 64;
  if (count == 1 || count * kFewEnoughForHeap <= length)
    return select_with_heap(order, length, {entries, static_cast<size_t>(count)});
  if constexpr (std::is_same_v<T, float>) {
    if (length >= kWorthDigits && length <= UINT32_MAX)
      return sort_by_digits(order, {entries, static_cast<size_t>(length)});
  }
  for (int64_t i = 0; i < length; ++i) entries[i] = order.entry_at(i);
  std::nth_element(entries, entries + count, entries + length);
  std::sort(entries, entries + count);
}

template <class T>
void take_in_order(const Row& row) {
  const T* x = row.input<T>(0);
  auto* entries = reinterpret_cast<SortEntry*>(row.scratch);
  const int64_t count = row.second_length;
  sort_first(SortOrder<T>(row), row.length, entries, count);
  // The values wait in the keys' place, since their output may be the input.
  for (int64_t i = 0; i < count; ++i) {
    row.output<int64_t>(1)[i] = entries[i].index;
    store_element(&entries[i].key, x[entries[i].index]);
  }
  for (int64_t i = 0; i < count && row.outputs[0] != nullptr; ++i) {
    row.output<T>(0)[i] = load_element<T>(&entries[i].key);
  }
}

template <class T>
void count_below(const Row& row) {
  const std::span sorted(row.input<T>(1), static_cast<size_t>(row.second_length));
  const bool counts_equal = row.settings<Search>().counts_equal;
  for (int64_t i = 0; i < row.length; ++i) {
    const uint64_t key = sort_key(row.input<T>(0)[i]);
    const auto is_counted = [&](T other) {
      return counts_equal ? sort_key(other) <= key : sort_key(other) < key;
    };
    store_element(row.output<int64_t>(0) + i,
                  int64_t{std::ranges::partition_point(sorted, is_counted) - sorted.begin()});
  }
}

}  // namespace

RowKernel sort_kernel(DType compute) {
  if (compute == DType::kFloat) return take_in_order<float>;
  return compute == DType::kDouble ? take_in_order<double> : take_in_order<int64_t>;
}

RowKernel search_kernel(DType compute) {
  if (compute == DType::kFloat) return count_below<float>;
  return compute == DType::kDouble ? count_below<double> : count_below<int64_t>;
}

}  // namespace foothill::cpu
