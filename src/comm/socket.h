// TCP sockets for the rendezvous. None blocks, and a child of fork has none of them: if it did, its
// parent could die unnoticed.
#pragma once

#include <sys/socket.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "plan/backend.h"

namespace foothill::comm {

// How long a host may be silent before it counts as lost. Its kernel answers for a process that is
// busy or stopped in a debugger.
inline constexpr std::chrono::seconds kLostAfter(8);

struct Endpoint {
  std::string address;  // numeric
  uint16_t port = 0;
};

Endpoint endpoint_at(const sockaddr& address);
// Nothing if the text is no IP address.
std::optional<std::string> canonical_address(const std::string& text);

[[noreturn]] void fail_with_errno(std::string_view what);

class Socket {
 public:
  // On a free port.
  static Socket listen(const std::string& address);
  // Sets errno, and gives nothing, if it fails.
  static std::optional<Socket> connect(const Endpoint& endpoint, Clock::duration patience);

  Socket(Socket&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  Socket& operator=(Socket&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~Socket();

  [[nodiscard]] int descriptor() const { return descriptor_; }
  [[nodiscard]] Endpoint endpoint() const;
  // Sets errno, and gives nothing, if it fails or nobody is waiting.
  [[nodiscard]] std::optional<Socket> accept() const;
  // For poll's events. False if patience ran out.
  [[nodiscard]] bool wait_for(int events, Clock::duration patience) const;

 private:
  template <class Open>
  static std::optional<Socket> from(Open open);
  explicit Socket(int descriptor) : descriptor_(descriptor) {}
  void watch_the_link() const;

  int descriptor_;
};

}  // namespace foothill::comm
