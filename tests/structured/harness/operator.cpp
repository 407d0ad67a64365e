#include "structured/harness/operator.h"

#include <foothill/foothill.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace foothill::test::structured {
namespace {

struct Registry {
  std::vector<Operator> operators;
  std::vector<std::string> without_a_row;
};

Registry read_registry() {
  Registry result;
  for (const auto rows : {attention_rows, indexing_rows, norm_rows, product_rows, reduction_rows,
                          shape_rows, window_rows}) {
    for (const Row& row : rows()) result.operators.push_back({row, {}});
  }
  const nlohmann::json described = nlohmann::json::parse(foothillDescribeOperators());
  for (const nlohmann::json& json : described.at("operators")) {
    if (json.at("family").get<std::string>() != "structured") continue;
    const std::string name = json.at("name");
    const auto op = std::find_if(result.operators.begin(), result.operators.end(),
                                 [&](const Operator& other) { return other.name() == name; });
    if (op == result.operators.end()) {
      result.without_a_row.push_back(name);
      continue;
    }
    for (const nlohmann::json& argument : json.at("arguments")) {
      const std::string role = argument.at("role");
      op->parameters.push_back(
          {argument.at("name"), argument.at("type"), role != "output", role != "input"});
    }
  }
  return result;
}

const Registry& registry() {
  static const Registry result = read_registry();
  return result;
}

}  // namespace

size_t Operator::index_of(std::string_view parameter) const {
  for (size_t i = 0; i < parameters.size(); ++i) {
    if (parameters[i].name == parameter) return i;
  }
  throw std::invalid_argument(std::string(name()) + " has no " + std::string(parameter));
}

const Operator& operator_named(std::string_view name) {
  const std::string prefixed = "aclnn" + std::string(name);
  for (const Operator& op : registry().operators) {
    if (op.name() == prefixed) return op;
  }
  throw std::invalid_argument(prefixed + " has no row");
}

std::vector<const Operator*> built_operators() {
  std::vector<const Operator*> pointers;
  for (const Operator& op : registry().operators) {
    if (op.is_built()) pointers.push_back(&op);
  }
  return pointers;
}

std::vector<std::string> operators_without_a_row() { return registry().without_a_row; }

}  // namespace foothill::test::structured
