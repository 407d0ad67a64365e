#include "operators/core/harness/refusal.h"

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "support/recent_error.h"

namespace foothill::test {
namespace {

// Whole words only, so that FLOAT16 does not pass for FLOAT.
std::set<std::string> words_in(const std::string& message) {
  std::set<std::string> words;
  std::string word;
  for (const char c : message + ' ') {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
      word += c;
    } else {
      words.insert(std::exchange(word, {}));
    }
  }
  return words;
}

}  // namespace

testing::AssertionResult explains(const EntryPoint& entry, const std::vector<Words>& faults) {
  const std::string message = recent_error();
  if (!message.starts_with(std::string(entry.name()) + ": ")) {
    return testing::AssertionFailure()
           << '"' << message << "\" does not start with " << entry.name();
  }
  const std::set<std::string> present = words_in(message);
  const auto is_present = [&](const std::string& word) { return present.contains(word); };
  for (const Words& fault : faults) {
    if (std::all_of(fault.begin(), fault.end(), is_present)) return testing::AssertionSuccess();
  }
  return testing::AssertionFailure()
         << '"' << message << "\" names none of " << testing::PrintToString(faults);
}

testing::AssertionResult refuses(const EntryPoint& entry, const Arguments& arguments,
                                 aclnnStatus status, const std::vector<Words>& faults) {
  constexpr uint64_t kUnwritten = 0xA5A5;
  auto* const unwritten_executor = reinterpret_cast<aclOpExecutor*>(kUnwritten);
  uint64_t workspace_size = kUnwritten;
  aclOpExecutor* executor = unwritten_executor;
  const aclnnStatus actual = entry.phase_one(arguments, &workspace_size, &executor);
  if (actual != status) {
    if (actual == OK) aclDestroyAclOpExecutor(executor);
    return testing::AssertionFailure() << entry.name() << " gave " << actual << " instead of "
                                       << status << ": " << recent_error();
  }
  if (workspace_size != kUnwritten || executor != unwritten_executor) {
    return testing::AssertionFailure() << "a refused call wrote its results: " << recent_error();
  }
  return explains(entry, faults);
}

}  // namespace foothill::test
