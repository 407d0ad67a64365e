// What the ranks tell one another through the rendezvous. No tensor goes this way.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace foothill::comm {

inline constexpr int kMaxRanks = 256;

// A rank's first notice.
struct Member {
  int rank;
  int size;
  std::string name;  // "rank 1"
  std::string host;  // see host_identity
  int process;
  bool is_on_loopback;
  int64_t dry_run_limit;  // negative in a real run
};

// Where one other rank is to connect to the sender's transport.
struct Invitation {
  int to;
  std::vector<char> address;
};

struct Connected {};

// The calls that a rank has begun. It begins one only when all before it have ended.
struct Progress {
  uint64_t collectives = 0;
  std::map<int, uint64_t> sends;  // by peer
  std::map<int, uint64_t> receives;
  // Of the latest.
  std::string call;
  std::string place;
  int operation = 0;
};

// The sender has long waited for these ranks.
struct Lateness {
  std::vector<int> ranks;
  std::string text;
};

struct Failure {
  int status;
  std::string text;
};

enum class Departure : uint8_t {
  kLeft,     // it destroyed its communicator
  kEnded,    // its process did
  kCutOff,   // its host no longer answers
  kRefused,  // it sent something that is no notice
};

struct Notice {
  std::variant<Member, Invitation, Connected, Progress, Lateness, Failure, Departure> body;
  int from = 0;  // the rendezvous fills it in
};

// The line ends with a line feed.
std::string to_line(const Notice& notice);
// Nothing if it is malformed. Every rank in a notice is under kMaxRanks.
std::optional<Notice> from_line(std::string_view line);

}  // namespace foothill::comm
