#include "comm/notice.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/error.h"

namespace foothill::comm {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Member, rank, size, name, host, process, is_on_loopback,
                                   dry_run_limit)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Invitation, to, address)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Progress, collectives, sends, receives, call, place, operation)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Lateness, ranks, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Failure, status, text)
static void to_json(nlohmann::json& /*json*/, const Connected& /*connected*/) {}
static void from_json(const nlohmann::json& /*json*/, Connected& /*connected*/) {}

namespace {

using Body = decltype(Notice::body);

template <size_t... kIndices>
std::optional<Body> body_of(size_t kind, const nlohmann::json& json,
                            std::index_sequence<kIndices...>) {
  std::optional<Body> body;
  const auto read = [&]<class Kind>(std::type_identity<Kind>) { body = json.get<Kind>(); };
  ((kind == kIndices ? read(std::type_identity<std::variant_alternative_t<kIndices, Body>>())
                     : void()),
   ...);
  return body;
}

bool is_rank(int rank) { return rank >= 0 && rank < kMaxRanks; }

bool is_valid(const Body& body) {
  if (const auto* member = std::get_if<Member>(&body))
    return is_rank(member->rank) && member->rank < member->size && member->size <= kMaxRanks;
  if (const auto* failure = std::get_if<Failure>(&body))
    return is_collective_failure(Status{failure->status});
  const auto* departure = std::get_if<Departure>(&body);
  return departure == nullptr || *departure <= Departure::kRefused;
}

}  // namespace

std::string to_line(const Notice& notice) {
  nlohmann::json json = {{"kind", notice.body.index()}, {"from", notice.from}};
  std::visit([&](const auto& body) { json["body"] = body; }, notice.body);
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

std::optional<Notice> from_line(std::string_view line) {
  try {
    const auto json = nlohmann::json::parse(line);
    const int from = json.at("from");
    std::optional<Body> body = body_of(json.at("kind"), json.at("body"),
                                       std::make_index_sequence<std::variant_size_v<Body>>());
    if (!body || !is_valid(*body) || !is_rank(from)) return std::nullopt;
    return Notice{std::move(*body), from};
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
}

}  // namespace foothill::comm
