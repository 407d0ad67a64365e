#pragma once

#include <cstddef>

#include "acl/acl_rt.h"

namespace foothill::api {

// The work of aclrtMemcpyAsync, for another entry point.
void copy_on_stream(aclrtStream stream, void* dst, const void* src, size_t count);

}  // namespace foothill::api
