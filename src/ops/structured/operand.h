// A tensor as a lowering sees it: an argument or a temporary, or a view of part of one.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>

#include "core/tensor.h"
#include "plan/view.h"

namespace foothill::structured {

Dims dims_of(std::span<const int64_t> extents);
inline Dims dims_of(std::initializer_list<int64_t> extents) {
  return dims_of(std::span(extents.begin(), extents.size()));
}
Dims joined(Dims first, std::span<const int64_t> second);
// Axes [begin, end).
inline Dims part_of(const Dims& shape, size_t begin, size_t end) {
  return dims_of(std::span(shape).subspan(begin, end - begin));
}

// These stop at INT64_MAX, which no tensor reaches. Neither argument is negative.
int64_t saturated_sum(int64_t a, int64_t b);
int64_t saturated_product(int64_t a, int64_t b);
int64_t count_of(std::span<const int64_t> shape);

// Axes count from the outermost, as in the API. The stride of an axis of extent 1 is 0.
struct Operand : Tensor {
  // One that is absent.
  Operand() : Operand("", View::kNoSlot, DType::kUndefined, {}) {}
  Operand(const char* label, SlotId id, const Tensor& tensor);
  // A contiguous one.
  Operand(const char* label, SlotId id, DType type, const Dims& extents);

  explicit operator bool() const { return slot != View::kNoSlot; }
  [[nodiscard]] size_t rank() const { return shape.size(); }
  // `depth` 0 is the last axis.
  [[nodiscard]] int64_t from_end(size_t depth) const { return shape[rank() - 1 - depth]; }

  // A view of an absent operand is absent.
  [[nodiscard]] Operand sliced(size_t axis, int64_t start, int64_t length, int64_t step = 1) const;
  [[nodiscard]] Operand permuted(std::span<const int64_t> order) const;
  [[nodiscard]] Operand moved(size_t from, size_t to) const;
  [[nodiscard]] Operand moved_last(size_t axis) const { return moved(axis, rank() - 1); }
  [[nodiscard]] Operand transposed() const { return moved_last(rank() - 2); }
  // With a new axis there, along which the elements repeat.
  [[nodiscard]] Operand with_axis(size_t axis, int64_t extent = 1) const;
  [[nodiscard]] Operand as_vector_at_least() const { return rank() == 0 ? with_axis(0) : *this; }
  // One axis as two.
  [[nodiscard]] Operand split(size_t axis, int64_t outer, int64_t inner) const;
  [[nodiscard]] Operand broadcast_to(const Dims& extents) const;
  // The axes from `first` on, as few as they can be, with the elements in the same order.
  [[nodiscard]] Operand merged_from(size_t first) const;
  // The same elements in the same order, if strides can describe that.
  [[nodiscard]] std::optional<Operand> reshaped(const Dims& extents) const;

  // After a change to the shape or the strides.
  void refresh();

  const char* name;
  SlotId slot;
};

}  // namespace foothill::structured
