#include "runtime/refusal.h"

#include <string>

#include "support/recent_error.h"

namespace foothill::test {
namespace {

testing::AssertionResult is_one_message(const std::string& message, Words words) {
  if (message.empty()) return testing::AssertionFailure() << "there is no message";
  // A message's further lines are indented.
  for (size_t end = message.find('\n'); end < message.size() - 1;
       end = message.find('\n', end + 1)) {
    if (message[end + 1] != ' ')
      return testing::AssertionFailure() << "there is more than one message:\n" << message;
  }
  return contains(message, words);
}

}  // namespace

testing::AssertionResult contains(std::string_view text, Words words) {
  for (const std::string_view word : words) {
    if (text.find(word) == std::string_view::npos) {
      return testing::AssertionFailure() << '"' << word << "\" is not in \"" << text << '"';
    }
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult succeeded(int status) {
  const std::string message = recent_error();
  if (status == 0 && message.empty()) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "status " << status << ", message \"" << message << '"';
}

testing::AssertionResult refused(int status, int expected, Words words) {
  const std::string message = recent_error();
  if (status == expected) return is_one_message(message, words);
  return testing::AssertionFailure()
         << "status " << status << ", not " << expected << "; message \"" << message << '"';
}

testing::AssertionResult refused(const void* result, Words words) {
  const std::string message = recent_error();
  if (result == nullptr) return is_one_message(message, words);
  return testing::AssertionFailure() << "the result is not null";
}

}  // namespace foothill::test
