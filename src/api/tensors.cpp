// Tensor and scalar descriptors.
#include <algorithm>

#include "aclnn/acl_meta.h"
#include "api/guard.h"
#include "api/handles.h"

using namespace foothill;
using namespace foothill::api;

namespace {

void copy_out(const Dims& dims, int64_t** values, const char* values_name, uint64_t* count,
              const char* count_name) {
  require_result(values, values_name);
  require_result(count, count_name);
  *values = new int64_t[dims.size()];  // clients free it with delete[]
  std::copy(dims.begin(), dims.end(), *values);
  *count = dims.size();
}

}  // namespace

aclTensor* aclCreateTensor(const int64_t* viewDims, uint64_t viewDimsNum, aclDataType dataType,
                           const int64_t* stride, int64_t offset, aclFormat format,
                           const int64_t* storageDims, uint64_t storageDimsNum, void* tensorData) {
  const TensorSpec spec = {viewDims, viewDimsNum, dataType,       stride,    offset,
                           format,   storageDims, storageDimsNum, tensorData};
  return guard_value(
      __func__, [&] { return create<aclTensor>([&](Tensor& tensor) { tensor.describe(spec); }); });
}

aclnnStatus aclInitTensor(aclTensor* tensor, const int64_t* viewDims, uint64_t viewDimsNum,
                          aclDataType dataType, const int64_t* stride, int64_t offset,
                          aclFormat format, const int64_t* storageDims, uint64_t storageDimsNum,
                          void* tensorDataAddr) {
  const TensorSpec spec = {viewDims, viewDimsNum, dataType,       stride,        offset,
                           format,   storageDims, storageDimsNum, tensorDataAddr};
  return guard(__func__, [&] {
    // A claim, since a launch on another thread may be giving it an extent.
    const auto descriptor = Table<aclTensor>::claim(tensor);
    if (!descriptor) refuse_handle(tensor, "tensor");
    descriptor->describe(spec);
    ++descriptor->descriptions;
  });
}

aclnnStatus aclDestroyTensor(const aclTensor* tensor) {
  return guard(__func__, [&] { destroy(tensor, "tensor"); });
}

aclnnStatus aclGetViewShape(const aclTensor* tensor, int64_t** viewDims, uint64_t* viewDimsNum) {
  return guard(__func__, [&] {
    copy_out(resolve(tensor, "tensor").shape, viewDims, "viewDims", viewDimsNum, "viewDimsNum");
  });
}

aclnnStatus aclGetStorageShape(const aclTensor* tensor, int64_t** storageDims,
                               uint64_t* storageDimsNum) {
  return guard(__func__, [&] {
    copy_out(resolve(tensor, "tensor").storage_shape, storageDims, "storageDims", storageDimsNum,
             "storageDimsNum");
  });
}

aclnnStatus aclGetViewStrides(const aclTensor* tensor, int64_t** stridesValue,
                              uint64_t* stridesNum) {
  return guard(__func__, [&] {
    copy_out(resolve(tensor, "tensor").strides, stridesValue, "stridesValue", stridesNum,
             "stridesNum");
  });
}

aclnnStatus aclGetViewOffset(const aclTensor* tensor, int64_t* offset) {
  return guard(__func__, [&] {
    require_result(offset, "offset");
    *offset = resolve(tensor, "tensor").offset;
  });
}

aclnnStatus aclGetFormat(const aclTensor* tensor, aclFormat* format) {
  return guard(__func__, [&] {
    require_result(format, "format");
    store_element(format, resolve(tensor, "tensor").format);  // it may be any int
  });
}

aclnnStatus aclGetDataType(const aclTensor* tensor, aclDataType* dataType) {
  return guard(__func__, [&] {
    require_result(dataType, "dataType");
    const DType dtype = resolve(tensor, "tensor").dtype;
    *dataType = static_cast<aclDataType>(kDTypes[index_of(dtype)].acl_value);
  });
}

aclScalar* aclCreateScalar(void* value, aclDataType dataType) {
  return guard_value(__func__, [&, acl_dtype = static_cast<int>(dataType)] {
    require_pointer(Status::kNullArgument, value, "value", "the scalar's value");
    const std::optional<DType> dtype = dtype_from_acl(acl_dtype);
    if (!dtype || !kNumeric.contains(*dtype)) {
      fail(Status::kInvalidArgument, "dataType is {}{}; a scalar takes {}", acl_dtype,
           dtype ? fmt::format(" ({})", name_of(*dtype)) : "", names_of(kNumeric));
    }
    return create<aclScalar>([&](Scalar& scalar) { scalar = Scalar::from_bytes(*dtype, value); });
  });
}

aclnnStatus aclDestroyScalar(const aclScalar* scalar) {
  return guard(__func__, [&] { destroy(scalar, "scalar"); });
}
