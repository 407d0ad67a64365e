#include "operators/structured/harness/operator.h"

#include <foothill/foothill.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

namespace foothill::test::structured {
namespace {

using Registry = std::vector<Operator>;

Registry read_registry() {
  Registry result;
  for (const auto rows : {attention_rows, indexing_rows, norm_rows, product_rows, reduction_rows,
                          shape_rows, window_rows}) {
    for (const Row& row : rows()) result.push_back({row, {}});
  }
  const nlohmann::json described = nlohmann::json::parse(foothillDescribeOperators());
  for (const nlohmann::json& json : described.at("operators")) {
    if (json.at("family").get<std::string>() != "structured") continue;
    const std::string name = json.at("name");
    const auto op = std::find_if(result.begin(), result.end(),
                                 [&](const Operator& other) { return other.name() == name; });
    if (op == result.end()) continue;  // PyTorch alone judges it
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
  for (const Operator& op : registry()) {
    if (op.name() == prefixed) return op;
  }
  throw std::invalid_argument(prefixed + " has no row");
}

std::vector<const Operator*> all_operators() {
  std::vector<const Operator*> pointers;
  for (const Operator& op : registry()) pointers.push_back(&op);
  return pointers;
}

}  // namespace foothill::test::structured
