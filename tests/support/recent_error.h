#pragma once

#include <string>
#include <string_view>

namespace foothill::test {

// Reads, and so clears, the calling thread's error messages. Empty if there are none.
std::string recent_error();

// Throws std::runtime_error, with the runtime's message, unless `status` is success.
void require_success(int status, std::string_view call);

}  // namespace foothill::test
