#include "plan/dataflow.h"

namespace foothill {

void TensorView::refresh() {
  count = count_of(shape);
  contiguous = true;
  int64_t dense = 1;
  for (size_t axis = rank(); axis-- > 0;) {
    // Such strides may be anything, and would overflow.
    if (shape[axis] == 1 || count == 0) strides[axis] = 0;
    contiguous = contiguous && (shape[axis] == 1 || strides[axis] == dense);
    dense = saturated_product(dense, shape[axis]);
  }
}

void TensorView::merge_axes_from(size_t first) {
  size_t kept = first;
  for (size_t axis = first; axis < rank(); ++axis) {
    if (shape[axis] == 1) continue;
    const bool continues =
        kept > first && strides[kept - 1] == saturated_product(strides[axis], shape[axis]);
    if (!continues) ++kept;
    shape[kept - 1] = saturated_product(continues ? shape[kept - 1] : 1, shape[axis]);
    strides[kept - 1] = strides[axis];
  }
  while (rank() > kept) {
    shape.pop_back();
    strides.pop_back();
  }
}

}  // namespace foothill
