#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "comm/call.h"
#include "plan/backend.h"

namespace foothill::comm {

// A call's buffers where the transport can reach them. Mostly that is where they lie; but those of
// a GPU, and an input that an output would write over, are copies.
class HostBuffers {
 public:
  HostBuffers(Backend& backend, const Call& call);

  [[nodiscard]] std::byte* operator[](const Part& part) const {
    return part.count > 0 ? addresses_[part.buffer] + part.offset : nullptr;
  }

  // Once the call has succeeded.
  void write_back() const;

 private:
  Backend& backend_;
  const Call& call_;
  std::vector<std::byte*> addresses_;
  std::vector<std::unique_ptr<std::byte[]>> copies_;
};

}  // namespace foothill::comm
