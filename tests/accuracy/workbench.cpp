#include "accuracy/workbench.h"

#include "support/descriptors.h"
#include "support/recent_error.h"

namespace foothill::test {

Workbench::~Workbench() { aclrtDestroyStream(stream_); }

aclrtStream Workbench::open_stream() {
  require_success(aclrtSetDevice(0), "aclrtSetDevice");
  aclrtStream stream = nullptr;
  require_success(aclrtCreateStream(&stream), "aclrtCreateStream");
  return stream;
}

void Workbench::launch_and_wait(const EntryPoint& entry, aclDataType out, const Operand& self,
                                const Operand& other) {
  const auto describe = [](const DeviceBuffer& buffer, aclDataType dtype, size_t count) {
    return make_tensor(buffer.data(), dtype, {static_cast<int64_t>(count)});
  };
  self_.write(self.bytes.data(), self.bytes.size());
  other_.write(other.bytes.data(), other.bytes.size());
  const Tensor self_tensor = describe(self_, self.dtype, self.count);
  const Tensor other_tensor = describe(other_, other.dtype, other.count);
  const Tensor out_tensor = describe(out_, out, self.count);
  const Scalar scalar =
      entry.other_is_scalar() ? make_scalar(other.bytes.data(), other.dtype) : nullptr;
  entry.launch_and_wait({self_tensor.get(), other_tensor.get(), scalar.get(), out_tensor.get()},
                        stream_);
}

}  // namespace foothill::test
