// Mistakes in files whose names a terminal would obey, or could not decode.
#include <array>

#include "kit.h"

namespace mistakes {

SCENARIO(odd_names) {
  start();
  std::array<char, kBytes> host = {};
  const void* unwritten = allocate();
  const aclrtMemcpyKind kind = ACL_MEMCPY_DEVICE_TO_HOST;
#line 1 "/odd/\033[31m\377\n.cpp"
  for (int i = 0; i < 2; ++i) ok(aclrtMemcpy(host.data(), kBytes, unwritten, kBytes, kind));
#line 1 "/odd/测试.cpp"
  ok(aclrtMemcpy(host.data(), kBytes, unwritten, kBytes, kind));
}

}  // namespace mistakes
