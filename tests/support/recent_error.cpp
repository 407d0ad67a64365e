#include "support/recent_error.h"

#include <acl/acl.h>
#include <fmt/format.h>

#include <stdexcept>

namespace foothill::test {

std::string recent_error() {
  const char* message = aclGetRecentErrMsg();
  return message != nullptr ? message : "";
}

void require_success(int status, std::string_view call) {
  if (status != ACL_SUCCESS) {
    throw std::runtime_error(fmt::format("{} gave {}: {}", call, status, recent_error()));
  }
}

}  // namespace foothill::test
