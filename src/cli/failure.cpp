#include "failure.h"

#include <acl/acl.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <system_error>

#include "core/quote.h"

namespace foothill::cli {

std::string printable(const std::string& text) {
  const std::string quoted = quote(text);
  return quoted.size() == text.size() + 2 ? text : quoted;
}

std::string recent_message() {
  const char* messages = aclGetRecentErrMsg();
  std::string_view message = messages != nullptr ? messages : ": the library gave no reason";
  message = message.substr(0, message.find('\n'));
  return std::string(message.substr(message.find(": ") + 2));
}

void check(int status) {
  if (status != ACL_SUCCESS) throw Failure(recent_message());
}

Quiet::Quiet() : was_set_(std::getenv("FOOTHILL_LOG") != nullptr) {
  if (!was_set_) setenv("FOOTHILL_LOG", "off", 1);
}

Quiet::~Quiet() {
  if (!was_set_) unsetenv("FOOTHILL_LOG");
}

int guarded(const char* command, const std::function<int()>& body) noexcept {
  try {
    const int status = body();
    if (std::fflush(stdout) != 0) throw std::system_error(errno, std::generic_category(), "stdout");
    return status;
  } catch (const std::exception& error) {
    const auto* failure = dynamic_cast<const Failure*>(&error);
    // The standard library's messages hold paths as they are.
    std::fprintf(stderr, "%s: %s\n", command,
                 failure != nullptr ? error.what() : printable(error.what()).c_str());
    return failure != nullptr ? failure->exit_status : kBadUsage;
  }
}

}  // namespace foothill::cli
