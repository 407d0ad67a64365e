#include "api/legacy_arguments.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <vector>

#include "api/guard.h"
#include "core/dims.h"
#include "core/quote.h"
#include "ops/argument.h"

using namespace foothill;
using namespace foothill::api;

namespace {

template <class Value>
std::span<const Value> checked_list(const Value* values, std::string_view name, int count,
                                    std::string_view count_name, size_t most = size_t{1} << 24) {
  if (count < 0 || static_cast<size_t>(count) > most)
    fail(Status::kInvalidParam, "{} is {}; it must be from 0 to {}", count_name, count, most);
  if (values == nullptr && count > 0) {
    fail(Status::kInvalidParam, "{} is null, but {} is {}; only 0 needs no array", name, count_name,
         count);
  }
  return {values, static_cast<size_t>(count)};
}

Dims legacy_shape(DType dtype, int rank, const int64_t* dims) {
  const auto shape = checked_list(dims, "dims", rank, "numDims", kMaxDescriptorRank);
  if (std::ranges::any_of(shape, [](int64_t extent) { return extent < 0; }))
    fail(Status::kInvalidParam, "dims is {}; an extent may not be negative", to_string(shape));
  if (saturated_product(count_of(shape), size_of(dtype)) == INT64_MAX) {
    fail(Status::kInvalidParam, "dims is {}; a tensor of {} must stay under 2^63 bytes",
         to_string(shape), name_of(dtype));
  }
  return dims_of(shape);
}

DType legacy_dtype(int value, const char* name) {
  const std::optional<DType> dtype = dtype_from_acl(value);
  if (!dtype)
    fail(Status::kInvalidParam, "{} is {}, which is not an aclDataType value", name, value);
  return *dtype;
}

// Like free(), it accepts null.
template <class Handle>
aclError destroy_legacy(const char* function, const Handle* handle, const char* name) {
  return guard(function, [&] {
    if (handle != nullptr && !try_destroy(handle))
      refuse_handle(handle, name, Status::kInvalidParam);
  });
}

// `make` checks the value, and returns its LegacyAttribute, or only its text.
template <class Make>
aclError set_attribute(const char* function, aclopAttr* attr, const char* name, Make make) {
  return guard(function, [&] {
    LegacyAttributes& attributes = resolve_legacy(attr, "attr");
    require_pointer(Status::kInvalidParam, name, "attrName", "the attribute's name");
    attributes.values.insert_or_assign(name, LegacyAttribute{make()});
  });
}

template <class Number>
aclError set_number_attribute(const char* function, aclopAttr* attr, const char* name,
                              Number value) {
  return set_attribute(function, attr, name, [&] {
    return LegacyAttribute{fmt::to_string(value), scalar_of(value)};
  });
}

template <class Value>
aclError set_list_attribute(const char* function, aclopAttr* attr, const char* name, int count,
                            const Value* values) {
  return set_attribute(function, attr, name, [&] {
    return fmt::format("[{}]", fmt::join(checked_list(values, "values", count, "numValues"), ", "));
  });
}

}  // namespace

size_t LegacyTensor::size_in_bytes() const {
  if (kind_of(dtype) == Kind::kOther && dtype != DType::kComplex32) {
    fail(Status{ACL_ERROR_UNSUPPORTED_DATA_TYPE},
         "the descriptor's dtype is {}; it must be one whose elements are whole bytes",
         name_of(dtype));
  }
  return static_cast<size_t>(count_of(shape) * size_of(dtype));
}

void LegacySide::check_count(const char* type, int least, int most) const {
  if (count < least || count > most) {
    fail(mismatch, "{} is {}; {} has {}{} {}{}", count_name, count, type,
         least < most ? fmt::format("from {} to ", least) : "", most, side, most == 1 ? "" : "s");
  }
  require_pointer(Status::kInvalidParam, descriptors, fmt::format("{}Desc", side).c_str(),
                  "an array");
  require_pointer(Status::kInvalidParam, buffers, fmt::format("{}s", side).c_str(), "an array");
}

