#include "operators/structured/harness/array.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace foothill::test::structured {

int64_t Array::extent(int64_t axis) const {
  return shape.empty() ? 1 : shape[axis < 0 ? axis + rank() : axis];
}

size_t Array::position(const Shape& index) const {
  const size_t added_axes = index.size() - shape.size();
  int64_t result = 0;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] != 1) result = result * shape[axis] + index[added_axes + axis];
  }
  return result;
}

Real Array::peak() const {
  Real largest = 0;
  for (const Value& value : values) {
    const Real magnitude = std::abs(value.real()) + std::abs(value.imag());
    if (magnitude > largest && magnitude < kInfinity) largest = magnitude;
  }
  return largest;
}

std::vector<double> Array::reals() const {
  std::vector<double> result(values.size());
  for (size_t i = 0; i < values.size(); ++i) result[i] = static_cast<double>(values[i].real());
  return result;
}

int64_t count_of(const Shape& shape) {
  return std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies());
}

Shape joined(Shape first, const Shape& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Shape part_of(const Shape& shape, int64_t first, int64_t last) {
  return {shape.begin() + first, (last > 0 ? shape.begin() : shape.end()) + last};
}

void for_each_index(const Shape& shape, const std::function<void(const Shape&)>& visit) {
  Shape index(shape.size());
  for (int64_t left = count_of(shape); left > 0; --left) {
    visit(index);
    for (size_t axis = shape.size(); axis-- > 0 && ++index[axis] == shape[axis];) index[axis] = 0;
  }
}

Array tabulate(const Shape& shape, const std::function<Value(Shape&)>& element) {
  Array result{shape, {}};
  result.values.reserve(count_of(shape));
  Shape copy;
  for_each_index(shape, [&](const Shape& index) {
    copy = index;
    result.values.push_back(element(copy));
  });
  return result;
}

Array map_lines(const Array& array, int64_t axis, int64_t length,
                const std::function<Line(const Line&)>& function) {
  if (array.shape.empty()) return {{}, function(array.values)};
  Array result{array.shape, {}};
  result.shape[axis] = length;
  result.values.resize(count_of(result.shape));
  const int64_t inner = count_of(part_of(array.shape, axis + 1));
  const int64_t extent = array.shape[axis];
  Line line(extent);
  for (int64_t first = 0; first * length < std::ssize(result.values); first += inner) {
    for (int64_t i = 0; i < inner; ++i) {
      for (int64_t j = 0; j < extent; ++j) line[j] = array.values[first * extent + j * inner + i];
      const Line mapped = function(line);
      for (int64_t j = 0; j < length; ++j)
        result.values[first * length + j * inner + i] = mapped[j];
    }
  }
  return result;
}

Array reduce(const Array& array, const Shape& axes, bool keep_axes,
             const std::function<Value(const Line&)>& function) {
  Array result{array.shape, {}};
  Shape remaining;
  for (int64_t axis = 0; axis < array.rank(); ++axis) {
    if (axes.empty() || std::count(axes.begin(), axes.end(), axis) > 0) {
      result.shape[axis] = 1;
    } else {
      remaining.push_back(array.shape[axis]);
    }
  }
  std::vector<Line> groups(count_of(remaining));
  for (Line& group : groups) group.reserve(array.values.size() / groups.size());
  const Value* next = array.values.data();
  for_each_index(array.shape,
                 [&](const Shape& index) { groups[result.position(index)].push_back(*next++); });
  for (const Line& group : groups) result.values.push_back(function(group));
  if (!keep_axes) result.shape = remaining;
  return result;
}

Value sum_of(const Line& line) { return std::accumulate(line.begin(), line.end(), Value()); }

Line sorting_order(const Line& line, bool descending) {
  // NaN gets a key above infinity's, and is itself slow in long double.
  constexpr Real kHuge = 1e4000L;
  std::vector<std::pair<Real, size_t>> keys(line.size());
  for (size_t i = 0; i < line.size(); ++i) {
    const Real key =
        std::isnan(line[i].real()) ? 2 * kHuge : std::clamp(line[i].real(), -kHuge, kHuge);
    keys[i] = {descending ? -key : key, i};
  }
  std::sort(keys.begin(), keys.end());
  Line order(line.size());
  for (size_t i = 0; i < line.size(); ++i) order[i] = keys[i].second;
  return order;
}

}  // namespace foothill::test::structured
