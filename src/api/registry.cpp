// What Foothill tells about its operators, from the same declarations as their entry points.
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "api/guard.h"
#include "api/phases.h"
#include "core/quote.h"
#include "foothill/foothill.h"
#include "ops/evidence/evidence.h"
#include "ops/operator.h"

using namespace foothill;
using namespace foothill::api;

namespace {

using Json = nlohmann::ordered_json;

// The element-wise ones come first. The formulas go by name, since linkers load them in any order.
const std::vector<const Operator*>& all_operators() {
  static const auto* operators = [] {
    std::vector<const Operator*> list;
    for (const ops::Registered* it = ops::Registered::first; it != nullptr; it = it->next) {
      list.push_back(&it->op);
    }
    std::ranges::sort(list, {}, [](const Operator* op) {
      return std::pair(!op->contract.is_elementwise, std::string_view(op->name));
    });
    list.insert(list.begin(), elementwise_rows().begin(), elementwise_rows().end());
    return new std::vector(std::move(list));
  }();
  return *operators;
}

bool exists_on(const Chip& chip, const Operator& op) {
  return !op.contract.inputs.on(chip.line).empty();
}

const char* use_of(Role role) {
  constexpr std::array kNames = {"operand", "parameter", "mask",   "index",
                                 "operand", "one value", "unused", "not implemented"};
  return kNames[static_cast<size_t>(role.use)];
}

Json describe(const Operator& op, const Parameter& parameter) {
  const Role role = parameter.role;
  Json dtypes = Json::object();
  for (const Chip& chip : kChips) {
    if (!exists_on(chip, op)) continue;
    Json& names = dtypes[chip.name] = Json::array();
    for (size_t index = 0; index < kDTypes.size() && !role.is_plain(); ++index) {
      const auto dtype = static_cast<DType>(index);
      if (op.contract.dtypes_for(role).on(chip.line).contains(dtype))
        names.push_back(name_of(dtype));
    }
  }
  const Access access = role.access;
  return {{"name", parameter.name},
          {"role", !writes(access) ? "input"
                   : reads(access) ? "in place"
                                   : "output"},
          {"type", parameter.type},
          {"use", use_of(role)},
          {"optional", role.is_optional},
          {"dtypes", dtypes}};
}

Json facts_json(const Operator& op) {
  constexpr std::array kKinds = {"only", "never", "at least", "limit"};
  Json facts = Json::array();
  for (const ops::Fact* fact : ops::facts_about(op)) {
    Json chips = Json::array();
    for (const Chip& chip : kChips) {
      if (fact->holds_on(chip)) chips.push_back(chip.name);
    }
    facts.push_back({{"argument", fact->argument},
                     {"kind", kKinds[static_cast<size_t>(fact->kind)]},
                     {"statement", fact->statement()},
                     {"source", fact->source},
                     {"chips", chips}});
  }
  return facts;
}

Json describe(const Operator& op) {
  static constexpr std::array kAccuracies = {"exact", "formula", "ulp", "near", "sum"};
  std::string signature = fmt::format("aclnnStatus {}GetWorkspaceSize(", op.name);
  Json arguments;
  for (const Parameter& parameter : op.parameters) {
    signature += fmt::format("{} {}, ", parameter.type, parameter.name);
    arguments.push_back(describe(op, parameter));
  }
  Json chips = Json::array();
  Json grades = Json::object();
  for (const Chip& chip : kChips) {
    if (exists_on(chip, op)) chips.push_back(chip.name);
    grades[chip.name] = ops::grade_of(op, chip);
  }
  const std::string_view header = op.header;
  const bool guessed = header.starts_with('?');
  const Accuracy accuracy = op.contract.accuracy;
  return {{"name", op.name},
          {"family", op.contract.is_elementwise ? "elementwise" : "structured"},
          {"signature", signature + "uint64_t* workspaceSize, aclOpExecutor** executor)"},
          {"meaning", op.meaning},
          {"header", fmt::format("aclnnop/aclnn_{}.h", header.substr(guessed ? 1 : 0))},
          {"header_confirmed", !guessed},
          {"dtypes_confirmed", op.contract.confirmed},
          {"accuracy", kAccuracies[static_cast<size_t>(accuracy.kind)]},
          {"ulp", accuracy.ulp},
          {"chips", chips},
          {"backends",
           op.contract.is_elementwise ? Json::array({"cpu", "cuda"}) : Json::array({"cpu"})},
          {"arguments", arguments},
          {"grades", grades},
          {"facts", facts_json(op)}};
}

std::string describe_all() {
  Json all;
  for (const Chip& chip : kChips) all["chips"].push_back(chip.name);
  for (const Chip& chip : kChips) {
    if (chip.borrows_rules) all["stand_ins"][chip.name] = chip_named_for(chip.line).name;
  }
  for (const Operator* op : all_operators()) all["operators"].push_back(describe(*op));
  return all.dump();
}

}  // namespace

const char* foothillGetOperatorName(size_t index) {
  try {
    return index < all_operators().size() ? all_operators()[index]->name : nullptr;
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

const char* foothillDescribeOperators() {
  return guard_value(__func__, [] {
    static const auto* text = new std::string(describe_all());
    return text->c_str();
  });
}

aclError foothillRefuseOperator(const char* name) {
  return guard(__func__, [&] {
    require_pointer(Status::kNullArgument, name, "name", "an operator's name");
    fail(Status::kInvalidArgument,
         "the Foothill that this program was built against lacks {}; `foothill ops` lists the "
         "operators",
         quote(name));
  });
}