bool LegacySide::lacks(int index) const {
  return index >= count ||
         resolve_legacy(descriptors[index], fmt::format("{}Desc[{}]", side, index)).dtype ==
             DType::kUndefined;
}

LegacyOperand LegacySide::operand(int index) const {
  const std::string descriptor_name = fmt::format("{}Desc[{}]", side, index);
  const std::string buffer_name = fmt::format("{}s[{}]", side, index);
  const LegacyTensor& tensor = resolve_legacy(descriptors[index], descriptor_name);
  const LegacyBuffer& buffer = resolve_legacy(buffers[index], buffer_name);
  const std::string description = fmt::format(
      "{}{} ({} {} in {})", descriptor_name, tensor.name.empty() ? "" : ' ' + quote(tensor.name),
      name_of(tensor.dtype), to_string(tensor.shape), to_string(tensor.format));
  const size_t size = buffer.data != nullptr ? buffer.size : 0;
  if (size < tensor.size_in_bytes()) {
    fail(mismatch, "{} has {} bytes at {}, but {} needs {}", buffer_name, size, buffer.data,
         description, tensor.size_in_bytes());
  }
  return {description, tensor, buffer.data};
}

aclTensorDesc* aclCreateTensorDesc(aclDataType dataType, int numDims, const int64_t* dims,
                                   aclFormat format) {
  const int acl_dtype = dataType;
  const int acl_format = format;
  return guard_value(__func__, [&] {
    const DType dtype = legacy_dtype(acl_dtype, "dataType");
    return create<aclTensorDesc>([&](LegacyTensor& tensor) {
      tensor = {dtype, Format{acl_format}, legacy_shape(dtype, numDims, dims), ""};
    });
  });
}

void aclDestroyTensorDesc(const aclTensorDesc* desc) { destroy_legacy(__func__, desc, "desc"); }

aclDataType aclGetTensorDescType(const aclTensorDesc* desc) {
  DType dtype = DType::kUndefined;
  guard(__func__, [&] { dtype = resolve_legacy(desc, "desc").dtype; });
  return static_cast<aclDataType>(kDTypes[index_of(dtype)].acl_value);
}

aclFormat aclGetTensorDescFormat(const aclTensorDesc* desc) {
  int format = ACL_FORMAT_UNDEFINED;
  guard(__func__, [&] { format = static_cast<int>(resolve_legacy(desc, "desc").format); });
  return static_cast<aclFormat>(format);
}

size_t aclGetTensorDescNumDims(const aclTensorDesc* desc) {
  return guard_value(__func__,
                     [&]() -> size_t { return resolve_legacy(desc, "desc").shape.size(); });
}

size_t aclGetTensorDescElementCount(const aclTensorDesc* desc) {
  return guard_value(
      __func__, [&] { return static_cast<size_t>(count_of(resolve_legacy(desc, "desc").shape)); });
}

size_t aclGetTensorDescSize(const aclTensorDesc* desc) {
  return guard_value(__func__, [&] { return resolve_legacy(desc, "desc").size_in_bytes(); });
}

aclError aclGetTensorDescDimV2(const aclTensorDesc* desc, size_t index, int64_t* dimSize) {
  return guard(__func__, [&] {
    const Dims& shape = resolve_legacy(desc, "desc").shape;
    require_variable(dimSize, "dimSize");
    if (index >= shape.size()) {
      fail(Status::kInvalidParam, "index is {}; it must be less than {}, the rank of desc", index,
           shape.size());
    }
    *dimSize = shape[index];
  });
}

void aclSetTensorDescName(aclTensorDesc* desc, const char* name) {
  guard(__func__, [&] {
    LegacyTensor& tensor = resolve_legacy(desc, "desc");
    require_pointer(Status::kInvalidParam, name, "name", "a string");
    tensor.name = name;
  });
}

aclError aclSetTensorFormat(aclTensorDesc* desc, aclFormat format) {
  return guard(__func__, [&, value = static_cast<int>(format)] {
    resolve_legacy(desc, "desc").format = Format{value};
  });
}

