#include "comm/host_buffers.h"

#include <span>

namespace foothill::comm {

HostBuffers::HostBuffers(Backend& backend, const Call& call)
    : backend_(backend), call_(call), copies_(call.buffers.size()) {
  addresses_.reserve(call.buffers.size());
  for (const Buffer& buffer : call.buffers) {
    std::byte* address = backend.host_address(buffer.address);
    if (buffer.size > 0 && (address == nullptr || buffer.is_under_output)) {
      auto& copy = copies_[addresses_.size()];
      copy.reset(new std::byte[buffer.size]);
      address = copy.get();
      if (!buffer.is_written) backend.copy(address, buffer.address, buffer.size);
    }
    addresses_.push_back(address);
  }
}

void HostBuffers::write_back() const {
  for (const Part& part : call_.outputs()) {
    if (part.moved() > 0 && copies_[part.buffer] != nullptr)
      backend_.copy(call_.buffers[part.buffer].address + part.offset, (*this)[part], part.size());
  }
}

}  // namespace foothill::comm
