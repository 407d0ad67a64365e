#include "comm/rendezvous.h"

#include <poll.h>
#include <sys/random.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <list>
#include <set>
#include <thread>
#include <vector>

#include "comm/variables.h"
#include "core/error.h"
#include "core/numbers.h"
#include "core/threads.h"

namespace foothill::comm {
namespace {

constexpr std::array<char, 8> kRootMagic = {'F', 'o', 'o', 't', 'h', 'i', 'l', 'l'};
// Raise it with any change to the notices, or to what the ranks exchange.
constexpr uint32_t kProtocolVersion = 1;

class Rendezvous {
 public:
  Rendezvous(Socket listener, const Token& token) : listener_(std::move(listener)), token_(token) {}

  void run() {
    // The longest that the vendor's HCCL_CONNECT_TIMEOUT can be.
    const Clock::time_point unused_until = Clock::now() + std::chrono::hours(2);
    while (ranks_.empty() ? Clock::now() < unused_until : has_member()) {
      wait();
      accept();
      for (Guest& guest : guests_) hear(guest);
      see_off();
    }
  }

 private:
  static constexpr size_t kMaxGuests = 2 * kMaxRanks;
  static constexpr auto kTimeToJoin = std::chrono::seconds(10);

  struct Guest {
    Link link;
    Clock::time_point arrival = Clock::now();
    std::optional<int> rank = std::nullopt;
    bool is_done = false;
  };

  [[nodiscard]] bool has_member() const {
    return std::ranges::any_of(guests_, [](const Guest& guest) { return guest.rank.has_value(); });
  }

  void wait() const {
    std::vector<pollfd> entries;
    if (listener_) entries.push_back({listener_->descriptor(), POLLIN, 0});
    for (const Guest& guest : guests_) {
      entries.push_back(
          {guest.link.socket().descriptor(), static_cast<int16_t>(guest.link.events()), 0});
    }
    poll(entries.data(), entries.size(), 1000);
  }

  void accept() {
    if (!listener_) return;
    std::optional<Socket> socket = listener_->accept();
    if (!socket) {
      // With no descriptor to spare, the listener stays ready, and this thread would spin.
      if (errno != EAGAIN) std::this_thread::sleep_for(std::chrono::milliseconds(50));
      return;
    }
    // Strangers that say nothing must not keep a rank out.
    const auto stranger = std::ranges::find(guests_, std::optional<int>(), &Guest::rank);
    if (guests_.size() >= kMaxGuests && stranger != guests_.end()) guests_.erase(stranger);
    guests_.push_back({Link::of_rendezvous(std::move(*socket), token_)});
  }

  void hear(Guest& guest) {
    while (!guest.is_done) {
      std::optional<Notice> notice = guest.link.receive();
      if (!notice) return;
      if (!guest.rank && !admit(guest, *notice)) return;
      notice->from = *guest.rank;
      relay(*notice);
      guest.is_done = std::holds_alternative<Departure>(notice->body);
    }
  }

  bool admit(Guest& guest, const Notice& first) {
    const auto* member = std::get_if<Member>(&first.body);
    guest.is_done = member == nullptr || past_.size() >= kMaxGuests;
    if (guest.is_done) return false;
    guest.rank = member->rank;
    for (const std::string& line : past_) guest.link.send_line(line);
    ranks_.insert(member->rank);
    if (std::ssize(ranks_) == member->size) listener_.reset();
    return true;
  }

  // The sender hears its own notice last. It may then end the process, and this thread with it.
  void relay(const Notice& notice) {
    const std::string line = to_line(notice);
    const auto* invitation = std::get_if<Invitation>(&notice.body);
    if (listener_) past_.push_back(line);
    for (const bool is_sender : {false, true}) {
      for (Guest& guest : guests_) {
        if (guest.rank && (guest.rank == notice.from) == is_sender &&
            (invitation == nullptr || guest.rank == invitation->to)) {
          guest.link.send_line(line);
        }
      }
    }
  }

  void see_off() {
    for (auto guest = guests_.begin(); guest != guests_.end();) {
      const std::optional<Departure> ending = guest->link.ending();
      if (ending && guest->rank && !guest->is_done) relay({*ending, *guest->rank});
      const bool is_overdue = !guest->rank && Clock::now() > guest->arrival + kTimeToJoin;
      guest = ending || guest->is_done || is_overdue ? guests_.erase(guest) : std::next(guest);
    }
  }

  std::optional<Socket> listener_;  // until every rank has come
  Token token_;
  std::list<Guest> guests_;
  std::set<int> ranks_;            // that have ever come
  std::vector<std::string> past_;  // for those that have yet to
};

template <size_t kSize>
std::array<char, kSize> terminated(const std::string& text) {
  std::array<char, kSize> letters = {};
  text.copy(letters.data(), kSize - 1);
  return letters;
}

}  // namespace

std::string host_identity() {
  std::string boot;
  std::ifstream("/proc/sys/kernel/random/boot_id") >> boot;
  std::error_code ignored;
  return boot + std::filesystem::read_symlink("/proc/thread-self/ns/net", ignored).string();
}

RootInfo RootInfo::of_new_rendezvous(const std::string& address) {
  Socket listener = Socket::listen(address);
  RootInfo info = {kRootMagic,
                   kProtocolVersion,
                   getpid(),
                   listener.endpoint().port,
                   terminated<64>(address),
                   terminated<96>(host_identity()),
                   {}};
  if (getentropy(info.token.data(), info.token.size()) != 0)
    fail_with_errno("the system gives no random bytes for a token");
  auto rendezvous = std::make_unique<Rendezvous>(std::move(listener), info.token);
  start_thread("is the rendezvous", [rendezvous = std::move(rendezvous)] {
    try {
      rendezvous->run();
    } catch (const std::bad_alloc&) {
      return;  // the ranks see their links end
    }
  }).detach();
  return info;
}

RootInfo RootInfo::read(std::span<const char> bytes) {
  const auto info = load_element<RootInfo>(bytes.data());
  if (info.magic == kRootMagic && info.version != kProtocolVersion) {
    fail(Status::kInvalidParam,
         "rootInfo is of version {}, and this Foothill's is {}; give every rank the same Foothill",
         info.version, kProtocolVersion);
  }
  if (info.magic != kRootMagic || info.address.back() != 0 || info.host.back() != 0 ||
      info.port > UINT16_MAX || canonical_address(info.address.data()) != info.address.data()) {
    fail(Status::kInvalidParam,
         "rootInfo did not come from Foothill's HcclGetRootInfo; give every rank all {} bytes that "
         "it wrote",
         bytes.size());
  }
  return info;
}

Link RootInfo::connect(Clock::duration patience) const {
  const Endpoint endpoint = {address.data(), static_cast<uint16_t>(port)};
  if (is_loopback(endpoint.address) && host.data() != host_identity()) {
    fail(Status::kInvalidParam,
         "rootInfo was made on another host, which listens only on its loopback; on every host, "
         "set HCCL_IF_IP or HCCL_SOCKET_IFNAME to an address or interface that the others reach");
  }
  std::optional<Socket> socket = Socket::connect(endpoint, patience);
  if (socket) return Link::of_rank(std::move(*socket), token);
  const int error = errno;
  fail(Status::kNoConnection, "the rendezvous at {} port {} cannot be reached: {}{}",
       endpoint.address, endpoint.port, std::generic_category().message(error),
       error == ECONNREFUSED
           ? "; a root info serves one communicator, and is void once its process has ended or "
             "the other ranks have given up (see HCCL_CONNECT_TIMEOUT)"
           : "");
}

}  // namespace foothill::comm
