// Failures travel as exceptions, which the C entry points turn into a status and a message.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>

namespace foothill {

// The values are the API's own; src/api/guard.cpp holds them to the public headers.
enum class Status : int {
  kInvalidParam = 100000,
  kUninitialized = 100001,
  kRepeatInitialize = 100002,
  kInvalidFile = 100003,
  kInvalidFileSize = 100005,
  kParseFile = 100006,
  kRepeatFinalize = 100037,
  kInvalidDevice = 107001,
  kNoDevice = 107002,
  kInvalidStream = 107003,
  kNullArgument = 161001,
  kInvalidArgument = 161002,
  kOutOfHostMemory = 200000,
  kUnsupported = 200006,
  kOutOfDeviceMemory = 207001,
  kInternal = 500000,
  kNullExecutor = 561103,
};

class Error : public std::runtime_error {
 public:
  Error(Status status, const std::string& message) : runtime_error(message), status_(status) {}
  [[nodiscard]] Status status() const { return status_; }

 private:
  Status status_;
};

// A message names the argument, its value and what is allowed. The entry point adds its own name.
template <class... Args>
[[noreturn, gnu::cold, gnu::noinline]] void fail(Status status, fmt::format_string<Args...> message,
                                                 Args&&... args) {
  throw Error(status, fmt::vformat(message, fmt::make_format_args(args...)));
}

}  // namespace foothill
