// Owning handles for tensors and scalars. Pass `.get()` to the API.
#pragma once

#include <aclnn/acl_meta.h>

#include <cstdint>
#include <memory>
#include <vector>

namespace foothill::test {

struct DestroyDescriptor {
  void operator()(const aclTensor* tensor) const { aclDestroyTensor(tensor); }
  void operator()(const aclScalar* scalar) const { aclDestroyScalar(scalar); }
};

using Tensor = std::unique_ptr<aclTensor, DestroyDescriptor>;
using Scalar = std::unique_ptr<aclScalar, DestroyDescriptor>;
using Shape = std::vector<int64_t>;

// Both throw std::runtime_error if the runtime refuses.

// No strides means contiguous. The storage shape is flat and covers the view.
Tensor make_tensor(void* data, aclDataType dtype, const Shape& shape, const Shape& strides = {},
                   int64_t offset = 0, aclFormat format = ACL_FORMAT_ND);

Scalar make_scalar(const void* value, aclDataType dtype);

Shape contiguous_strides(const Shape& shape);

// The number of elements from a view's first to its last, both included; 0 if it is empty.
int64_t reach(const Shape& shape, const Shape& strides);

}  // namespace foothill::test
