#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "ops/value.h"

namespace foothill::ops {

// A view whose last axis has the elements at which all axes from `first` on have one index.
inline Value leading_diagonal(const Value& x, size_t first = 0) {
  const int64_t length = std::ranges::min(std::span(x.shape).subspan(first));
  Value view = x;
  view.shape = joined(part_of(x.shape, 0, first), std::array{length});
  view.strides = joined(part_of(x.strides, 0, first), dims_of({0}));
  for (size_t axis = first; axis < x.rank() && x.count > 0 && length > 1; ++axis)
    view.strides.back() += x.strides[axis];
  view.refresh();
  return view;
}

}  // namespace foothill::ops
