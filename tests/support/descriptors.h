// Owning handles for descriptors. Pass `.get()` to the API.
#pragma once

#include <aclnn/acl_meta.h>

#include <cstdint>
#include <memory>
#include <vector>

namespace foothill::test {

struct DestroyDescriptor {
  void operator()(const aclTensor* tensor) const { aclDestroyTensor(tensor); }
  void operator()(const aclScalar* scalar) const { aclDestroyScalar(scalar); }
  void operator()(const aclIntArray* array) const { aclDestroyIntArray(array); }
  void operator()(const aclTensorList* list) const { aclDestroyTensorList(list); }
};

using Tensor = std::unique_ptr<aclTensor, DestroyDescriptor>;
using Scalar = std::unique_ptr<aclScalar, DestroyDescriptor>;
using IntArray = std::unique_ptr<aclIntArray, DestroyDescriptor>;
using TensorList = std::unique_ptr<aclTensorList, DestroyDescriptor>;
using Shape = std::vector<int64_t>;

// Destroys a descriptor, and returns the handle that it had.
template <class Descriptor>
Descriptor* stale(std::unique_ptr<Descriptor, DestroyDescriptor> owner) {
  Descriptor* const handle = owner.release();
  DestroyDescriptor()(handle);
  return handle;
}

// These throw std::runtime_error if the runtime refuses.

// No strides means contiguous. The storage shape is flat and covers the view.
Tensor make_tensor(void* data, aclDataType dtype, const Shape& shape, const Shape& strides = {},
                   int64_t offset = 0, aclFormat format = ACL_FORMAT_ND);

Scalar make_scalar(const void* value, aclDataType dtype);

IntArray make_int_array(const std::vector<int64_t>& values);

TensorList make_tensor_list(std::vector<Tensor> members);

Shape contiguous_strides(const Shape& shape);

// The number of elements from a view's first to its last, both included; 0 if it is empty.
int64_t reach(const Shape& shape, const Shape& strides);

}  // namespace foothill::test
