// What Foothill tells about its operators, from the same rows as their entry points.
#include <initializer_list>
#include <iterator>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "api/guard.h"
#include "foothill/foothill.h"
#include "ops/elementwise/operators.h"

using namespace foothill;
using namespace foothill::api;

namespace {

using Json = nlohmann::ordered_json;

struct Parameter {
  const char* name;
  Access access;
};

struct Row {
  const char* name;
  const elementwise::Rule& rule;
  std::string_view declaration;  // of the operator's own parameters, in brackets
  std::initializer_list<Parameter> parameters;
};

#define IN(argument) \
  { #argument, Access::kRead }
#define IN_HOST_OR_DEVICE(argument) IN(argument)
#define OUT(argument) \
  { #argument, Access::kWrite }
#define IN_OUT(argument) \
  { #argument, Access::kReadWrite }
#define FOOTHILL_ROW(name, rule, parameters, ...) \
  {"aclnn" #name, elementwise::rule, #parameters, {__VA_ARGS__}},

constexpr Row kRows[] = {FOOTHILL_ELEMENTWISE_OPERATORS(FOOTHILL_ROW)};

#undef IN
#undef IN_HOST_OR_DEVICE
#undef OUT
#undef IN_OUT

Json describe(const Row& row, const Parameter& parameter) {
  const DTypesByLine& allowed = reads(parameter.access) ? row.rule.inputs : row.rule.outputs;
  Json dtypes = Json::object();
  for (const Chip& chip : kChips) {
    for (size_t index = 0; index < kNumericDTypeCount; ++index) {
      const auto dtype = static_cast<DType>(index);
      if (allowed.on(chip.line).contains(dtype)) dtypes[chip.name].push_back(name_of(dtype));
    }
  }
  const char* role = !writes(parameter.access) ? "input"
                     : reads(parameter.access) ? "in place"
                                               : "output";
  return {{"name", parameter.name}, {"role", role}, {"dtypes", dtypes}};
}

Json describe(const Row& row) {
  const std::string signature = fmt::format(
      "aclnnStatus {}GetWorkspaceSize{}, uint64_t* workspaceSize, aclOpExecutor** executor)",
      row.name, row.declaration.substr(0, row.declaration.size() - 1));
  Json description = {{"name", row.name}, {"signature", signature}, {"chips", Json::array()}};
  for (const Chip& chip : kChips) {
    if (!row.rule.inputs.on(chip.line).empty()) description["chips"].push_back(chip.name);
  }
  for (const Parameter& parameter : row.parameters) {
    description["arguments"].push_back(describe(row, parameter));
  }
  return description;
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
