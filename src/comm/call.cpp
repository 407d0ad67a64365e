#include "comm/call.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace foothill::comm {
namespace {

// A signature may come from another rank, so no number in it is trusted as an index.
template <class Names>
const char* name_at(const Names& names, auto index) {
  const auto place = static_cast<size_t>(index);
  return place < std::size(names) ? names[place] : "?";
}

constexpr const char* kOperationNames[] = {
    "HcclAllReduce", "HcclReduce",   "HcclReduceScatter", "HcclReduceScatterV",
    "HcclBroadcast", "HcclScatter",  "HcclAllGather",     "HcclAllGatherV",
    "HcclBarrier",   "HcclAlltoAll", "HcclAlltoAllV",     "HcclAlltoAllVC",
    "HcclSend",      "HcclRecv"};
constexpr const char* kReductionNames[] = {"SUM", "PROD", "MAX", "MIN"};

}  // namespace

std::string to_string(const Signature& signature) {
  const Operation operation = signature.operation;
  const char* name = name_at(kOperationNames, operation);
  if (operation == Operation::kBarrier) return name;
  std::vector<std::string> values;
  if (!is_ragged(operation)) values.push_back(fmt::format("count {}", signature.count));
  const char* type = signature.type < kDataTypes.size() ? kDataTypes[signature.type].name : nullptr;
  values.emplace_back(type != nullptr ? type : "?");
  if (reduces(operation)) values.emplace_back(name_at(kReductionNames, signature.reduction));
  if (signature.root >= 0) {
    const char* role = operation == Operation::kSend      ? "to rank"
                       : operation == Operation::kReceive ? "from rank"
                                                          : "root";
    values.push_back(fmt::format("{} {}", role, signature.root));
  }
  return fmt::format("{}({})", name, fmt::join(values, ", "));
}

std::string Call::text() const {
  constexpr size_t kMostShown = 4;
  if (!is_pairwise(signature.operation)) return to_string(signature);
  std::vector<std::string> items;
  const auto add = [&](const std::vector<Part>& parts, Operation operation) {
    for (size_t i = 0; i < parts.size() && items.size() < kMostShown; ++i)
      items.push_back(to_string(signature_of(parts[i], operation)));
  };
  add(sends, Operation::kSend);
  add(receives, Operation::kReceive);
  const size_t count = sends.size() + receives.size();
  if (count == 1) return items[0];
  return fmt::format("a batch of {}{}", fmt::join(items, ", "),
                     count > kMostShown ? fmt::format(" and {} more", count - kMostShown) : "");
}

}  // namespace foothill::comm
