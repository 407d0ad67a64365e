#include "comm/link.h"

#include <poll.h>

#include <cerrno>

namespace foothill::comm {
namespace {

constexpr size_t kMaxLine = 64 << 10;
constexpr size_t kMaxUnsent = 16 << 20;

// Its time does not tell how much of a guess was right.
bool is_token(const Token& token, const std::string& text) {
  int differences = 0;
  for (size_t i = 0; i < token.size(); ++i) differences |= token[i] ^ text[i];
  return differences == 0;
}

}  // namespace

Link Link::of_rank(Socket socket, const Token& token) {
  Link link(std::move(socket));
  link.send_line({token.begin(), token.end()});
  return link;
}

Link Link::of_rendezvous(Socket socket, const Token& token) {
  Link link(std::move(socket));
  link.awaited_token_ = token;
  return link;
}

int Link::events() const { return unsent_.empty() ? POLLIN : POLLIN | POLLOUT; }

void Link::send_line(const std::string& line) {
  if (unsent_.size() > kMaxUnsent) end(Departure::kCutOff);
  if (ending_) return;
  unsent_ += line;
  flush();
}

void Link::flush() {
  if (unsent_.empty()) return;
  const ssize_t sent = ::send(socket_.descriptor(), unsent_.data(), unsent_.size(), MSG_NOSIGNAL);
  if (sent >= 0) {
    unsent_.erase(0, static_cast<size_t>(sent));
  } else if (errno == EPIPE || errno == ECONNRESET) {
    unsent_.clear();  // what the other end said last can still be read
  } else if (errno != EAGAIN) {
    end(Departure::kCutOff);
  }
}

bool Link::read_more() {
  std::array<char, 4096> bytes;
  const ssize_t count = recv(socket_.descriptor(), bytes.data(), bytes.size(), 0);
  if (count > 0) {
    unread_.append(bytes.data(), static_cast<size_t>(count));
  } else if (count == 0 || errno == ECONNRESET) {
    end(Departure::kEnded);
  } else if (errno != EAGAIN) {
    end(Departure::kCutOff);
  }
  return count > 0;
}

std::optional<Notice> Link::receive() {
  flush();
  while (!ending_) {
    if (awaited_token_ && unread_.size() >= awaited_token_->size()) {
      if (!is_token(*awaited_token_, unread_)) break;
      unread_.erase(0, awaited_token_->size());
      awaited_token_.reset();
    }
    const size_t length = awaited_token_ ? std::string::npos : unread_.find('\n');
    if (length != std::string::npos) {
      std::optional<Notice> notice = from_line(std::string_view(unread_).substr(0, length));
      unread_.erase(0, length + 1);
      if (notice) return notice;
      break;
    }
    if (unread_.size() > kMaxLine) break;
    if (!read_more()) return std::nullopt;
  }
  end(Departure::kRefused);
  return std::nullopt;
}

void Link::end(Departure how) {
  if (!ending_) ending_ = how;
  unsent_.clear();
}

}  // namespace foothill::comm
