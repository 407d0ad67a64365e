// What Foothill tells about its operators, from the same rows as their entry points.
#include <array>
#include <iterator>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>

#include "api/guard.h"
#include "foothill/foothill.h"
#include "ops/elementwise/rules.h"
#include "ops/rows.h"

using namespace foothill;
using namespace foothill::api;
using namespace foothill::elementwise;

namespace {

using Json = nlohmann::ordered_json;

struct Parameter {
  const char* type = nullptr;
  const char* name = nullptr;
  Role role = Role::kInput;
};

struct Row {
  const char* name;
  std::string_view header;
  const char* meaning;
  Rule rule;
  std::array<Parameter, 8> parameters;
};

#define FOOTHILL_PARAMETER(type, name, role) \
  Parameter { #type, #name, Role::role }
#define OPERATOR(name, header, meaning, rule, ...) \
  {"aclnn" #name, header, meaning, rule, {FOOTHILL_EACH(FOOTHILL_PARAMETER, __VA_ARGS__)}},

constexpr Row kRows[] = {
#include "ops/elementwise/operators.inc"
};

#undef OPERATOR

const char* use_of(Role role) {
  if (role == Role::kMask) return "mask";
  if (role == Role::kOneValue) return "one value";
  if (role == Role::kOptionalIndex) return "index";
  if (is_unused(role)) return "unused";
  return role == Role::kParameter || is_plain(role) ? "parameter" : "operand";
}

Json describe(const Rule& rule, const Parameter& parameter) {
  const Role role = parameter.role;
  Json dtypes = Json::object();
  for (const Chip& chip : kChips) {
    if (rule.inputs.on(chip.line).empty()) continue;
    Json& names = dtypes[chip.name] = Json::array();
    for (size_t index = 0; index < kNumericDTypeCount && !is_plain(role); ++index) {
      const auto dtype = static_cast<DType>(index);
      if (rule.dtypes_for(role).on(chip.line).contains(dtype)) names.push_back(name_of(dtype));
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
  static constexpr std::array kAccuracies = {"exact", "formula", "ulp", "near"};
  std::string signature = fmt::format("aclnnStatus {}GetWorkspaceSize(", row.name);
  Json arguments;
  for (const Parameter& parameter : row.parameters) {
    if (parameter.name == nullptr) break;
    signature += fmt::format("{} {}, ", parameter.type, parameter.name);
    arguments.push_back(describe(row.rule, parameter));
  }
  Json chips = Json::array();
  for (const Chip& chip : kChips) {
    if (!row.rule.inputs.on(chip.line).empty()) chips.push_back(chip.name);
  }
  const bool guessed = row.header.starts_with('?');
  return {{"name", row.name},
          {"signature", signature + "uint64_t* workspaceSize, aclOpExecutor** executor)"},
          {"meaning", row.meaning},
          {"header", fmt::format("aclnnop/aclnn_{}.h", row.header.substr(guessed ? 1 : 0))},
          {"header_confirmed", !guessed},
          {"dtypes_confirmed", row.rule.confirmed},
          {"accuracy", kAccuracies[static_cast<size_t>(row.rule.accuracy.kind)]},
          {"ulp", row.rule.accuracy.ulp},
          {"chips", chips},
          {"arguments", arguments}};
}

std::string describe_all() {
  Json all;
  for (const Chip& chip : kChips) all["chips"].push_back(chip.name);
  for (const Row& row : kRows) all["operators"].push_back(describe(row));
  return all.dump();
}

}  // namespace

const char* foothillGetOperatorName(size_t index) {
  return index < std::size(kRows) ? kRows[index].name : nullptr;
}

const char* foothillDescribeOperators() {
  return guard_value(__func__, [] {
    static const auto* text = new std::string(describe_all());
    return text->c_str();
  });
}
