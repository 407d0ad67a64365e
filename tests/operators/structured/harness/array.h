// Tensors as the references see them: exact values in row-major order.
#pragma once

#include <functional>
#include <vector>

#include "operators/core/harness/dtypes.h"
#include "support/descriptors.h"

namespace foothill::test::structured {

using Line = std::vector<Value>;

struct Array {
  int64_t rank() const { return std::ssize(shape); }
  // A negative axis counts from the end. Rank 0 has the extent 1.
  int64_t extent(int64_t axis) const;
  // The index may be that of a shape which this one broadcasts to.
  size_t position(const Shape& index) const;
  Value at(const Shape& index) const { return values[position(index)]; }
  // The largest finite magnitude, or 0.
  Real peak() const;
  // For the references with long loops.
  std::vector<double> reals() const;

  Shape shape;
  Line values;
};

int64_t count_of(const Shape& shape);
Shape joined(Shape first, const Shape& second);
// The entries from `first` up to `last`, which counts from the end unless it is positive.
Shape part_of(const Shape& shape, int64_t first, int64_t last = 0);

void for_each_index(const Shape& shape, const std::function<void(const Shape&)>& visit);

// `element` may change the index that it gets.
Array tabulate(const Shape& shape, const std::function<Value(Shape&)>& element);

// Replaces each line along `axis` with one of `length` elements.
Array map_lines(const Array& array, int64_t axis, int64_t length,
                const std::function<Line(const Line&)>& function);

// Replaces the elements along `axes`, or all if there are none, with one value.
Array reduce(const Array& array, const Shape& axes, bool keep_axes,
             const std::function<Value(const Line&)>& function);

Value sum_of(const Line& line);

// The positions of a real line's elements when it is sorted stably, with NaN as the largest.
Line sorting_order(const Line& line, bool descending);

}  // namespace foothill::test::structured
