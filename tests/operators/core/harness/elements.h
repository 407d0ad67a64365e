#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "operators/core/harness/dtypes.h"

namespace foothill::test {

// A host array of one dtype, laid out as on the device.
class Elements {
 public:
  // Casts each value to `dtype`.
  explicit Elements(aclDataType dtype = ACL_FLOAT, const std::vector<Value>& values = {});

  static Elements from_bytes(aclDataType dtype, const void* bytes, size_t count);

  aclDataType dtype() const { return dtype_; }
  size_t size() const { return bytes_.size() / element_size_; }
  const std::vector<std::byte>& bytes() const { return bytes_; }
  const std::byte* address(size_t index) const { return &bytes_[index * element_size_]; }

  // A BOOL reads as its byte, so that a result other than 0 or 1 shows.
  Value operator[](size_t index) const;

  void append(Value value);
  void append_bytes(const void* bytes, size_t count = 1);

  // The elements from `first` on, starting over as often as needed.
  Elements cycle(size_t count, size_t first = 0) const;

 private:
  aclDataType dtype_;
  size_t element_size_;
  std::vector<std::byte> bytes_;
};

Value decode(aclDataType dtype, const std::byte* element);

// Equal, with the same sign if zero; or both NaN.
bool identical(Real a, Real b);
bool identical(Value a, Value b);

std::string to_string(Value value);

}  // namespace foothill::test
