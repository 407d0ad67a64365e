// What Foothill tells about its operators, from the same rows as their entry points.
#include <array>
#include <iterator>
#include <nlohmann/json.hpp>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "api/guard.h"
#include "foothill/foothill.h"
#include "ops/elementwise/rules.h"
#include "ops/rows.h"
#include "ops/structured/rules.h"

using namespace foothill;
using namespace foothill::api;

namespace {

using Json = nlohmann::ordered_json;

struct Parameter {
  const char* type;
  const char* name;
  Role role;
};

struct Row {
  [[nodiscard]] DTypesByLine dtypes_for(Role role) const {
    return std::visit([&](const auto& any) { return any.dtypes_for(role); }, rule);
  }
  [[nodiscard]] bool exists_on(const Chip& chip) const {
    return !dtypes_for(Role::kInput).on(chip.line).empty();
  }

  const char* name;
  std::string_view header;
  const char* meaning;
  std::variant<elementwise::Rule, structured::Contract> rule;
  std::span<const Parameter> parameters;
};

#define FOOTHILL_PARAMETER(type, name, role) \
  Parameter { #type, #name, Role::role }
#define OPERATOR(name, header, meaning, rule, ...) \
  constexpr Parameter kParametersOf##name[] = {FOOTHILL_EACH(FOOTHILL_PARAMETER, __VA_ARGS__)};
#include "ops/elementwise/operators.inc"
#include "ops/structured/operators.inc"
#undef OPERATOR

#define OPERATOR(name, header, meaning, rule, ...) \
  {"aclnn" #name, header, meaning, rule, kParametersOf##name},

namespace elementwise_rows {
using namespace elementwise;
constexpr Row kRows[] = {
#include "ops/elementwise/operators.inc"
};
}  // namespace elementwise_rows

namespace structured_rows {
using namespace structured;
constexpr Row kRows[] = {
#include "ops/structured/operators.inc"
};
}  // namespace structured_rows

#undef OPERATOR

// Null past the last.
const Row* row_at(size_t index) {
  if (index < std::size(elementwise_rows::kRows)) return &elementwise_rows::kRows[index];
  index -= std::size(elementwise_rows::kRows);
  return index < std::size(structured_rows::kRows) ? &structured_rows::kRows[index] : nullptr;
}

const char* use_of(Role role) {
  if (role == Role::kMask || role == Role::kOptionalMask) return "mask";
  if (role == Role::kOneValue) return "one value";
  if (role == Role::kOptionalIndex || role == Role::kIndex) return "index";
  if (role == Role::kNullOnly || role == Role::kZeroOnly) return "not implemented";
  if (is_unused(role)) return "unused";
  return role == Role::kParameter || is_plain(role) ? "parameter" : "operand";
}

Json describe(const Row& row, const Parameter& parameter) {
  const Role role = parameter.role;
  Json dtypes = Json::object();
  for (const Chip& chip : kChips) {
    if (!row.exists_on(chip)) continue;
    Json& names = dtypes[chip.name] = Json::array();
    for (size_t index = 0; index < kDTypes.size() && !is_plain(role); ++index) {
      const auto dtype = static_cast<DType>(index);
      if (row.dtypes_for(role).on(chip.line).contains(dtype)) names.push_back(name_of(dtype));
    }
  }
  const Access access = access_of(role);
  return {{"name", parameter.name},
          {"role", !writes(access) ? "input"
                   : reads(access) ? "in place"
                                   : "output"},
          {"type", parameter.type},
          {"use", use_of(role)},
          {"optional", is_optional(role)},
          {"dtypes", dtypes}};
}

Json describe(const Row& row) {
  static constexpr std::array kAccuracies = {"exact", "formula", "ulp", "near", "sum"};
  std::string signature = fmt::format("aclnnStatus {}GetWorkspaceSize(", row.name);
  Json arguments;
  for (const Parameter& parameter : row.parameters) {
    signature += fmt::format("{} {}, ", parameter.type, parameter.name);
    arguments.push_back(describe(row, parameter));
  }
  Json chips = Json::array();
  for (const Chip& chip : kChips) {
    if (row.exists_on(chip)) chips.push_back(chip.name);
  }
  const bool guessed = row.header.starts_with('?');
  const auto* elementwise = std::get_if<elementwise::Rule>(&row.rule);
  const Accuracy accuracy = std::visit([](const auto& any) { return any.accuracy; }, row.rule);
  return {
      {"name", row.name},
      {"family", elementwise != nullptr ? "elementwise" : "structured"},
      {"signature", signature + "uint64_t* workspaceSize, aclOpExecutor** executor)"},
      {"meaning", row.meaning},
      {"header", fmt::format("aclnnop/aclnn_{}.h", row.header.substr(guessed ? 1 : 0))},
      {"header_confirmed", !guessed},
      {"dtypes_confirmed", elementwise != nullptr && elementwise->confirmed},
      {"accuracy", kAccuracies[static_cast<size_t>(accuracy.kind)]},
      {"ulp", accuracy.ulp},
      {"chips", chips},
      {"backends", elementwise != nullptr ? Json::array({"cpu", "cuda"}) : Json::array({"cpu"})},
      {"arguments", arguments}};
}

std::string describe_all() {
  Json all;
  for (const Chip& chip : kChips) all["chips"].push_back(chip.name);
  for (size_t i = 0; const Row* row = row_at(i); ++i) all["operators"].push_back(describe(*row));
  return all.dump();
}

}  // namespace

const char* foothillGetOperatorName(size_t index) {
  const Row* row = row_at(index);
  return row != nullptr ? row->name : nullptr;
}

const char* foothillDescribeOperators() {
  return guard_value(__func__, [] {
    static const auto* text = new std::string(describe_all());
    return text->c_str();
  });
}
