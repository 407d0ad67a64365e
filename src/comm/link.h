// A rank's connection to the rendezvous, from either end. The rank sends the token first. After
// that, each line in either direction is one notice, as JSON.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "comm/notice.h"
#include "comm/socket.h"

namespace foothill::comm {

using Token = std::array<char, 16>;

class Link {
 public:
  static Link of_rank(Socket socket, const Token& token);
  static Link of_rendezvous(Socket socket, const Token& token);

  [[nodiscard]] const Socket& socket() const { return socket_; }
  // What to poll for.
  [[nodiscard]] int events() const;
  // Set once nothing more will come.
  [[nodiscard]] std::optional<Departure> ending() const { return ending_; }

  // Neither waits. What the socket does not take now, a later `receive` sends.
  void send(const Notice& notice) { send_line(to_line(notice)); }
  void send_line(const std::string& line);
  std::optional<Notice> receive();

 private:
  explicit Link(Socket socket) : socket_(std::move(socket)) {}

  void flush();
  bool read_more();
  void end(Departure how);

  Socket socket_;
  std::optional<Token> awaited_token_;
  std::optional<Departure> ending_;
  std::string unsent_;
  std::string unread_;
};

}  // namespace foothill::comm