aclError aclSetTensorShape(aclTensorDesc* desc, int numDims, const int64_t* dims) {
  return guard(__func__, [&] {
    LegacyTensor& tensor = resolve_legacy(desc, "desc");
    tensor.shape = legacy_shape(tensor.dtype, numDims, dims);
  });
}

aclError aclSetTensorPlaceMent(aclTensorDesc* desc, aclMemType memType) {
  return guard(__func__, [&, type = static_cast<int>(memType)] {
    resolve_legacy(desc, "desc");
    require_enumerator(type, ACL_MEMTYPE_HOST_COMPILE_INDEPENDENT, "memType", "aclMemType");
  });
}

aclDataBuffer* aclCreateDataBuffer(void* data, size_t size) {
  return guard_value(__func__, [&] {
    return create<aclDataBuffer>([&](LegacyBuffer& buffer) { buffer = {data, size}; });
  });
}

aclError aclDestroyDataBuffer(const aclDataBuffer* dataBuffer) {
  return destroy_legacy(__func__, dataBuffer, "dataBuffer");
}

void* aclGetDataBufferAddr(const aclDataBuffer* dataBuffer) {
  return guard_value(__func__, [&] { return resolve_legacy(dataBuffer, "dataBuffer").data; });
}

size_t aclGetDataBufferSizeV2(const aclDataBuffer* dataBuffer) {
  return guard_value(__func__, [&] { return resolve_legacy(dataBuffer, "dataBuffer").size; });
}

aclopAttr* aclopCreateAttr() {
  return guard_value(__func__, [] {
    return create<aclopAttr>([](LegacyAttributes& attributes) { attributes.values.clear(); });
  });
}

void aclopDestroyAttr(const aclopAttr* attr) { destroy_legacy(__func__, attr, "attr"); }

aclError aclopSetAttrBool(aclopAttr* attr, const char* attrName, uint8_t attrValue) {
  return set_number_attribute(__func__, attr, attrName, attrValue != 0);
}

aclError aclopSetAttrInt(aclopAttr* attr, const char* attrName, int64_t attrValue) {
  return set_number_attribute(__func__, attr, attrName, attrValue);
}

aclError aclopSetAttrFloat(aclopAttr* attr, const char* attrName, float attrValue) {
  return set_number_attribute(__func__, attr, attrName, attrValue);
}

aclError aclopSetAttrString(aclopAttr* attr, const char* attrName, const char* attrValue) {
  return set_attribute(__func__, attr, attrName, [&] {
    require_pointer(Status::kInvalidParam, attrValue, "attrValue", "a string");
    return LegacyAttribute{quote(attrValue), std::string(attrValue)};
  });
}

aclError aclopSetAttrDataType(aclopAttr* attr, const char* attrName, aclDataType attrValue) {
  return set_attribute(__func__, attr, attrName, [value = static_cast<int>(attrValue)] {
    return name_of(legacy_dtype(value, "attrValue"));
  });
}

aclError aclopSetAttrListBool(aclopAttr* attr, const char* attrName, int numValues,
                              const uint8_t* values) {
  return set_list_attribute(__func__, attr, attrName, numValues, values);
}

aclError aclopSetAttrListInt(aclopAttr* attr, const char* attrName, int numValues,
                             const int64_t* values) {
  return set_list_attribute(__func__, attr, attrName, numValues, values);
}

aclError aclopSetAttrListFloat(aclopAttr* attr, const char* attrName, int numValues,
                               const float* values) {
  return set_list_attribute(__func__, attr, attrName, numValues, values);
}

aclError aclopSetAttrListListInt(aclopAttr* attr, const char* attrName, int numLists,
                                 const int* numValues, const int64_t* const values[]) {
  return set_attribute(__func__, attr, attrName, [&] {
    const auto counts = checked_list(numValues, "numValues", numLists, "numLists");
    const auto lists = checked_list(values, "values", numLists, "numLists");
    std::vector<std::string> texts;
    for (size_t i = 0; i < lists.size(); ++i) {
      texts.push_back(to_string(checked_list(lists[i], fmt::format("values[{}]", i), counts[i],
                                             fmt::format("numValues[{}]", i))));
    }
    return fmt::format("[{}]", fmt::join(texts, ", "));
  });
}
