#include "api/guard.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>
#include <deque>
#include <new>
#include <string>
#include <utility>

#include "acl/acl.h"
#include "aclnn/opdev/op_errno.h"
#include "backend/choice.h"
#include "comm/communicator.h"
#include "core/cancellation.h"
#include "core/per_thread.h"
#include "observe/start.h"

namespace foothill::api {
namespace {

static_assert(Status{ACL_ERROR_INVALID_PARAM} == Status::kInvalidParam);
static_assert(Status{ACL_ERROR_UNINITIALIZE} == Status::kUninitialized);
static_assert(Status{ACL_ERROR_REPEAT_INITIALIZE} == Status::kRepeatInitialize);
static_assert(Status{ACL_ERROR_INVALID_FILE} == Status::kInvalidFile);
static_assert(Status{ACL_ERROR_INVALID_FILE_SIZE} == Status::kInvalidFileSize);
static_assert(Status{ACL_ERROR_PARSE_FILE} == Status::kParseFile);
static_assert(Status{ACL_ERROR_REPEAT_FINALIZE} == Status::kRepeatFinalize);
static_assert(Status{ACL_ERROR_RT_PARAM_INVALID} == Status::kInvalidRuntimeParam);
static_assert(Status{ACL_ERROR_RT_INVALID_DEVICEID} == Status::kInvalidDevice);
static_assert(Status{ACL_ERROR_RT_CONTEXT_NULL} == Status::kNoDevice);
static_assert(Status{ACL_ERROR_RT_STREAM_CONTEXT} == Status::kInvalidStream);
static_assert(Status{ACLNN_ERR_PARAM_NULLPTR} == Status::kNullArgument);
static_assert(Status{ACLNN_ERR_PARAM_INVALID} == Status::kInvalidArgument);
static_assert(Status{ACL_ERROR_BAD_ALLOC} == Status::kOutOfHostMemory);
static_assert(Status{ACL_ERROR_FEATURE_UNSUPPORTED} == Status::kForked);
static_assert(Status{ACL_ERROR_RT_MEMORY_ALLOCATION} == Status::kOutOfDeviceMemory);
static_assert(Status{ACL_ERROR_RT_NO_DEVICE} == Status::kNoHardware);
static_assert(Status{ACL_ERROR_INTERNAL_ERROR} == Status::kInternal);
static_assert(Status{ACLNN_ERR_INNER_NULLPTR} == Status::kNullExecutor);
static_assert(Status{ACL_ERROR_REPEAT_SUBSCRIBE} == Status::kRepeatSubscribe);
static_assert(Status{ACL_ERROR_STREAM_NOT_SUBSCRIBE} == Status::kStreamNotSubscribed);
static_assert(Status{ACL_ERROR_THREAD_NOT_SUBSCRIBE} == Status::kThreadNotSubscribed);
static_assert(Status{ACL_ERROR_WAIT_CALLBACK_TIMEOUT} == Status::kCallbackTimeout);
static_assert(Status{ACL_ERROR_RT_MODEL_CONTEXT} == Status::kInvalidGraph);
static_assert(Status{ACL_ERROR_RT_STREAM_MODEL} == Status::kCaptureState);
static_assert(Status{ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID} == Status::kNoTimestamp);
static_assert(Status{ACL_ERROR_RT_EVENT_TIMESTAMP_REVERSAL} == Status::kTimestampsReversed);
static_assert(Status{ACL_ERROR_RT_STREAM_NO_CB_REG} == Status::kNoCallbackThread);
static_assert(Status{ACL_ERROR_RT_INVALID_HANDLE} == Status::kInvalidHandle);
static_assert(Status{ACL_ERROR_RT_WAIT_TIMEOUT} == Status::kWouldDeadlock);
static_assert(Status{ACL_ERROR_FEATURE_UNSUPPORTED} == Status::kNotSupported);
static_assert(Status{ACL_ERROR_RT_EVENT_NOT_COMPLETE} == Status::kEventNotComplete);
static_assert(Status{ACL_ERROR_RT_VECTOR_CORE_EXCEPTION} == Status::kDeviceFault);
static_assert(Status{ACL_ERROR_RT_STREAM_SYNC_TIMEOUT} == Status::kStreamTimeout);
static_assert(Status{ACL_ERROR_RT_EVENT_SYNC_TIMEOUT} == Status::kEventTimeout);
static_assert(Status{ACL_ERROR_RT_INTERNAL_ERROR} == Status::kRankLost);
static_assert(Status{ACL_ERROR_RT_AICPU_EXCEPTION} == Status::kRanksDiffer);
static_assert(Status{ACL_ERROR_RT_FFTS_PLUS_TIMEOUT} == Status::kCollectiveTimeout);

constexpr size_t kMaxUnread = 16;

struct Messages {
  std::deque<std::string> unread;  // newest first
  bool newest_is_passing = false;  // the next message replaces it
  std::string last_read;
};

// Programs poll until these stop, so logging them would flood stderr.
bool is_routine(Status status) {
  return status == Status::kThreadNotSubscribed || status == Status::kCallbackTimeout ||
         status == Status::kStreamTimeout || status == Status::kEventTimeout;
}

// Programs go on after these without reading the message: an allocator, for one, empties its cache
// and tries again. Such a message must not turn up beside that of a later failure.
bool is_passing(Status status) {
  return is_routine(status) || status == Status::kOutOfDeviceMemory ||
         status == Status::kRepeatInitialize;
}

int report(const char* function, Status status, const char* message) noexcept {
  const NoCancellation no_cancellation;
  try {
    remember_error(function, status, message);
    if (!is_routine(status) && !Runtime::is_forked()) announce<&Observer::refused>(status, message);
    // A communicator logs its failure as it happens, and every later wait would repeat that.
    if (!is_routine(status) && !is_collective_failure(status) && logging_enabled())
      std::fprintf(stderr, "foothill: %s: %s\n", function, message);
  } catch (const std::bad_alloc&) {
    return static_cast<int>(status);  // with no memory for a message, the status must do
  }
  return static_cast<int>(status);
}

}  // namespace

constinit Runtime runtime([](Settings& settings) -> Backend& {
  return observe::start(settings, configured_backend(settings));
});

void remember_error(const char* function, Status status, std::string_view message) {
  Messages& messages = PerThread<Messages>::get();
  std::deque<std::string>& unread = messages.unread;
  if (std::exchange(messages.newest_is_passing, false) && !unread.empty()) unread.pop_front();
  if (is_collective_failure(status)) ++comm::failures_told;
  // A client prints this among the vendor's guesses at the cause, from which it must stand out.
  const char* speaker = is_collective_failure(status) ? "foothill: " : "";
  unread.push_front(fmt::format("{}{}: {}", speaker, function, message));
  messages.newest_is_passing = is_passing(status);
  if (unread.size() > kMaxUnread) unread.pop_back();
}

int report_current_exception(const char* function) noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return report(function, error.status(), error.what());
  } catch (const std::bad_alloc&) {
    return report(function, Status::kOutOfHostMemory, "the host is out of memory");
  } catch (const std::exception& error) {
    return report(function, Status::kInternal, error.what());
  } catch (...) {
    return report(function, Status::kInternal, "an unknown exception was thrown");
  }
}

}  // namespace foothill::api

const char* aclGetRecentErrMsg() {
  try {
    auto& messages = foothill::PerThread<foothill::api::Messages>::get();
    if (messages.unread.empty()) return nullptr;
    messages.last_read = fmt::format("{}", fmt::join(messages.unread, "\n"));
    messages.unread.clear();
    return messages.last_read.c_str();
  } catch (const std::bad_alloc&) {
    return "aclGetRecentErrMsg: the host is out of memory";
  }
}
