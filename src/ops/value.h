// A tensor as a formula sees it: an argument, the result of a function, or a view of either.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "plan/dataflow.h"

namespace foothill::ops {

class Formula;

// It never changes. An argument that is written in place still stands for what the caller gave.
struct Value : TensorView {
  // One that is absent.
  Value() : Value(nullptr, "", kNoSource, DType::kUndefined, {}) {}
  Value(Formula* owner, const char* label, SourceId id, const Tensor& tensor);
  // A contiguous one.
  Value(Formula* owner, const char* label, SourceId id, DType type, const Dims& extents);

  // `depth` 0 is the last axis.
  [[nodiscard]] int64_t from_end(size_t depth) const { return shape[rank() - 1 - depth]; }

  // A view of an absent value is absent.
  [[nodiscard]] Value sliced(size_t axis, int64_t start, int64_t length, int64_t step = 1) const;
  [[nodiscard]] Value permuted(std::span<const int64_t> order) const;
  [[nodiscard]] Value moved(size_t from, size_t to) const;
  [[nodiscard]] Value moved_last(size_t axis) const { return moved(axis, rank() - 1); }
  [[nodiscard]] Value transposed() const { return moved_last(rank() - 2); }
  // With a new axis there, along which the elements repeat.
  [[nodiscard]] Value with_axis(size_t axis, int64_t extent = 1) const;
  [[nodiscard]] Value as_vector_at_least() const { return rank() == 0 ? with_axis(0) : *this; }
  // One axis as two.
  [[nodiscard]] Value split(size_t axis, int64_t outer, int64_t inner) const;
  [[nodiscard]] Value broadcast_to(const Dims& extents) const;
  // With axes of 1 after its own, up to that rank.
  [[nodiscard]] Value padded_to_rank(size_t wanted) const;
  // The same elements in the same order, if strides can describe that.
  [[nodiscard]] std::optional<Value> reshaped(const Dims& extents) const;

  Formula* formula;
  const char* name;
};

}  // namespace foothill::ops
