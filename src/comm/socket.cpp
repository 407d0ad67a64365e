#include "comm/socket.h"

#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>
#include <mutex>
#include <system_error>
#include <vector>

#include "core/error.h"

namespace foothill::comm {
namespace {

constexpr int kSocketFlags = SOCK_NONBLOCK | SOCK_CLOEXEC;

// The lock is held across fork, so the child's list is true.
struct OpenSockets {
  static OpenSockets& instance() {
    static auto* sockets = new OpenSockets;
    return *sockets;
  }

  OpenSockets() {
    const auto close_all = [] {
      for (const int descriptor : instance().descriptors) close(descriptor);
      instance().descriptors.clear();
      instance().mutex.unlock();
    };
    if (pthread_atfork([] { instance().mutex.lock(); }, [] { instance().mutex.unlock(); },
                       close_all) != 0) {
      throw std::bad_alloc();
    }
  }

  std::mutex mutex;
  std::vector<int> descriptors;
};

using AddressInfo = std::unique_ptr<addrinfo, void (*)(addrinfo*)>;

// Null unless the address is numeric. It asks no name server.
AddressInfo info_for(const Endpoint& endpoint) {
  addrinfo wanted = {};
  wanted.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV;
  wanted.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  const int error =
      getaddrinfo(endpoint.address.c_str(), std::to_string(endpoint.port).c_str(), &wanted, &found);
  return {error == 0 ? found : nullptr, freeaddrinfo};
}

}  // namespace

Endpoint endpoint_at(const sockaddr& address) {
  std::array<char, NI_MAXHOST> host = {};
  std::array<char, NI_MAXSERV> port = {'0'};
  getnameinfo(&address, address.sa_family == AF_INET ? sizeof(sockaddr_in) : sizeof(sockaddr_in6),
              host.data(), host.size(), port.data(), port.size(), NI_NUMERICHOST | NI_NUMERICSERV);
  return {host.data(), static_cast<uint16_t>(std::stoi(port.data()))};
}

std::optional<std::string> canonical_address(const std::string& text) {
  const AddressInfo info = info_for({text});
  return info != nullptr ? std::optional(endpoint_at(*info->ai_addr).address) : std::nullopt;
}

void fail_with_errno(std::string_view what) {
  fail(Status::kNoConnection, "{}: {}", what, std::generic_category().message(errno));
}

template <class Open>
std::optional<Socket> Socket::from(Open open) {
  OpenSockets& sockets = OpenSockets::instance();
  const std::lock_guard lock(sockets.mutex);
  sockets.descriptors.push_back(-1);
  const int descriptor = sockets.descriptors.back() = open();
  if (descriptor >= 0) return Socket(descriptor);
  sockets.descriptors.pop_back();
  return std::nullopt;
}

Socket::~Socket() {
  if (descriptor_ < 0) return;
  const int earlier_error = errno;
  OpenSockets& sockets = OpenSockets::instance();
  const std::lock_guard lock(sockets.mutex);
  if (std::erase(sockets.descriptors, descriptor_) > 0) close(descriptor_);
  errno = earlier_error;
}

Socket Socket::listen(const std::string& address) {
  const AddressInfo info = info_for({address});
  if (info == nullptr) throw std::bad_alloc();
  auto socket = from([&] { return ::socket(info->ai_family, SOCK_STREAM | kSocketFlags, 0); });
  if (!socket || bind(socket->descriptor_, info->ai_addr, info->ai_addrlen) != 0 ||
      ::listen(socket->descriptor_, SOMAXCONN) != 0) {
    fail_with_errno("the rendezvous cannot listen on " + address);
  }
  return std::move(*socket);
}

std::optional<Socket> Socket::connect(const Endpoint& endpoint, Clock::duration patience) {
  const AddressInfo info = info_for(endpoint);
  errno = EINVAL;
  if (info == nullptr) return std::nullopt;
  auto socket = from([&] { return ::socket(info->ai_family, SOCK_STREAM | kSocketFlags, 0); });
  if (!socket || (::connect(socket->descriptor_, info->ai_addr, info->ai_addrlen) != 0 &&
                  errno != EINPROGRESS)) {
    return std::nullopt;
  }
  int error = ETIMEDOUT;
  socklen_t size = sizeof error;
  if (socket->wait_for(POLLOUT, patience))
    getsockopt(socket->descriptor_, SOL_SOCKET, SO_ERROR, &error, &size);
  if (error != 0) {
    errno = error;
    return std::nullopt;
  }
  socket->watch_the_link();
  return socket;
}

std::optional<Socket> Socket::accept() const {
  auto socket = from([&] { return accept4(descriptor_, nullptr, nullptr, kSocketFlags); });
  if (socket) socket->watch_the_link();
  return socket;
}

Endpoint Socket::endpoint() const {
  sockaddr_storage storage = {};
  socklen_t size = sizeof storage;
  getsockname(descriptor_, reinterpret_cast<sockaddr*>(&storage), &size);
  return endpoint_at(reinterpret_cast<sockaddr&>(storage));
}

bool Socket::wait_for(int events, Clock::duration patience) const {
  const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(patience).count();
  pollfd entry = {descriptor_, static_cast<int16_t>(events), 0};
  return poll(&entry, 1, static_cast<int>(std::clamp<int64_t>(milliseconds, 0, INT32_MAX))) > 0;
}

void Socket::watch_the_link() const {
  const auto set = [&](int level, int option, int value) {
    setsockopt(descriptor_, level, option, &value, sizeof value);
  };
  set(IPPROTO_TCP, TCP_NODELAY, 1);
  set(SOL_SOCKET, SO_KEEPALIVE, 1);
  set(IPPROTO_TCP, TCP_KEEPIDLE, 1);
  set(IPPROTO_TCP, TCP_KEEPINTVL, 1);
  set(IPPROTO_TCP, TCP_USER_TIMEOUT, std::chrono::milliseconds(kLostAfter).count());
}

}  // namespace foothill::comm
