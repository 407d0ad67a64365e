// What a program can tell the checker. Without the checker these do nothing.
#include "api/guard.h"
#include "foothill/foothill.h"

using namespace foothill;
using namespace foothill::api;

namespace {

template <auto Mark>
void mark_bytes(const void* address, size_t size) {
  if (size == 0 || !Observers::any()) return;
  const Location location = runtime.backend().locate(address);
  if (location.on_host() || size > location.after) {
    fail(Status::kInvalidParam,
         "devPtr is {} and size is {}; those bytes must lie in one live allocation on a device",
         address, size);
  }
  const auto begin = reinterpret_cast<uintptr_t>(address);
  announce<Mark>(begin, begin + size);
}

}  // namespace

aclError foothillMarkUninitialized(const void* devPtr, size_t size) {
  return guard(__func__, [&] { mark_bytes<&Observer::marked_uninitialized>(devPtr, size); });
}

aclError foothillMarkInitialized(const void* devPtr, size_t size) {
  return guard(__func__, [&] { mark_bytes<&Observer::marked_initialized>(devPtr, size); });
}

aclError foothillEndTest() {
  return guard(__func__, [] { announce<&Observer::test_ended>(); });
}
