#include "comm/variables.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <ifaddrs.h>
#include <net/if.h>

#include <algorithm>
#include <charconv>
#include <memory>
#include <vector>

#include "comm/socket.h"
#include "core/error.h"
#include "core/quote.h"
#include "core/settings.h"
#include "core/text.h"

namespace foothill::comm {
namespace {

Seconds read_seconds(const char* variable, double if_unset, bool takes_zero) {
  const std::string_view value = value_of(variable);
  if (value.empty()) return Seconds(if_unset);
  double seconds = -1;
  const char* end = value.data() + value.size();
  const bool is_number =
      std::from_chars(value.data(), end, seconds, std::chars_format::fixed).ptr == end;
  if (!is_number || !(seconds >= 0 && seconds <= INT32_MAX) || (seconds == 0 && !takes_zero)) {
    fail(Status::kInvalidParam, "{} is {}; it takes a number of seconds {} {}", variable,
         quote(value), takes_zero ? "from 0, which is for ever, to" : "above 0, and at most",
         INT32_MAX);
  }
  return Seconds(seconds);
}

struct Interface {
  std::string name;
  std::string address;
};

// Those that are up, with the IPv4 addresses first.
std::vector<Interface> interfaces() {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) fail_with_errno("the network interfaces cannot be listed");
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> list(first, freeifaddrs);
  std::vector<Interface> found;
  for (const int family : {AF_INET, AF_INET6}) {
    for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
      if (entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != family ||
          (entry->ifa_flags & IFF_UP) == 0) {
        continue;
      }
      std::string address = endpoint_at(*entry->ifa_addr).address;
      // One with a zone means nothing on another host.
      if (address.find('%') == std::string::npos) found.push_back({entry->ifa_name, address});
    }
  }
  return found;
}

std::string listed(const std::vector<Interface>& known) {
  std::vector<std::string> names;
  names.reserve(known.size());
  for (const auto& [name, address] : known)
    names.push_back(fmt::format("{} ({})", for_terminal(name), address));
  return fmt::format("{}", fmt::join(names, ", "));
}

std::string address_named(std::string_view value) {
  const std::vector<Interface> known = interfaces();
  const std::optional<std::string> address = canonical_address(std::string(value));
  if (!address ||
      (!is_loopback(*address) && std::ranges::count(known, address, &Interface::address) == 0)) {
    fail(Status::kInvalidParam,
         "HCCL_IF_IP is {}; it must be an address of this host, which has {}", quote(value),
         listed(known));
  }
  return *address;
}

std::string address_of_interface(std::string_view value) {
  std::string_view names = value;
  const auto take = [&](char mark) {
    const bool has_mark = names.starts_with(mark);
    if (has_mark) names = trimmed(names.substr(1));
    return has_mark;
  };
  const bool excludes = take('^');
  const bool is_exact = take('=');
  std::vector<Interface> known = interfaces();
  // "All but docker" does not mean the loopback, while there is another.
  std::stable_partition(known.begin(), known.end(),
                        [](const Interface& one) { return !is_loopback(one.address); });
  for (const Interface& one : known) {
    const std::string name = lower_case(one.name);
    const bool is_named = std::ranges::any_of(split(names, ","), [&](std::string_view given) {
      return is_exact ? name == lower_case(given) : name.starts_with(lower_case(given));
    });
    if (is_named != excludes) return one.address;
  }
  fail(Status::kInvalidParam,
       "HCCL_SOCKET_IFNAME is {}, which leaves no interface with an address; this host has {}",
       quote(value), listed(known));
}

std::string read_address() {
  if (const std::string_view value = value_of("HCCL_IF_IP"); !value.empty())
    return address_named(value);
  const std::string_view names = value_of("HCCL_SOCKET_IFNAME");
  return names.empty() ? kLoopback : address_of_interface(names);
}

}  // namespace

Variables Variables::from_environment() {
  return {.address = read_address(),
          .connect_timeout = read_seconds("HCCL_CONNECT_TIMEOUT", 120, false),
          .timeout = read_seconds("HCCL_EXEC_TIMEOUT", 1836, true),
          .job_rank = number_between(0, INT32_MAX, value_of("RANK")),
          .logs = logging_enabled()};
}

}  // namespace foothill::comm
