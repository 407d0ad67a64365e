#include "operators/core/harness/layout.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace foothill::test {
namespace {

std::string describe(const View& view) {
  return fmt::format("[{}] strides [{}] offset {} misaligned by {}", fmt::join(view.shape, ", "),
                     fmt::join(view.strides, ", "), view.offset, view.misalignment);
}

}  // namespace

size_t View::storage_size() const {
  const int64_t elements = reach(shape, strides);
  return elements == 0 ? 0 : offset + elements;
}

View View::at_offset(int64_t elements) const { return {shape, strides, elements, misalignment}; }

View View::misaligned(size_t bytes) const { return {shape, strides, offset, bytes}; }

View View::expanded(const Shape& target) const {
  View view{target, Shape(target.size(), 0), offset, misalignment};
  const size_t added_axes = target.size() - shape.size();
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == target[added_axes + axis]) view.strides[added_axes + axis] = strides[axis];
  }
  return view;
}

View dense(const Shape& shape) { return {shape, contiguous_strides(shape)}; }

View permuted(const Shape& shape, const std::vector<size_t>& order) {
  View view{shape, Shape(shape.size())};
  int64_t stride = 1;
  for (size_t i = order.size(); i-- > 0;) {
    view.strides[order[i]] = stride;
    stride *= std::max<int64_t>(shape[order[i]], 1);
  }
  return view;
}

View transposed(const Shape& shape) {
  std::vector<size_t> order(shape.size());
  std::iota(order.rbegin(), order.rend(), 0);
  return permuted(shape, order);
}

View sliced(const Shape& shape, int64_t step, int64_t padding) {
  if (shape.empty()) return {};
  Shape whole = shape;
  whole.back() = whole.back() * step + padding;
  View view{shape, contiguous_strides(whole)};
  view.strides.back() = step;
  return view;
}

std::string to_string(const Layout& layout) {
  const char* const shared = ", in out's storage";
  return fmt::format("\n  self  {}{}\n  other {}{}{}\n  out   {}", describe(layout.self),
                     layout.self_shares_out_storage ? shared : "", describe(layout.other),
                     layout.other_shares_out_storage ? shared : "",
                     layout.other_is_on_host ? ", on the host" : "", describe(layout.out));
}

}  // namespace foothill::test
