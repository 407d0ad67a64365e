// What a program can tell the checker. Without the checker these do nothing.
#include "api/guard.h"
#include "foothill/foothill.h"

using namespace foothill;
using namespace foothill::api;

aclError foothillMarkUninitialized(const void* devPtr, size_t size) {
  return guard(__func__, [&] {
    if (size == 0 || !Observers::any()) return;
    const Location location = runtime.backend().locate(devPtr);
    if (location.on_host() || size > location.after) {
      fail(Status::kInvalidParam,
           "devPtr is {} and size is {}; those bytes must lie in one live allocation on a device",
           devPtr, size);
    }
    const auto begin = reinterpret_cast<uintptr_t>(devPtr);
    announce<&Observer::marked_uninitialized>(begin, begin + size);
  });
}

aclError foothillEndTest() {
  return guard(__func__, [] { announce<&Observer::test_ended>(); });
}
