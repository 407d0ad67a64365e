#include "support/device_buffer.h"

#include <acl/acl.h>

#include "support/recent_error.h"

namespace foothill::test {

DeviceBuffer::DeviceBuffer(size_t size) : size_(size) {
  if (size == 0) return;
  void* data = nullptr;
  require_success(aclrtMalloc(&data, size, ACL_MEM_MALLOC_HUGE_FIRST), "aclrtMalloc");
  data_.reset(static_cast<std::byte*>(data));
}

void DeviceBuffer::write(const void* source, size_t count, size_t offset) const {
  require_success(
      aclrtMemcpy(data() + offset, size_ - offset, source, count, ACL_MEMCPY_HOST_TO_DEVICE),
      "aclrtMemcpy");
}

void DeviceBuffer::read(void* destination, size_t count, size_t offset) const {
  require_success(
      aclrtMemcpy(destination, count, data() + offset, count, ACL_MEMCPY_DEVICE_TO_HOST),
      "aclrtMemcpy");
}

void DeviceBuffer::Free::operator()(std::byte* data) const { aclrtFree(data); }

}  // namespace foothill::test
