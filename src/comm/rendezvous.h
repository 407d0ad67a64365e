// Where the ranks of a communicator find one another. It passes each rank's notices to all, in one
// order, and tells them when a rank is gone. It lasts until the last rank has left.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>

#include "comm/link.h"

namespace foothill::comm {

// Equal for processes that share a loopback interface.
std::string host_identity();

// The contents of an HcclRootInfo.
struct RootInfo {
  // Starts a rendezvous, on a thread of its own.
  static RootInfo of_new_rendezvous(const std::string& address);
  // Fails unless the bytes came from that.
  static RootInfo read(std::span<const char> bytes);

  // Fails if it cannot be reached.
  [[nodiscard]] Link connect(Clock::duration patience) const;

  std::array<char, 8> magic;
  uint32_t version;
  int32_t process;
  uint32_t port;
  std::array<char, 64> address;
  std::array<char, 96> host;
  Token token;
};

}  // namespace foothill::comm
