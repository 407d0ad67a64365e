#include "runtime/device.h"

#include <algorithm>

#include "core/error.h"
#include "runtime/observer.h"

namespace foothill {

size_t Device::available() const {
  const size_t capacity = capacity_;
  return capacity - std::min<size_t>(used_, capacity);
}

template <class Allocate>
auto Device::charging(size_t size, Allocate allocate) {
  const size_t capacity = capacity_;
  size_t used = used_;
  do {
    const size_t left = capacity - std::min(used, capacity);
    if (size > left && id_ == kPinnedHost) {
      fail(Status::kOutOfDeviceMemory, "size is {} bytes, but the host can pin only {} more, of {}",
           size, left, capacity);
    }
    if (size > left) {
      const Error error(
          Status::kOutOfDeviceMemory,
          fmt::format(
              "size is {} bytes, but device {} has {} bytes free, of {} (see FOOTHILL_MEMORY)",
              size, id_, left, capacity));
      announce<&Observer::ran_out_of_memory>(id_, error);
      throw Error(error);
    }
  } while (!used_.compare_exchange_weak(used, used + size));
  try {
    auto block = allocate();
    announce<&Observer::charged>(id_, std::to_address(block), size);
    return block;
  } catch (...) {
    used_ -= size;
    throw;
  }
}

std::byte* Device::allocate(size_t size) {
  return charging(size, [&] {
    std::byte* address = backend_.allocate(size, id_);
    if (address == nullptr) {
      fail(Status::kOutOfDeviceMemory, "size is {} bytes, and the host cannot supply such a block",
           size);
    }
    return address;
  });
}

std::shared_ptr<const PhysicalMemory> Device::allocate_physical(size_t size) {
  auto memory =
      charging(size, [&] { return backend_.virtual_memory().allocate_physical(size, id_); });
  return {memory.release(), [this](const PhysicalMemory* last) {
            used_ -= last->size;
            announce<&Observer::discharged>(id_, last, last->size);
            delete last;
          }};
}

size_t Device::retire(std::byte* address) {
  const size_t size = backend_.retire(address);
  used_ -= size;
  announce<&Observer::discharged>(id_, address, size);
  return size;
}

void Device::set_peer_access(Owner peer, bool enabled) {
  if (enabled) {
    backend_.connect(id_, peer);
    reachable_ |= 1U << peer;
  } else if (peer != id_) {
    reachable_ &= ~(1U << peer);
  }
}

}  // namespace foothill
