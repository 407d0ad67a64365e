// Failures travel as exceptions, which the C entry points turn into a status and a message.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <utility>

namespace foothill {

// The values are the API's own; src/api/guard.cpp holds them to the public headers.
enum class Status : int {
  kNoConnection = 11,  // only HCCL has this one
  kInvalidParam = 100000,
  kUninitialized = 100001,
  kRepeatInitialize = 100002,
  kInvalidFile = 100003,
  kInvalidFileSize = 100005,
  kParseFile = 100006,
  kRepeatSubscribe = 100033,
  kStreamNotSubscribed = 100034,
  kThreadNotSubscribed = 100035,
  kCallbackTimeout = 100036,
  kRepeatFinalize = 100037,
  kInvalidRuntimeParam = 107000,
  kInvalidDevice = 107001,
  kNoDevice = 107002,
  kInvalidStream = 107003,
  kInvalidGraph = 107004,
  kCaptureState = 107005,
  kNoTimestamp = 107006,
  kTimestampsReversed = 107007,
  kNoCallbackThread = 107015,
  kInvalidHandle = 107017,
  kWouldDeadlock = 107019,
  kWaitInCapture = 107027,
  kIllegalInCapture = 107030,
  kNullArgument = 161001,
  kInvalidArgument = 161002,
  kOutOfHostMemory = 200000,
  kForked = 200006,
  kNotSupported = 200006,  // never 207000, after which torch_npu goes on as if the work were done
  kOutOfDeviceMemory = 207001,
  kNoHardware = 207004,
  kInternal = 500000,
  kRankLost = 507000,
  kEventNotComplete = 507006,
  kRanksDiffer = 507018,
  kDeviceFault = 507035,
  kStreamTimeout = 507046,
  kEventTimeout = 507047,
  kCollectiveTimeout = 507048,
  kNullExecutor = 561103,
};

constexpr bool is_collective_failure(Status status) {
  return status == Status::kRankLost || status == Status::kRanksDiffer ||
         status == Status::kCollectiveTimeout;
}

// Evidence that the chip refuses a call which Foothill can perform.
struct Objection {
  Status status;        // the hardware's
  const char* subject;  // the argument
  std::string text;
  const char* source;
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
  throw Error(status, fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace foothill
