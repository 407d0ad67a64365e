#include "operators/core/harness/row.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

namespace foothill::test {

std::optional<Typing> Row::typing(const Signature& signature) const {
  return rules.typing(signature, entry.in_place());
}

bool Row::accepts(const Signature& signature, const Chip& chip) const {
  const DtypeSet inputs = rules.inputs.*chip.line;
  const DtypeSet out = entry.in_place() ? inputs : rules.out.*chip.line;
  return inputs.contains(signature.self) && inputs.contains(signature.other) &&
         out.contains(signature.out) && typing(signature).has_value();
}

std::vector<Signature> Row::all_signatures() const {
  std::vector<Signature> signatures;
  for (const aclDataType self : kEveryDtype.list()) {
    const DtypeSet others = entry.has_other() ? kEveryDtype : DtypeSet{self};
    const DtypeSet outs = entry.in_place() ? DtypeSet{self} : kEveryDtype;
    for (const aclDataType other : others.list()) {
      for (const aclDataType out : outs.list()) signatures.push_back({self, other, out});
    }
  }
  return signatures;
}

std::vector<Signature> Row::accepted_signatures(const Chip& chip) const {
  std::vector<Signature> signatures = all_signatures();
  std::erase_if(signatures, [&](const Signature& s) { return !accepts(s, chip); });
  return signatures;
}

std::vector<Signature> Row::plain_signatures() const {
  std::vector<Signature> signatures = accepted_signatures();
  std::erase_if(signatures, [&](const Signature& s) {
    const auto [operands, result] = typing(s).value();
    const bool widened = !is_integral(s.self) && operands != s.self;
    const bool doubled = is_integral(s.self) && s.out == ACL_DOUBLE;
    return s.other != s.self || (!entry.in_place() && (s.out != result || widened || doubled));
  });
  return signatures;
}

std::vector<Signature> Row::varied_signatures() const {
  constexpr Signature kConverting[] = {
      {ACL_FLOAT16, ACL_FLOAT, ACL_DOUBLE}, {ACL_DOUBLE, ACL_INT32, ACL_BF16},
      {ACL_INT8, ACL_UINT8, ACL_INT32},     {ACL_FLOAT, ACL_DOUBLE, ACL_FLOAT16},
      {ACL_FLOAT, ACL_FLOAT, ACL_FLOAT},
  };
  std::vector<Signature> signatures = plain_signatures();
  for (Signature signature : kConverting) {
    if (!entry.has_other()) signature.other = signature.self;
    if (entry.in_place()) signature.out = signature.self;
    const bool is_new = std::count(signatures.begin(), signatures.end(), signature) == 0;
    if (is_new && accepts(signature, kDefaultChip)) signatures.push_back(signature);
  }
  return signatures;
}

std::string Row::describe(const Signature& signature) const {
  std::string inputs(traits(signature.self).name);
  if (entry.has_other()) inputs += fmt::format(", {}", traits(signature.other).name);
  return fmt::format("{}({}) -> {}", entry.name(), inputs, traits(signature.out).name);
}

const Row& row_named(std::string_view name) {
  for (const Row& row : rows()) {
    if (row.entry.name() == name) return row;
  }
  throw std::invalid_argument(fmt::format("{} has no row in tests/operators/core/rows.cpp", name));
}

void PrintTo(const Row& row, std::ostream* stream) { *stream << row.entry.name(); }

}  // namespace foothill::test
