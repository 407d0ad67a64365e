#pragma once

#include <acl/acl.h>

#include <span>
#include <vector>

#include "support/device_buffer.h"
#include "support/entry_point.h"

namespace foothill::test {

// A host array and the dtype that it holds.
struct Operand {
  Operand() = default;

  template <class T>
  Operand(aclDataType type, const std::vector<T>& values)
      : dtype(type), count(values.size()), bytes(std::as_bytes(std::span(values))) {}

  aclDataType dtype = ACL_FLOAT;
  size_t count = 0;
  std::span<const std::byte> bytes;
};

// One thread's stream and device memory, kept from batch to batch.
class Workbench {
 public:
  Workbench() = default;
  ~Workbench();
  Workbench(const Workbench&) = delete;
  Workbench& operator=(const Workbench&) = delete;

  // `other` is as long as `self`, or has one element, which may serve as a scalar.
  template <class Out>
  std::vector<Out> run(const EntryPoint& entry, aclDataType out, const Operand& self,
                       const Operand& other = {}) {
    launch_and_wait(entry, out, self, other);
    std::vector<Out> results(self.count);
    out_.read(results.data(), results.size() * sizeof(Out));
    return results;
  }

 private:
  static constexpr size_t kBufferBytes = 1 << 20;

  static aclrtStream open_stream();
  void launch_and_wait(const EntryPoint& entry, aclDataType out, const Operand& self,
                       const Operand& other);

  aclrtStream stream_ = open_stream();
  DeviceBuffer self_{kBufferBytes};
  DeviceBuffer other_{kBufferBytes};
  DeviceBuffer out_{kBufferBytes};
};

}  // namespace foothill::test
