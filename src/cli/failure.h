// How the commands fail.
#pragma once

#include <fmt/format.h>

#include <functional>
#include <stdexcept>
#include <string>

namespace foothill::cli {

inline constexpr int kBadUsage = 2;

struct Failure : std::runtime_error {
  explicit Failure(const std::string& message, int status = kBadUsage)
      : runtime_error(message), exit_status(status) {}

  int exit_status;
};

// The text as it is, unless it needs quotes and escapes to stay text on a terminal.
std::string printable(const std::string& text);

// The library's newest message, less the name of the call.
std::string recent_message();

// Throws that message unless a call to the library succeeded.
void check(int status);

// Keeps the library from logging while it lives, for a command that words failures itself.
class Quiet {
 public:
  Quiet();
  ~Quiet();
  Quiet(const Quiet&) = delete;
  Quiet& operator=(const Quiet&) = delete;

 private:
  bool was_set_;
};

// Runs a command's main function, and reports what it throws and any output that was lost.
int guarded(const char* command, const std::function<int()>& body) noexcept;

}  // namespace foothill::cli
