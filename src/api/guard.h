// What every C entry point shares: the runtime, and the boundary that no exception crosses.
#pragma once

#include <exception>
#include <string_view>
#include <type_traits>

#include "core/error.h"
#include "runtime/runtime.h"

namespace foothill::api {

extern constinit Runtime runtime;

// Keeps a message for aclGetRecentErrMsg, without logging it.
void remember_error(const char* function, Status status, std::string_view message);

// Keeps and logs the exception being handled, and returns its status.
int report_current_exception(const char* function) noexcept;

// Runs an entry point that returns a status.
template <class Body>
int guard(const char* function, Body body) {
  ObservedCall call;
  try {
    Runtime::require_same_process();
    call.begin(function);
    body();
    return 0;
  } catch (...) {
    if (!std::current_exception()) throw;  // no exception: the thread was cancelled, and is ending
    return call.fails_with(report_current_exception(function));
  }
}

// Runs an entry point that returns a value, which is null or 0 after a failure.
template <class Body>
auto guard_value(const char* function, Body body) {
  std::invoke_result_t<Body> value{};
  guard(function, [&] { value = body(); });
  return value;
}

// `what` says what the pointer is for: "{name} is null; it must point to {what}".
inline void require_pointer(Status status, const void* pointer, const char* name,
                            const char* what) {
  if (pointer == nullptr) fail(status, "{} is null; it must point to {}", name, what);
}

// For the runtime calls' results.
inline void require_variable(const void* pointer, const char* name) {
  require_pointer(Status::kInvalidParam, pointer, name, "a variable for the result");
}

// For an enumeration's value, which a C caller may have made up.
inline void require_enumerator(int value, int last, const char* name, const char* type) {
  if (value < 0 || value > last) {
    fail(Status::kInvalidParam, "{} is {}; it must be an {}, from 0 to {}", name, value, type,
         last);
  }
}

// For the aclnn calls' results.
inline void require_result(const void* pointer, const char* name) {
  require_pointer(Status::kNullArgument, pointer, name, "a variable for the result");
}

}  // namespace foothill::api
