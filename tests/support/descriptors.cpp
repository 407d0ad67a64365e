#include "support/descriptors.h"

#include <algorithm>
#include <stdexcept>

#include "support/recent_error.h"

namespace foothill::test {

Tensor make_tensor(void* data, aclDataType dtype, const Shape& shape, const Shape& strides,
                   int64_t offset, aclFormat format) {
  const Shape view_strides = strides.empty() ? contiguous_strides(shape) : strides;
  const int64_t storage = offset + reach(shape, view_strides);
  Tensor tensor(aclCreateTensor(shape.data(), shape.size(), dtype, view_strides.data(), offset,
                                format, &storage, 1, data));
  if (!tensor) throw std::runtime_error("aclCreateTensor gave null: " + recent_error());
  return tensor;
}

Scalar make_scalar(const void* value, aclDataType dtype) {
  // The API takes a mutable pointer, but only reads it.
  Scalar scalar(aclCreateScalar(const_cast<void*>(value), dtype));
  if (!scalar) throw std::runtime_error("aclCreateScalar gave null: " + recent_error());
  return scalar;
}

IntArray make_int_array(const std::vector<int64_t>& values) {
  IntArray array(aclCreateIntArray(values.data(), values.size()));
  if (!array) throw std::runtime_error("aclCreateIntArray gave null: " + recent_error());
  return array;
}

TensorList make_tensor_list(std::vector<Tensor> members) {
  std::vector<const aclTensor*> handles(members.size());
  std::transform(members.begin(), members.end(), handles.begin(),
                 [](Tensor& member) { return member.release(); });
  TensorList list(aclCreateTensorList(handles.data(), handles.size()));
  if (!list) throw std::runtime_error("aclCreateTensorList gave null: " + recent_error());
  return list;
}

Shape contiguous_strides(const Shape& shape) {
  Shape strides(shape.size());
  int64_t stride = 1;
  for (size_t axis = shape.size(); axis-- > 0;) {
    strides[axis] = stride;
    stride *= std::max<int64_t>(shape[axis], 1);
  }
  return strides;
}

int64_t reach(const Shape& shape, const Shape& strides) {
  int64_t last = 0;
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 0) return 0;
    last += (shape[axis] - 1) * strides[axis];
  }
  return last + 1;
}

}  // namespace foothill::test
