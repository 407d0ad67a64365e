// The environment variables of HCCL. They are read as a communicator is made.
#pragma once

#include <optional>
#include <string>

#include "plan/backend.h"

namespace foothill::comm {

using Seconds = std::chrono::duration<double>;

struct Variables {
  // Fails on an invalid value.
  static Variables from_environment();

  std::string address;  // numeric; where this process listens
  Seconds connect_timeout;
  Seconds timeout;                  // of a call; 0 is for ever
  std::optional<int64_t> job_rank;  // as a launcher numbers the process
  bool logs;
};

inline constexpr const char* kLoopback = "127.0.0.1";

inline bool is_loopback(const std::string& address) {
  return address.starts_with("127.") || address == "::1";
}

}  // namespace foothill::comm
