#include "operators/elementwise/harness/operator.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <foothill/foothill.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace foothill::test::family {
namespace {

using Json = nlohmann::json;

Parameter read_parameter(const Json& json, const Row& row) {
  Parameter parameter{.name = json.at("name"),
                      .type = json.at("type"),
                      .use = json.at("use"),
                      .reads = json.at("role") != "output",
                      .writes = json.at("role") != "input",
                      .optional = json.at("optional"),
                      .halved = false,
                      .dtypes = {}};
  parameter.halved = std::count(row.halved.begin(), row.halved.end(), parameter.name) > 0;
  for (const char* chip : kOneOfEachLine) {
    const auto names = json.at("dtypes").value(chip, std::vector<std::string>());
    DtypeSet& dtypes = parameter.dtypes[chip];
    for (const aclDataType dtype : kEveryDtype.list()) {
      if (std::count(names.begin(), names.end(), traits(dtype).name) > 0) {
        dtypes = dtypes | DtypeSet{dtype};
      }
    }
  }
  return parameter;
}

std::vector<Operator> read_operators() {
  const Json registry = Json::parse(foothillDescribeOperators());
  std::map<std::string, const Json*, std::less<>> by_name;
  for (const Json& json : registry.at("operators")) by_name[json.at("name")] = &json;
  std::vector<Operator> all;
  for (const Row& row : rows()) {
    for (const Entry& entry : row.entries) {
      const Json& json = *by_name.at(std::string(entry.name));
      all.push_back(
          {&row, &entry, {}, json.at("accuracy"), json.at("ulp"), json.at("dtypes_confirmed")});
      for (const Json& argument : json.at("arguments")) {
        all.back().parameters.push_back(read_parameter(argument, row));
      }
    }
  }
  return all;
}

}  // namespace

size_t Operator::index_of(std::string_view parameter) const {
  return std::find_if(parameters.begin(), parameters.end(),
                      [&](const Parameter& p) { return p.name == parameter; }) -
         parameters.begin();
}

size_t Operator::first_output() const {
  return std::find_if(parameters.begin(), parameters.end(), std::mem_fn(&Parameter::is_output)) -
         parameters.begin();
}

std::string Operator::describe(const Dtypes& dtypes, const Settings& settings) const {
  std::vector<std::string> parts;
  size_t setting = 0;
  for (size_t i = 0; i < parameters.size(); ++i) {
    const Parameter& parameter = parameters[i];
    parts.push_back(parameter.is_setting()
                        ? fmt::format("{} = {:g}", parameter.name, settings.at(setting++))
                        : fmt::format("{} {}", traits(dtypes[i]).name, parameter.name));
  }
  return fmt::format("{}({})", name(), fmt::join(parts, ", "));
}

const std::vector<Operator>& operators() {
  static const std::vector<Operator> all = read_operators();
  return all;
}

const Operator& operator_named(std::string_view name) {
  for (const Operator& op : operators()) {
    if (op.name() == name) return op;
  }
  throw std::invalid_argument(
      fmt::format("{} has no row in tests/operators/elementwise/rows.cpp", name));
}

std::vector<const Operator*> every_operator() {
  std::vector<const Operator*> pointers;
  for (const Operator& op : operators()) pointers.push_back(&op);
  return pointers;
}

}  // namespace foothill::test::family
