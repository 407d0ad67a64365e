// The functions of whole rows in which each element waits for another.
#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "backend/cpu/kernels/block_kernels.h"

namespace foothill::cpu {
namespace {

// Integers wrap, so they are added without a sign.
template <class T>
void running_sum(const Row& row) {
  T sum{};
  for (int64_t i = 0; i < row.length; ++i) row.output<T>(0)[i] = sum += row.input<T>(0)[i];
}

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

void sort_first(std::span<SortEntry> entries, int64_t count) {
  const auto middle = entries.begin() + count;
  constexpr int64_t kFewEnoughForHeap = 64;
  if (count * kFewEnoughForHeap <= std::ssize(entries)) {
    return std::partial_sort(entries.begin(), middle, entries.end());
  }
  std::nth_element(entries.begin(), middle, entries.end());
  std::sort(entries.begin(), middle);
}

template <class T>
void take_in_order(const Row& row) {
  const T* x = row.input<T>(0);
  const uint64_t flip = row.function->kind == RowFunction::Kind::kLargest ? UINT64_MAX : 0;
  const auto entry_at = [&](int64_t i) { return SortEntry{sort_key(x[i]) ^ flip, i}; };
  auto* entries = reinterpret_cast<SortEntry*>(row.scratch);
  const int64_t count = row.second_length;
  if (count == 1) {
    SortEntry first = entry_at(0);
    for (int64_t i = 1; i < row.length; ++i) {
      if (entry_at(i).key < first.key) first = entry_at(i);
    }
    entries[0] = first;
  } else {
    for (int64_t i = 0; i < row.length; ++i) entries[i] = entry_at(i);
    sort_first({entries, static_cast<size_t>(row.length)}, count);
  }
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
void substitute(const Row& row) {
  const int64_t size = std::llround(std::sqrt(row.second_length));
  const int64_t width = row.length / size;
  const bool upper = row.function->kind == RowFunction::Kind::kSolveUpper;
  T* x = row.output<T>(0);
  if (x != row.input<T>(0)) std::copy_n(row.input<T>(0), row.length, x);
  for (int64_t turn = 0; turn < size; ++turn) {
    const int64_t i = upper ? size - 1 - turn : turn;
    const T* factors = row.input<T>(1) + i * size;
    T* __restrict unknown = x + i * width;
    for (int64_t j = upper ? i + 1 : 0; j < (upper ? size : i); ++j) {
      const T* __restrict known = x + j * width;
      const T factor = factors[j];
      for (int64_t column = 0; column < width; ++column) unknown[column] -= factor * known[column];
    }
    if (row.function->unit_diagonal) continue;
    const T pivot = factors[i];
    for (int64_t column = 0; column < width; ++column) unknown[column] /= pivot;
  }
}

}  // namespace

RowKernel serial_row_kernel(const RowFunction& function) {
  using enum RowFunction::Kind;
  const auto pick = [&](RowKernel floats, RowKernel doubles, RowKernel integers,
                        RowKernel complex) {
    if (function.compute == DType::kFloat) return floats;
    if (function.compute == DType::kDouble) return doubles;
    return function.compute == DType::kInt64 ? integers : complex;
  };
  if (function.kind == kRunningSum) {
    return pick(nullptr, running_sum<double>, running_sum<uint64_t>, running_sum<Complex128>);
  }
  if (function.sorts()) {
    return pick(take_in_order<float>, take_in_order<double>, take_in_order<int64_t>, nullptr);
  }
  if (function.solves()) {
    return pick(substitute<float>, substitute<double>, nullptr, substitute<Complex128>);
  }
  return nullptr;
}

}  // namespace foothill::cpu
